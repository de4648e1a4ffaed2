import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem

/// Sends each request to the engine, the images or the control API, and adds CORS to what comes back.
final class Service: HTTPHandler {
  private let sandboxes: Sandboxes
  private let openCORS: CORS
  private let proxy: Proxy?
  private let control: ControlAPI
  private let workers: Workers = Workers(limit: Limits.slowJobs)
  /// A large body takes many times its size once it is parsed, so only a few are at once.
  private let workersForLargeBodies: Workers = Workers(limit: 2)
  private let deflate: @Sendable ([UInt8]) -> [UInt8]
  private let beforeLooking: @Sendable () -> Void

  /// `beforeLooking` runs before each control call, so that it sees clients that have only just left.
  init(
    sandboxes: Sandboxes, options: Server.Options, origin: Engine.Origin, isLoopback: Bool, proxy: Proxy?,
    beforeLooking: @escaping @Sendable () -> Void
  ) {
    self.beforeLooking = beforeLooking
    deflate = { [transport = options.transport] in transport.deflated($0) }
    self.sandboxes = sandboxes
    self.proxy = proxy
    openCORS = CORS(extraOrigins: options.allowedOrigins)
    let guardian = ControlGuard(options: options, origin: origin, isLoopback: isLoopback)
    control = ControlAPI(
      sandboxes: sandboxes, guardian: guardian, origin: origin, certificate: options.trustedPEM,
      blockedOrigins: BlockedOrigins(onNotice: options.onNotice), extraRoutes: options.extraRoutes, workers: workers)
  }

  func answer(_ request: HTTPRequest) -> Answer {
    let request = proxy?.resolve(request) ?? request
    let answer: Answer
    do {
      answer = try route(request)
    } catch {
      answer = Answer(APIError(error).response)
    }
    guard let origin = request.headers["Origin"] else { return answer }
    let cors = cors(for: request)
    if !cors.allows(origin) {
      control.blockedOrigins.note(request, from: origin, blockedBy: cors, endpoints: sandboxes.config.endpoints)
    }
    return answer.mapResponse { cors.decorate(&$0, for: origin) }
  }

  private func cors(for request: HTTPRequest) -> CORS {
    (try? Address(target: request.target)).map(ControlAPI.isGuarded) == true ? control.guardian.cors : openCORS
  }

  func allowance(for target: String) -> Allowance {
    let isControl = (try? Address(target: target))?.isControl == true
    // It takes the control API to release the replies that fill the room.
    return Allowance(bodyBytes: isControl ? Limits.controlBody : Limits.requestBody, isUrgent: isControl)
  }

  func refusal(of request: HTTPRequest, over limit: HTTPLimit) -> HTTPResponse {
    let (status, message) =
      switch limit {
      case .requestHead(let bytes): (431, "the request line and headers are limited to \(bytes >> 10) KiB")
      case .requestBody(let bytes): (413, "the request body is limited to \(bytes >> 20) MiB here")
      case .connectionBuffer(let bytes):
        (
          431,
          "the request's head and the reply's headers are limited to \(bytes >> 10) KiB together, with cookies counted "
            + "twice and 64 bytes more for each header and cookie; shorten the URL or send fewer"
        )
      case .unsentBodies(let bytes): (503, "replies that wait to be sent are limited to \(bytes >> 30) GiB together")
      case .connections(let count): (503, "the server is limited to \(Wording.count(count, "open connection"))")
      }
    var response = APIError(.overLimit, message, status: status).response
    response.headers["Connection"] = "close"
    if let origin = request.headers["Origin"] { cors(for: request).decorate(&response, for: origin) }
    return response
  }

  private func route(_ request: HTTPRequest) throws -> Answer {
    if case .refused = request.proxying { return try sandboxes[Address.defaultSandbox].answer(request) }
    if request.method == "OPTIONS" { return Answer(try cors(for: request).preflight(request)) }
    if let name = try Address.sandbox(ofPlain: request) { return try sandboxes[name].answer(request) }
    let address = try Address(request)
    if address.isControl {
      return (request.body.count > Limits.requestBody ? workersForLargeBodies : workers).answer { [self] in
        beforeLooking()
        return try control.answer(request, at: address)
      }
    }
    guard address.isImage else { return try sandboxes[address.sandbox].answer(request) }
    let image = try ImagePath(address.path)
    guard ["GET", "HEAD"].contains(request.method) else {
      throw APIError.methodNotAllowed(request.method, allowed: ["GET"])
    }
    let headers = [HTTPHeader("Content-Type", "image/png"), HTTPHeader("Cache-Control", "max-age=86400")]
    // A copy cached without CORS headers must not be used for a request that needs them.
    return workers.answer { [deflate] in
      Answer(
        HTTPResponse(status: 200, headers: headers + [HTTPHeader("Vary", "Origin")], body: image.png(deflate: deflate)))
    }
  }
}

extension Workers {
  func answer(_ work: @escaping @Sendable () throws -> Answer) -> Answer {
    .later { finish in
      run {
        do { finish(try work()) } catch { finish(Answer(APIError(error).response)) }
      }
    }
  }
}
