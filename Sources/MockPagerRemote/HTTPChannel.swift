import Foundation
import PagerAPI

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Carries control calls to a server over HTTP.
struct HTTPChannel: Sendable {
  private static let patience: TimeInterval = 60
  private static let session: URLSession = {
    let configuration = URLSessionConfiguration.ephemeral
    // Each parallel test may be waiting on a connection, and the default allows only a few.
    configuration.httpMaximumConnectionsPerHost = 256
    return URLSession(configuration: configuration)
  }()

  let server: String
  let token: String?

  func send(_ call: PagerChannel.Call) async throws -> (status: Int, body: WireValue?) {
    var request = URLRequest(url: try URL(checking: server + call.target))
    request.httpMethod = call.method
    request.httpBody = call.body.isEmpty ? nil : Data(call.body.utf8)
    request.timeoutInterval = Self.patience + max(0, call.wait / .seconds(1))
    request.setValue(token.map { "Bearer \($0)" }, forHTTPHeaderField: "Authorization")
    let (data, response) = try await send(request)
    return (
      (response as? HTTPURLResponse)?.statusCode ?? 0, try? JSONDecoder().decode(DecodedValue.self, from: data).value
    )
  }

  private func send(_ request: URLRequest) async throws -> (Data, URLResponse) {
    do {
      return try await Self.session.data(for: request)
    } catch {
      try Task.checkCancellation()
      throw PagerFailure(
        description:
          "nothing answers at \(server) (\(error.localizedDescription)). Start the server with `mockpager serve`, or run the "
          + "tests under `mockpager run -- COMMAND`, which sets MOCKPAGER_URL")
    }
  }
}

private struct DecodedValue: Decodable {
  let value: WireValue

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if container.decodeNil() {
      value = .null
    } else if let text = try? container.decode(String.self) {
      value = .string(text)
    } else if let flag = try? container.decode(Bool.self) {
      value = .bool(flag)
    } else if let number = try? container.decode(Decimal.self) {
      // A double would round a 64-bit id.
      value = .raw(number.description)
    } else if let elements = try? container.decode([DecodedValue].self) {
      value = .array(elements.map(\.value))
    } else {
      value = .object(try container.decode([String: DecodedValue].self).map { ($0.key, $0.value.value) })
    }
  }
}
