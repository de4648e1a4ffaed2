import PagerFormats
import PagerHTTP
import PagerSystem

/// One request, as the journal and the log show it. Its text is made only when someone reads it, and never holds
/// a credential.
package struct JournalEntry: Sendable {
  package enum Outcome: String, Sendable {
    case pending, sent, failed, abandoned
  }

  package let number: Int
  package let method: String
  private let target: String
  private let headers: [HTTPHeader]
  private let details: RequestDetails?
  /// Since the sandbox started.
  package let started: Nanoseconds
  package private(set) var ended: Nanoseconds?
  package private(set) var endpoint: Endpoint?
  package private(set) var page: Int?
  /// Nil when a fault kept any status from being sent.
  package private(set) var status: Int?
  package private(set) var actions: [String] = []
  package private(set) var outcome: Outcome = .pending
  /// The rows served, out of how many.
  package private(set) var rows: (served: Range<Int>, total: Int)?
  /// What was wrong with the request, when it was the request's own fault. Empty or one, as it is seldom there.
  private var refusals: [APIError] = []
  /// Whether it sent a position, but with nothing in it.
  /// The items of the reply.
  private(set) var serials: [Stretch] = []
  private(set) var source: ObjectIdentifier?
  /// Set as the entry is read. An item keeps its id, so the list as it is then serves, and no older one is kept alive.
  var list: LiveList?
  /// Roughly the memory that it takes.
  private(set) var footprint: Int = 0

  init(number: Int, request: HTTPRequest, started: Nanoseconds, decision: Decision, status: Int) {
    self.number = number
    method = request.method
    target = request.target
    headers = request.headers
    self.started = started
    let position = decision.call?.positionOutsideURL
    details =
      request.body.isEmpty && position == nil
      ? nil : RequestDetails(body: request.body, contentType: request.headers["Content-Type"], position: position)
    note(decision, status: status)
    footprint =
      512 + target.utf8.count + actions.capacity * 96 + serials.capacity * 24 + headers.count * 96 + headers.byteCount
      + (details?.footprint ?? 0) + (refusal.map { 256 + $0.message.utf8.count + ($0.value?.utf8.count ?? 0) } ?? 0)
  }

  package var hasPositionOutsideURL: Bool { details?.position != nil }

  package var refusal: APIError? { refusals.first }
  package var ids: [JSON] { list.map { serials.members.map($0.id) } ?? [] }

  package mutating func end(as outcome: Outcome, at time: Nanoseconds) {
    self.outcome = outcome
    ended = time
  }

  private mutating func note(_ decision: Decision, status: Int) {
    let fault: Fault? = if case .fault(let fault) = decision.plan.failure { fault } else { nil }
    let sendsItems = decision.refusal == nil && (decision.plan.failure == nil || fault?.leaksItems == true)
    endpoint = decision.call?.endpoint
    self.status = fault?.sendsStatus == false ? nil : status
    actions = decision.plan.actions
    if let refusal = decision.refusal {
      refusals = [refusal]
      // Most clients do not show what a proxy said.
      if refusal.isForOtherHost { actions = [refusal.message] }
    }
    switch decision.subject {
    case .none, .fixed: break
    case .item(let serial, let state):
      serials = sendsItems ? [Stretch(serial)] : []
      source = ObjectIdentifier(state.current.source)
    case .write(let write):
      guard let serial = write.serial, decision.isGood else { return }
      serials = [Stretch(serial)]
      source = ObjectIdentifier(write.list.source)
    case .page(let decided):
      page = decided.page.number
      guard sendsItems, !decision.isHEAD, let sent = decided.serials else { return }
      serials = sent
      source = ObjectIdentifier(decided.view.list.source)
      rows = (decided.page.rows, decided.page.total)
    }
  }

  private var masker: Masker { Masker(for: endpoint.map { [$0] } ?? []) }

  package var url: String { masker.url(target, routes: endpoint?.routes ?? []) }

  /// The body of its reply, fit to show beside it.
  package func shownReply(_ body: [UInt8]) -> String {
    masker.reply(body, masksFields: details != nil && page == nil && refusal == nil)
  }

  /// With repeats joined.
  package var shownHeaders: [HTTPHeader] {
    let masker = masker
    return headers.reduce(into: []) { shown, header in
      let value = masker.header(header)
      shown[header.name] = shown[header.name].map { "\($0), \(value)" } ?? value
    }
  }

  package var json: JSON {
    [
      "n": .int(number), "endpoint": .text(endpoint?.name), "method": .string(method), "url": .string(url),
      "headers": .object(shownHeaders.map { JSON.Member($0.name, .string($0.value)) }), "page": .int(page),
      "status": .int(status), "ids": .array(ids), "started_ms": .int(started / .millisecond),
      "ended_ms": .int(ended.map { $0 / .millisecond }), "actions": .strings(actions),
      "outcome": .string(outcome.rawValue),
      "position": details?.position.map { ["name": .string($0.name), "value": .string($0.value)] } ?? .null,
      "body": .text(details?.body(maskedBy: masker)),
    ]
  }

  /// The method and URL, and the position if that came another way.
  package var requestLine: String {
    "\(method) \(url)" + (details?.position.map { "  \($0.name)=\($0.value.prefix(200))" } ?? "")
  }

  /// For people: `200 GET /products?page=2  rows 11-20 of 36  insert 2 at the head`. Rows count from 1 here.
  package var summary: String {
    var parts = ["\(status.map(String.init) ?? "---") \(requestLine)"]
    if let (served, total) = rows {
      parts.append(
        served.isEmpty ? "no rows of \(total)" : "rows \(served.lowerBound + 1)-\(served.upperBound) of \(total)")
    } else if let page, method != "GET" {
      parts.append("page \(page)")
    }
    if !actions.isEmpty { parts.append(actions.joined(separator: ", ")) }
    if outcome == .abandoned || outcome == .pending { parts.append("(\(outcome.rawValue))") }
    return Wording.printable(parts.joined(separator: "  "))
  }
}
