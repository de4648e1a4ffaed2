import PagerFormats

/// The ids that a client holds, in its order, packed into one buffer: there may be millions.
package struct IDList: Sendable {
  private var text: [UInt8] = []
  private var ends: [UInt32] = []
  private var isString: [Bool] = []
  /// The JSON of those that came as whole items, each with the index of its id.
  private var itemText: [UInt8] = []
  private var itemEnds: [(index: UInt32, end: UInt32)] = []

  package init() {}

  package init(_ ids: some Sequence<JSON>) {
    for id in ids { append(id) }
  }

  package var count: Int { ends.count }

  /// `id` is a number, text or a boolean.
  package mutating func append(_ id: JSON) {
    text += (id.scalarText ?? "").utf8
    ends.append(UInt32(clamping: text.count))
    isString.append(id.string != nil)
  }

  package mutating func append(_ id: JSON, of item: some Sequence<UInt8>) {
    itemText += item
    itemEnds.append((UInt32(count), UInt32(clamping: itemText.count)))
    append(id)
  }

  /// With 7 for 7.0, as a destination may keep numbers as floats.
  var withWholeNumbers: IDList {
    func isFloat(_ index: Int) -> Bool { !isString[index] && bytes(at: index).suffix(2).elementsEqual(".0".utf8) }
    guard count > 0, ends.indices.allSatisfy(isFloat) else { return self }
    var list = self
    list.text = ends.indices.flatMap { bytes(at: $0).dropLast(2) }
    list.ends = ends.enumerated().map { $1 - UInt32(2 * ($0 + 1)) }
    return list
  }

  func item(at index: Int) -> JSON? {
    let found = itemEnds.indices.partitionPoint { itemEnds[$0].index >= index }
    guard found < itemEnds.count, itemEnds[found].index == index else { return nil }
    return try? JSON(parsing: Array(itemText[Int(found == 0 ? 0 : itemEnds[found - 1].end)..<Int(itemEnds[found].end)]))
  }

  private func bytes(at index: Int) -> ArraySlice<UInt8> {
    text[Int(index == 0 ? 0 : ends[index - 1])..<Int(ends[index])]
  }

  func text(at index: Int) -> String { String(utf8: bytes(at: index)) }

  subscript(index: Int) -> JSON {
    let text = text(at: index)
    return isString[index] ? .string(text) : Bool(text).map(JSON.bool) ?? .number(text)
  }
}
