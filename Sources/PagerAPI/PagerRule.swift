/// An action, narrowed by conditions. With none it applies to every request.
///
///     [.insert(2).onPage(1), .fail(503).onPage(3).times(1)]
public struct PagerRule: Sendable {
  /// A way to break the connection or the body.
  public struct Fault: Sendable {
    let name: String

    /// A TCP reset.
    public static let reset: Fault = Fault(name: "reset")
    /// The connection closes with no reply.
    public static let close: Fault = Fault(name: "close")
    /// No answer ever comes.
    public static let hang: Fault = Fault(name: "hang")
    /// The connection is cut in the middle of the body.
    public static let truncate: Fault = Fault(name: "truncate")
    /// A complete 200 with half the JSON.
    public static let badJSON: Fault = Fault(name: "bad-json")
    /// A 200 with a proxy's HTML page.
    public static let html: Fault = Fault(name: "html")
  }

  /// An odd but real way to page. docs/rules.md says what each does, and what it needs of an endpoint.
  public struct Quirk: Sendable {
    let name: String

    public static let shortPage: Quirk = Quirk(name: "short-page")
    public static let emptyPage: Quirk = Quirk(name: "empty-page")
    public static let trailingPage: Quirk = Quirk(name: "trailing-page")
    public static let nullList: Quirk = Quirk(name: "null-list")
    public static let sizeCap: Quirk = Quirk(name: "size-cap")
    public static let highTotal: Quirk = Quirk(name: "high-total")
    public static let overlap: Quirk = Quirk(name: "overlap")
    public static let awkwardCursor: Quirk = Quirk(name: "awkward-cursor")
    public static let stuckCursor: Quirk = Quirk(name: "stuck-cursor")
    public static let expiredCursor: Quirk = Quirk(name: "expired-cursor")
    public static let relativeLinks: Quirk = Quirk(name: "relative-links")
    public static let extraLinks: Quirk = Quirk(name: "extra-links")
    public static let circlingCursor: Quirk = Quirk(name: "circling-cursor")
    public static let nullCursor: Quirk = Quirk(name: "null-cursor")
    public static let oddLinks: Quirk = Quirk(name: "odd-links")
    public static let unstableTies: Quirk = Quirk(name: "unstable-ties")
  }

  package let json: WireValue

  /// Edits the list after the page is served.
  public static func change(_ change: PagerChange) -> PagerRule { PagerRule(json: change.json) }

  /// Short for `.change(.insert(…))`.
  public static func insert(_ count: Int, at position: PagerChange.Position = .head) -> PagerRule {
    change(.insert(count, at: position))
  }

  /// Short for `.change(.insert(items: …))`.
  public static func insert(items: [[String: (any Encodable)?]], at position: PagerChange.Position = .head) -> PagerRule
  {
    change(.insert(items: items, at: position))
  }

  /// Short for `.change(.insert(items: …))`.
  @_disfavoredOverload
  public static func insert(items: [some Encodable], at position: PagerChange.Position = .head) -> PagerRule {
    change(.insert(items: items, at: position))
  }

  /// Short for `.change(.delete(…))`.
  public static func delete(_ count: Int, at position: PagerChange.Position = .head) -> PagerRule {
    change(.delete(count, at: position))
  }

  /// Delays the reply, by a seeded time up to `longest` if that is given.
  public static func delay(_ duration: Duration, upTo longest: Duration? = nil) -> PagerRule {
    PagerRule(json: ["delay": .string(WireValue.spell(duration) + (longest.map { ".." + WireValue.spell($0) } ?? ""))])
  }

  /// Spreads the body over a time.
  public static func drip(_ duration: Duration) -> PagerRule { PagerRule(json: ["drip": WireValue(duration)]) }

  /// Keeps the reply until `release(name)`.
  public static func hold(_ name: String) -> PagerRule { PagerRule(json: ["hold": .string(name)]) }

  /// Answers with an error status. `retryAfter` is rounded up to whole seconds. A body or headers take the place of the
  /// endpoint's, and their text is read as a template.
  public static func fail(
    _ status: Int, retryAfter: Duration? = nil, body: (any Encodable)? = nil, headers: [String: String] = [:]
  ) -> PagerRule {
    let details = WireValue(given: [
      "status": .int(status), "retry_after": retryAfter.map { WireValue($0) },
      "body": body.map { WireValue(encoding: $0) },
      "headers": headers.isEmpty ? nil : WireValue(sorting: headers),
    ])
    return PagerRule(json: ["fail": details])
  }

  /// A real quota, with `Retry-After` and whichever `X-RateLimit-*` headers the endpoint has.
  public static func rateLimit(requests: Int, per period: Duration) -> PagerRule {
    PagerRule(json: ["rate_limit": ["requests": .int(requests), "per": WireValue(period)]])
  }

  /// Ends every token issued so far, this request's included.
  public static let expireTokens: PagerRule = PagerRule(json: ["expire_tokens": .bool(true)])

  public static func fault(_ fault: Fault) -> PagerRule { PagerRule(json: ["fault": .string(fault.name)]) }

  public static func quirk(_ quirk: Quirk) -> PagerRule { PagerRule(json: ["quirk": .string(quirk.name)]) }

  public func onEndpoint(_ names: String...) -> PagerRule { setting(["when", "endpoint"], to: .strings(names)) }

  /// Pages count from 1 on every strategy, whatever the endpoint's own numbering.
  public func onPage(_ numbers: Int...) -> PagerRule {
    setting(["when", "page"], to: .array(numbers.map(WireValue.int)))
  }

  /// Counts the different pages of a collection across its filters, for a client that reads windows.
  public func onNthPage(_ numbers: Int...) -> PagerRule {
    setting(["when", "nth_page"], to: .array(numbers.map(WireValue.int)))
  }

  /// Only the n-th try at a page, so that a failure can come back on several.
  public func onAttempt(_ number: Int) -> PagerRule { setting(["when", "attempt"], to: .int(number)) }

  public func onLastPage() -> PagerRule { setting(["when", "page"], to: "last") }

  public func onParameters(_ values: [String: String]) -> PagerRule {
    setting(["when", "params"], to: WireValue(sorting: values))
  }

  /// Only the n-th request that meets the other conditions.
  public func onRequest(_ number: Int) -> PagerRule { setting(["when", "request"], to: .int(number)) }

  /// Only every n-th request that meets the other conditions.
  public func every(_ interval: Int) -> PagerRule { setting(["when", "every"], to: .int(interval)) }

  /// With a probability drawn from the seed.
  public func chance(_ probability: Double) -> PagerRule {
    setting(["when", "chance"], to: WireValue(probability))
  }

  /// At most this many times.
  public func times(_ limit: Int) -> PagerRule { setting(["times"], to: .int(limit)) }

  private func setting(_ path: [String], to value: WireValue) -> PagerRule {
    PagerRule(json: json.setting(path, to: value))
  }
}
