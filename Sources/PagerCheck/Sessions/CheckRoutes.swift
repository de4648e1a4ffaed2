import PagerCore
import PagerFormats
import PagerHTTP
import PagerServer
import PagerSystem

/// The control routes by which another process runs the battery on a function of its own.
package final class CheckRoutes: Sendable {
  private static let sessionLimit: Int = 64
  /// A driver that is not heard from for this long has gone. It allows for a pause in a debugger.
  private static let patience: Nanoseconds = 300 * .second

  private let server: Server.Options
  private let sessions: Guarded<[String: CheckSession]> = Guarded([:])

  /// `server` has the options of the server that the routes are for.
  package init(server: Server.Options) { self.server = server.ofSibling }

  deinit { for session in sessions.withLock({ $0 }).values { session.close() } }

  package var routes: [ControlRoute] {
    [
      ControlRoute("POST", "/checks", handle: start),
      ControlRoute("GET", "/checks/{id}", parameters: ["after", "wait"], handle: events),
      ControlRoute("POST", "/checks/{id}/results", handle: finish),
      ControlRoute("POST", "/checks/{id}/lines", handle: relay),
      ControlRoute("DELETE", "/checks/{id}", handle: close),
    ]
  }

  @Sendable private func start(_ call: ControlCall) throws -> Answer {
    let (options, config) = (try call.body(), call.sandbox.config)
    let named = call.request.headers["Host"].flatMap { URLText.isPlainHost($0) ? URLText.splitPort($0).host : nil }
    let host = server.host != nil || named == "localhost" ? named : nil
    let name = ByteWriter.text { $0.append(hex: .random(in: 0 ... .max), digits: 16) }
    try sessions.withLock { sessions in
      sessions = sessions.filter { !$0.value.isCancelled }
      guard sessions.count < Self.sessionLimit else {
        throw APIError(
          .overLimit, "the server is limited to \(Self.sessionLimit) checks at a time; DELETE one that has ended")
      }
      sessions[name] = try CheckSession(options, config: config, server: server, host: host)
      sessions[name]?.renew(for: Self.patience)
    }
    return Answer(["check": .string(name)])
  }

  @Sendable private func events(_ call: ControlCall) throws -> Answer {
    let (session, wait) = try (session(of: call), call.wait())
    let after = try call.parameters.integer("after", in: 0...Int.max) ?? 0
    session.renew(for: wait + Self.patience)
    let news: @Sendable () -> Answer = { Answer(["events": .array(session.events(after: after))]) }
    guard wait > 0 else { return news() }
    let latch = session.watch(after: after, timeout: wait)
    return .polling(news, until: latch) { session.forget(latch) }
  }

  @Sendable private func finish(_ call: ControlCall) throws -> Answer {
    try session(of: call).finish(call.body())
    return Answer(["check": .string(call.name)])
  }

  @Sendable private func relay(_ call: ControlCall) throws -> Answer {
    let session = try session(of: call)
    session.renew(for: Self.patience)
    let (latch, next) = try session.relay(call.body())
    return .polling({ Answer(next()) }, until: latch, end: {})
  }

  @Sendable private func close(_ call: ControlCall) throws -> Answer {
    try session(of: call).close()
    sessions.withLock { $0[call.name] = nil }
    return Answer(["deleted": .string(call.name)])
  }

  private func session(of call: ControlCall) throws -> CheckSession {
    guard let session = sessions.withLock({ $0[call.name] }) else {
      throw APIError(
        .notFound, "there is no check \(Wording.quoted(call.name)); it was deleted, or left alone for too long")
    }
    return session
  }
}
