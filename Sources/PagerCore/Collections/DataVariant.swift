import PagerFormats

/// A way in which a scenario makes a collection's items awkward, whatever their shape.
package enum DataVariant: String, CaseIterable, Sendable {
  /// The same ids in another order.
  case unorderedIDs = "unordered-ids"
  /// Neighbours that are equal in all but their id.
  case lookAlikes = "look-alikes"
  /// The same, for a client that goes on from the last item's value.
  case ties
  /// Neighbours above 2^53, which a double cannot tell apart.
  case bigIDs = "big-ids"
  case zeroID = "zero-id"
  /// Pairs that differ only in case, and hold characters that a URL must escape.
  case awkwardIDs = "awkward-ids"

  private static let awkwardStarts: [String] = ["Ab+c &%", "aB+c &%"]

  /// Why it cannot be used where the list is filtered by range or sorted on these fields, if so.
  package func misfit(for dataset: Dataset, orderedBy fields: [Field]) -> String? {
    if self == .awkwardIDs, ItemSource(dataset, seed: 1, count: 0).id(0).string == nil {
      return "needs ids that are text"
    }
    let fields = fields.flatMap(\.members).filter {
      self == .unorderedIDs || self == .lookAlikes || (self == .awkwardIDs && $0.isNumeral)
    }
    return fields.first { changes($0, in: dataset) }.map {
      "the endpoint orders or ranges by \(Wording.quoted($0.name))"
    }
  }

  func changes(_ field: Field, in dataset: Dataset) -> Bool {
    let isID = field.path == dataset.idPath
    return self == .lookAlikes || self == .ties ? !isID : isID || field.template?.usesID == true
  }

  /// The item whose other fields this one has. Ties are set off by one, so that pages of any size end among them.
  func model(of serial: Int) -> Int {
    self == .lookAlikes ? serial - serial % 3 : self == .ties ? max(0, serial - (serial + 1) % 3) : serial
  }

  /// `number` counts from 0, and differs between `vary_by` lists. `usual` gives the id that a serial has otherwise.
  func id(of serial: Int, number: Int, count: Int, usual: (Int) -> JSON) -> JSON {
    func typed(_ number: Int) -> JSON { usual(serial).string == nil ? .int(number) : .string(String(number)) }
    return switch self {
    case .unorderedIDs: usual(Self.swapped(serial, count: count))
    case .lookAlikes, .ties: usual(serial)
    case .bigIDs: typed(Limits.exactInteger + 1 + number)
    case .zeroID: typed(number)
    case .awkwardIDs: .string(Self.awkwardStarts[number % 2] + String(number / 2))
    }
  }

  /// The only serial that could have this id.
  func serial(ofID id: String, count: Int, usual: (String) -> Int?, fromNumber: (Int) -> Int?) -> Int? {
    switch self {
    case .unorderedIDs: return usual(id).map { Self.swapped($0, count: count) }
    case .lookAlikes, .ties: return usual(id)
    case .bigIDs: return id.wholeNumber.flatMap { fromNumber($0 - Limits.exactInteger - 1) }
    case .zeroID: return id.wholeNumber.flatMap(fromNumber)
    case .awkwardIDs:
      guard let parity = Self.awkwardStarts.firstIndex(where: id.hasPrefix),
        let half = id.cut(at: "%").after?.wholeNumber,
        half <= Limits.exactInteger
      else { return nil }
      return fromNumber(half * 2 + parity)
    }
  }

  /// Every other item changes places with its mirror image, so this is its own inverse.
  private static func swapped(_ serial: Int, count: Int) -> Int {
    serial < count && min(serial, count - 1 - serial) % 2 == 0 ? count - 1 - serial : serial
  }
}
