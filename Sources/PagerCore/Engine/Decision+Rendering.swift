import PagerFormats
import PagerHTTP

/// Turns a decision into bytes. Nothing here changes a sandbox.
extension Decision {
  private static let usualHeaders: [HTTPHeader] = [.json, HTTPHeader("Cache-Control", "no-store")]

  /// The response as it would be with no failure. Nil when there is none to give.
  func render(keepingIn calls: CallCache) throws -> HTTPResponse? {
    guard let call, refusal == nil else { return nil }
    switch subject {
    case .none: return nil
    case .write(let write):
      guard case .write(let kind, _) = call.route.operation else { fallthrough }
      return try write.response(to: call, kind: kind, headers: Self.usualHeaders)
    case .fixed: return try Self.render(ReplyValues(call: call, token: token))
    case .item(let serial, let state):
      return HTTPResponse(status: 200, headers: Self.usualHeaders, body: try call.body(of: serial, in: state.current))
    case .page(let decided):
      guard let serials = decided.serials else { return nil }
      let (list, cursors) = (decided.view.list, decided.cursors)
      if let last = known?.rendering, last.isOf(decided.page, in: list, cursors: cursors) { return last.response }
      let values = PageValues(decided, of: call, serials: serials)
      var response = try Self.render(ReplyValues(call: call, page: values, token: token))
      if decided.page.respellings.contains(OddLinks()) { OddLinks.split(&response.headers) }
      if let known, token == nil {
        calls.keep(CallCache.Rendering(response, of: decided.page, in: list, cursors: cursors), for: known)
      }
      return response
    }
  }

  /// The response that goes on the wire: the rendered one, or what a refusal or a rule makes of it.
  func response(to request: HTTPRequest, from rendered: consuming HTTPResponse?) -> HTTPResponse {
    var response = rendered ?? HTTPResponse(status: 500)
    if let refusal {
      response = call.map(Refusal(error: refusal, wallTime: plan.clock.wall()).response) ?? refusal.response
    }
    if case .refusal(let refusal) = plan.failure { response = call.map(refusal.response) ?? refusal.error.response }
    if call?.parameters.isBatch == true, response.status == 200 { response.body = "[".utf8 + response.body + "]".utf8 }
    if case .fault(let fault) = plan.failure { fault.spoil(&response, &plan.delivery) }
    if plan.failure == nil, refusal == nil, call?.endpoint.hasETag == true {
      EntityTag.apply(to: &response, for: request)
    }
    if let call { plan.quota?.tell(in: &response, to: call) }
    return response
  }

  private static func render(_ values: ReplyValues) throws -> HTTPResponse {
    let endpoint = values.call.endpoint
    var response = HTTPResponse(status: endpoint.reply.status ?? 200, headers: usualHeaders)
    try endpoint.reply.fill(&response, with: values)
    return response
  }
}
