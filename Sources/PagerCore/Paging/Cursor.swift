import PagerFormats

/// A place in a list. Pages start strictly beyond it.
package struct Cursor: Hashable, Sendable {
  /// Nil for the end of the list that the walk starts from.
  package var slot: Int?
  /// In a sorted list the place is the item's value, as it was after this many updates.
  package var revision: Int = 0
  /// Tells apart tokens for one place.
  var renewal: Int = 0
  var pointsBack: Bool = false
}

extension Cursor {
  init(at row: Int, in view: ListView) { self.init(view.slot(at: row), in: view) }

  init(_ slot: Int, in view: ListView) {
    self.init(slot: slot, revision: view.query.sort == nil ? 0 : view.list.revision(of: view.list.serial(inSlot: slot)))
  }
}

/// Spells cursors as opaque tokens that are valid only for one seed, list, filter and sort.
struct CursorCodec: Equatable {
  enum Failure: Error {
    case damaged, expired, deleted
  }

  private static let checkLength: Int = 8

  let key: Seeded
  /// Tokens of an earlier generation have expired.
  var generation: Int

  /// A token is a checksum, then the fields in groups of five bits, masked so that they do not look like numbers.
  func encode(_ cursor: Cursor) -> String {
    var symbols: [UInt8] = []
    for field in [
      cursor.slot.map { $0 + 1 } ?? 0, cursor.revision, cursor.renewal, generation, cursor.pointsBack ? 1 : 0,
    ] {
      var rest = field
      repeat {
        symbols.append(UInt8(rest & 31) | (rest > 31 ? 32 : 0))
        rest >>= 5
      } while rest > 0
    }
    let check = checksum(of: symbols)
    return "c" + String(utf8: (check + Self.mask(symbols, with: check)).map { Base64URL.alphabet[Int($0)] })
  }

  func decode(_ token: String) throws(Failure) -> Cursor {
    let text = AwkwardCursor.unwrapped(token)
    guard text.first == UInt8(ascii: "c"), text.count <= 80 else { throw .damaged }
    let all = text.dropFirst().compactMap { Base64URL.alphabet.firstIndex(of: $0).map(UInt8.init) }
    let check = Array(all.prefix(Self.checkLength))
    let symbols = Self.mask(Array(all.dropFirst(Self.checkLength)), with: check)
    guard all.count == text.count - 1, checksum(of: symbols) == check else { throw .damaged }

    var (fields, value, shift) = ([Int](), 0, 0)
    for symbol in symbols {
      guard shift <= 55 else { throw .damaged }
      value = value | Int(symbol & 31) << shift
      shift = shift + 5
      if symbol & 32 == 0 {
        fields.append(value)
        value = 0
        shift = 0
      }
    }
    guard fields.count == 5 else { throw .damaged }
    guard fields[3] == generation else { throw .expired }
    return Cursor(
      slot: fields[0] > 0 ? fields[0] - 1 : nil, revision: fields[1], renewal: fields[2], pointsBack: fields[4] == 1)
  }

  private func checksum(of symbols: [UInt8]) -> [UInt8] {
    let bits = key.with(bytes: symbols).bits
    return (0..<Self.checkLength).map { UInt8(bits >> ($0 * 6) & 63) }
  }

  private static func mask(_ symbols: [UInt8], with check: [UInt8]) -> [UInt8] {
    let stream = Seeded(0).with(bytes: check)
    return symbols.enumerated().map { $1 ^ UInt8(stream.with($0).below(64)) }
  }
}
