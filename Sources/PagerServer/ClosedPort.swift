import PagerCore
import PagerHTTP

/// Takes a server's place and refuses every request. A client gives up on a refusal sooner than on a lost connection,
/// and while the port is taken, one that does not give up cannot stray into another test.
package final class ClosedPort: Sendable {
  private final class Refuser: HTTPHandler {
    private let response: HTTPResponse = APIError(.forbidden, "the check has ended this run").response

    func answer(_ request: HTTPRequest) -> Answer { Answer(response) }
    func allowance(for target: String) -> Allowance { Allowance(bodyBytes: Limits.requestBody, isUrgent: true) }
    func refusal(of request: HTTPRequest, over limit: HTTPLimit) -> HTTPResponse { response }
  }

  private let transport: any Transport

  /// While `silence` runs, requests wait with no answer.
  package init(replacing server: Server, options: Server.Options, after silence: () -> Void) throws {
    server.stop()
    let taken = Result { try options.transport.init(host: options.host, port: server.port) }
    silence()
    transport = try taken.get()
    var settings = TransportSettings()
    settings.identity = options.identity
    try transport.start(Refuser(), with: settings)
  }

  deinit { transport.stop() }
}
