import PagerCore
import PagerFormats

/// An id that is too large for a double, and what a double made of it.
package struct Rounding: Sendable {
  let id: String
  let rounded: String

  /// Nil unless `text` is what comes of the id in a double. One more or less is how clients make a bound exclusive.
  init?(_ id: JSON, as text: String) {
    guard let own = id.scalarText, own != text, JSON.isNumber(own), JSON.isNumber(text), let value = Double(own),
      abs(value) >= Double(Limits.exactInteger), Double(text) == value
    else { return nil }
    if let one = Int(own), let other = Int(text), abs(one - other) == 1, Int(exactly: value) != other { return nil }
    self.id = own
    rounded = text
  }
}

extension Audit {
  /// Where rounding explains a loss, it takes the place of the cause that was found.
  func explainingByRounding(_ finding: Finding) -> Finding {
    var finding = finding
    if finding.code == .droppedItem {
      let held = holding.distinct.lazy.compactMap { holding.id(of: $0).scalarText }
      let roundings = finding.ids.lazy.map { id in held.compactMap { Rounding(id, as: $0) }.first }
      guard finding.ids.allSatisfy({ $0.scalarText?.utf8.count ?? 0 > 15 }), let first = roundings.first ?? nil,
        !roundings.contains(where: { $0 == nil })
      else { return finding }
      finding.cause = Loss.roundedIDs(first)
    } else if [.skippedItem, .stoppedEarly, .duplicateItem].contains(finding.code),
      let (rounding, request) = traffic.roundedPosition
    {
      finding.cause = Loss.roundedPosition(rounding, request: request)
    }
    return finding
  }
}

extension Traffic {
  /// The first request whose position or bound is what a double makes of an id at the edge of the page before.
  var roundedPosition: (Rounding, request: Int)? {
    let pages = exchanges.filter { $0.isDelivered && !$0.serials.isEmpty }
    let sent =
      exchanges.map { ($0.request, [$0.anchor?.text] + $0.walk.query.filters.map(\.operand)) }
      + refusals.map { ($0.request, [$0.error.value]) }
    for (request, texts) in sent {
      let texts = texts.compactMap { $0 }.filter { $0.utf8.count > 15 }
      let index = texts.isEmpty ? 0 : pages.indices.partitionPoint { pages[$0].request >= request }
      guard index > 0, let list = lists[ObjectIdentifier(pages[index - 1].source)] else { continue }
      let serials = pages[index - 1].serials
      let ids = [serials[serials.count - 1].last, serials[0].first].map(list.id)
      for text in texts where !ids.contains(where: { $0.scalarText == text }) {
        if let rounding = ids.lazy.compactMap({ Rounding($0, as: text) }).first { return (rounding, request) }
      }
    }
    return nil
  }
}
