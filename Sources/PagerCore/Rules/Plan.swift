import PagerHTTP
import PagerSystem

/// What the rules have decided for one request.
struct Plan {
  /// What takes the place of a whole, good reply.
  enum InjectedFailure {
    indirect case refusal(Refusal)
    case fault(Fault)
  }

  let now: Nanoseconds
  let clock: TimeSource
  var delivery: Delivery = Delivery()
  var hold: String?
  var failure: InjectedFailure?
  var expiresTokens: Bool = false
  var quota: RateLimit.Quota?
  /// Indices in the rule book.
  var matched: [Int] = []
  private(set) var acted: [Int] = []
  /// For the journal.
  var actions: [String] = []

  init(now: Nanoseconds, clock: TimeSource) {
    self.now = now
    self.clock = clock
  }

  /// Records that a rule did something, unless `action` is nil.
  mutating func credit(_ rule: Int, _ action: String?) {
    guard let action else { return }
    actions.append(action)
    if !acted.contains(rule) { acted.append(rule) }
  }
}
