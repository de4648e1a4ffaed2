import PagerCore
import PagerFormats

/// An id that is too large for a double, and what a double made of it: in what the client holds, or in a request.
package struct Rounding: Cause {
  let id: String
  let rounded: String
  let request: Int?

  /// Nil unless `text` is what comes of the id in a double. One more or less is how clients make a bound exclusive.
  private init?(_ id: JSON, as text: String, request: Int? = nil) {
    guard let own = id.scalarText, own != text, let value = Double(own), abs(value) >= Double(Limits.exactInteger),
      JSON.isNumber(text), Double(text) == value
    else { return nil }
    if let one = Int(own), let other = Int(text), abs(one - other) == 1, Int(exactly: value) != other { return nil }
    (self.id, rounded, self.request) = (own, text, request)
  }

  /// If each of the lost ids is held as a double would have it.
  init?(of lost: [JSON], in ids: IDList) {
    guard lost.allSatisfy({ $0.scalarText?.utf8.count ?? 0 > 15 }) else { return nil }
    let found = lost.lazy.map { id in (0..<ids.count).lazy.compactMap { Rounding(id, as: ids.text(at: $0)) }.first }
    guard !found.contains(where: { $0 == nil }), case let first?? = found.first else { return nil }
    self = first
  }

  /// The first position or bound that is what a double makes of an id at the edge of the page before.
  package init?(ofPositionIn traffic: Traffic) {
    let pages = traffic.exchanges.filter { $0.isDelivered && !$0.serials.isEmpty }
    let sent = traffic.exchanges.map { ($0.request, [$0.anchor?.text] + $0.walk.query.filters.map(\.operand)) }
    for (request, texts) in sent + traffic.refusals.map({ ($0.request, [$0.error.value]) }) {
      for case let text? in texts where text.utf8.count > 15 {
        guard let page = pages[..<pages.indices.partitionPoint { pages[$0].request >= request }].last,
          let ids = traffic.list(of: page).map({
            [page.serials[0].first, page.serials[page.serials.count - 1].last].map($0.id)
          }),
          !ids.contains(where: { $0.scalarText == text }),
          let rounding = ids.compactMap({ Rounding($0, as: text, request: request) }).first
        else { continue }
        self = rounding
        return
      }
    }
    return nil
  }
}
