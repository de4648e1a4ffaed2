import PagerCore
import PagerFormats

/// The endpoint that mocks a call which is no paged list, with one reply of the same shape.
struct FixedDraft {
  let route: RouteDraft
  /// It knows what was copied.
  let allowList: AllowList
  /// With the keys that are data replaced. A description has none.
  let exchanges: [SavedExchange]
  /// The template of a description's reply.
  private let declared: Outline?
  private let doubt: String?

  /// `doubt` says why a list in it is not paged.
  init(_ saved: [SavedExchange], allowList: AllowList, doubt: String?) {
    // A refusal is the reply only if there is no other.
    let good = saved.filter { !$0.isRefusal }
    let chosen = Array((good.isEmpty ? saved : good).prefix(100))
    exchanges = zip(chosen, MapKeys.replacing(in: chosen.map(\.body), allowList: allowList)).map { exchange, body in
      var exchange = exchange
      exchange.body = body
      return exchange
    }
    route = RouteDraft(exchanges[0], allowList: allowList)
    self.allowList = allowList
    self.doubt = doubt
    declared = nil
  }

  init(_ request: SavedExchange, template: Outline, doubt: String?) {
    route = RouteDraft(declared: request)
    (allowList, exchanges, declared) = (AllowList(isPublic: true), [], template)
    self.doubt = doubt
  }

  /// What stands at `path` in its reply, as the template of an item.
  func template(at path: [String], allowList: AllowList) -> Outline? {
    if let declared { return declared[path: path[...]] }
    let values = exchanges.compactMap { $0.body[path: path] }
    return values.isEmpty ? nil : ValueGuess(allowList: allowList).outline(of: values, in: SavedField())
  }

  /// `ids` gives the mock's own id for the saved id of a list's item.
  func body(ids: [JSON: JSON] = [:]) -> JSON {
    if let declared { return declared.constants(1).first ?? [:] }
    let saved = exchanges.dropFirst().map(\.body).reduce(exchanges[0].body) { $0.filled(from: $1) }
    let echoes = route.values(in: exchanges[0]).flatMap { name, value -> [(JSON, JSON)] in
      [(.string(value), "{{param \(name)}}"), (.number(value), "{{param \(name):int}}")]
    }
    let counterparts = ids.merging(echoes) { $1 }
    let body = StandIn.value(like: ending(saved), of: SavedField(), allowList: allowList, counterparts: counterparts)
    return body.members == nil ? body : body.merging(exchanges[0].protocolKeys)
  }

  func endpoint(ids: [JSON: JSON]) -> Outline {
    let status = exchanges.first?.status ?? 200
    let body = body(ids: ids)
    var outline = Outline(unfolding: body)
    let isEmpty = body == .null && (status != 200 || route.methods != ["GET"])
    let isMixed = Set(exchanges.map { $0.body.elements == nil }).count > 1
    let aboutFlags =
      declared == nil && Self.hasFalse(body) ? "that its flags may be false; --keep FIELD copies one" : nil
    outline.doubt =
      isMixed ? "that it is this one of its saved replies, of which some are lists and some not" : doubt ?? aboutFlags
    return Outline(
      keys: route.keys + [
        ("status", status == 200 ? nil : Outline(.int(status))), ("body", isEmpty ? nil : outline),
      ])
  }

  /// A fixed reply has no next page, so a client must find no cursor or link to follow.
  private func ending(_ value: JSON, at path: [String] = []) -> JSON {
    if let elements = value.elements { return .array(elements.map { ending($0, at: path) }) }
    if let members = value.members {
      return .object(members.map { JSON.Member($0.key, ending($0.value, at: path + [$0.key])) })
    }
    let words = Words(path.last ?? "")
    // A bare `next` may be a step of anything.
    let isPosition = words.all.count > 1 ? value.string?.isEmpty == false : Target(value)?.query.isEmpty == false
    return isPosition && words.has("next") && words.isAboutPaging() && !allowList.keeps(key: path) ? .null : value
  }

  /// Asked of the made-up reply, so that the guess tells nothing of the saved one.
  private static func hasFalse(_ value: JSON) -> Bool {
    value == false || (value.elements ?? value.members?.map(\.value) ?? []).contains(where: hasFalse)
  }
}
