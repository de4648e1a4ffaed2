import PagerFormats

/// Sorts the calls of one file into those that a mock can go by and those that it cannot.
struct Capture {
  struct Call {
    var method: String
    var target: Target
    var request: Message = Message()
    /// Such as `200`, `200.0` or `200 OK`.
    var status: String = ""
    var response: Message = Message()
  }

  /// The good replies that are JSON or have no body, in the order that they were asked for.
  private(set) var exchanges: [SavedExchange] = []
  private var omissions: [Omission] = []
  private var answered: Set<String> = []
  private var roomToUnpack: Int = SourceFile.sizeLimit

  var count: Int { exchanges.count + omissions.count }

  /// The calls to an API that have no good reply anywhere in the file.
  var leftOut: [Omission] { omissions.filter { !answered.contains("\($0.method) \($0.path)") } }

  mutating func add(_ call: Call) throws {
    guard !["OPTIONS", "HEAD", "CONNECT"].contains(call.method), !call.response.isMedia else { return }
    var call = call
    try unpack(&call.request)
    try unpack(&call.response)
    let status = Int(String(utf8: call.status.trimmed.utf8.prefix(while: \.isDigit)))
    do {
      let body = try Self.body(of: call, status: status)
      guard call.response.seemsJSON || body.scalarText == nil else { return }
      exchanges.append(
        SavedExchange(
          method: call.method, target: call.target, requestHeaders: call.request.headers,
          requestBody: call.request.fields,
          status: status == 304 ? 200 : status ?? 200, headers: call.response.headers, body: body))
      answered.insert("\(call.method) \(Self.name(of: call))")
    } catch let error as InputError {
      if call.response.seemsJSON { omit(call, as: error.message) }
    }
  }

  mutating func omit(_ call: Call, as reason: String) {
    omissions.append(Omission(method: call.method, path: Self.name(of: call), reason: reason))
  }

  private static func name(of call: Call) -> String {
    let operation = (try? call.request.json())?["operationName"]?.string
    return RoutePath(call.target.segments).text + (operation.map { " (\($0))" } ?? "")
  }

  private static func body(of call: Call, status: Int?) throws -> JSON {
    guard let status, status > 0 else { throw InputError("it was saved without a status code") }
    guard (200..<300).contains(status) || status == 304 else { throw InputError("its status is \(status)") }
    guard call.response.body.allSatisfy(\.isSpace) else { return try call.response.json() }
    let isWrite = ["POST", "PUT", "PATCH", "DELETE"].contains(call.method) && status != 304
    guard status == 204 || isWrite && call.response.length <= call.response.body.count else {
      throw InputError(HAR.withoutBody)
    }
    return .null
  }

  private mutating func unpack(_ message: inout Message) throws {
    guard message.isPacked, let body = Inflation.unpack(message.body, limit: roomToUnpack) else { return }
    roomToUnpack -= body.count
    guard roomToUnpack >= 0 else {
      throw InputError("the compressed bodies unpack to more than the limit of 256 MiB", isOverLimit: true)
    }
    message.body = body
    message.length = body.count
  }
}
