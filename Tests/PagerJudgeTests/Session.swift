import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem
import TestSupport

/// What honest clients share: patient retries, and a list that drops repeats.
final class Session {
  enum Stop: Error {
    case gaveUp, cursorExpired
  }

  let rig: Rig
  var dice: Dice
  var headers: [HTTPHeader] = []
  /// Whether it now and then cancels a request and sends it again.
  var cancels = false
  /// Runs before each request, for changes that come from outside.
  var meanwhile: (Session) throws -> Void = { _ in }

  init(_ rig: Rig, seed: Int = 1) { (self.rig, dice) = (rig, Dice(seed: seed)) }

  func begin(_ target: String) throws -> Answer {
    try meanwhile(self)
    if cancels, dice.oneIn(3) { rig.abandon(try rig.begin(target, headers: headers)) }
    return try rig.begin(target, headers: headers)
  }

  /// The page, after as many retries as it takes, within reason.
  func page(_ target: String, begun: Answer? = nil) throws -> HTTPResponse {
    for attempt in 0..<8 {
      let reply = try (attempt == 0 ? begun : nil) ?? begin(target)
      let response = rig.finish(reply)
      if response.status == 200, reply.delivery.fault == nil, response.items != nil { return response }
      if response["error.code"] == "invalid-cursor" { throw Stop.cursorExpired }
      if response["error.code"] == "past-the-end" { return HTTPResponse(json: []) }
      if let wait = response.headers["Retry-After"] { rig.clock.advance(by: (wait.wholeNumber ?? 2) * .second) }
    }
    throw Stop.gaveUp
  }

  /// Several pages at once. The server sees them, and their replies end, in any order.
  func pages(_ targets: [String]) throws -> [HTTPResponse] {
    let begun = try targets.indices.shuffled(using: &dice).map { (index: $0, reply: try begin(targets[$0])) }
    var outcomes: [Int: Result<HTTPResponse, any Error>] = [:]
    for (index, reply) in begun.shuffled(using: &dice) {
      outcomes[index] = Result { try page(targets[index], begun: reply) }
    }
    return try targets.indices.compactMap { try outcomes[$0]?.get() }
  }
}
