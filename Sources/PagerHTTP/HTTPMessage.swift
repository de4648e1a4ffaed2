import PagerFormats
import PagerSystem

package struct HTTPHeader: Equatable, Sendable {
  package var name: String
  package var value: String

  package init(_ name: String, _ value: String) {
    self.name = name
    self.value = value
  }

  package static let json: HTTPHeader = HTTPHeader("Content-Type", "application/json")
}

extension [HTTPHeader] {
  /// The length of all names and values.
  package var byteCount: Int {
    withUnsafeBufferPointer { all in all.indices.reduce(0) { $0 + all[$1].name.utf8.count + all[$1].value.utf8.count } }
  }

  /// The first header of that name, in any letter case. Setting replaces all of that name.
  package subscript(name: String) -> String? {
    get {
      let length = name.utf8.count
      return withUnsafeBufferPointer { all in
        all.indices.first { all[$0].name.utf8.count == length && all[$0].name.equalsIgnoringCase(name) }.map {
          all[$0].value
        }
      }
    }
    set {
      removeAll { $0.name.equalsIgnoringCase(name) }
      if let newValue { append(HTTPHeader(name, newValue)) }
    }
  }
}

/// A class, because it is handed down through many calls, and a struct would have each of its parts retained at each.
package final class HTTPRequest: Sendable {
  /// What a proxy makes of it.
  package indirect enum Proxying: Sendable {
    /// With the scheme and host that it asked for.
    case answered(as: String)
    case refused(any Error)
  }

  package let method: String
  /// The path and query as they were sent, with any byte outside printable ASCII percent-encoded.
  package let target: String
  package let headers: [HTTPHeader]
  package let body: [UInt8]
  /// When it was read, by the server's clock.
  package let arrival: Nanoseconds
  /// Whether its connection came from this machine.
  package let isLocal: Bool
  package let proxying: Proxying?

  package init(
    method: String = "GET", target: String, headers: [HTTPHeader] = [], body: [UInt8] = [], arrival: Nanoseconds = 0,
    isLocal: Bool = false, proxying: Proxying? = nil
  ) {
    self.method = method
    self.target = target
    self.headers = headers
    self.body = body
    self.arrival = arrival
    self.isLocal = isLocal
    self.proxying = proxying
  }
}

package struct HTTPResponse: Equatable, Sendable {
  package var status: Int
  package var headers: [HTTPHeader]
  package var body: [UInt8]

  package init(status: Int, headers: [HTTPHeader] = [], body: [UInt8] = []) {
    self.status = status
    self.headers = headers
    self.body = body
  }

  package init(status: Int = 200, json: JSON) { self.init(status: status, headers: [.json], body: json.bytes) }

  /// A 304 is sent with the length of the body that it stands for, and without that body.
  package var sentBody: [UInt8] { status == 304 ? [] : body }
}
