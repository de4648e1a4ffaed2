import PagerCore
import PagerFormats

/// How a client's copy of a row compares with the source's.
enum Freshness {
  case current
  /// With the field that shows it, and the two values.
  case stale(field: String, held: JSON, source: JSON)
  /// It has no version and no stamp that can be read.
  case unknown

  init(_ row: JSON?, of serial: Int, in list: LiveList, tracking: Tracking) {
    self = .unknown
    guard let row else { return }
    let fields = [tracking.version, tracking.updated?.field].compactMap { $0 }.filter {
      row[path: $0.path]?.scalarText != nil
    }
    // A row that has only ever had one version cannot be out of date, however it is spelled.
    guard list.revision(of: serial) > 0 else {
      if !fields.isEmpty { self = .current }
      return
    }
    for field in fields {
      let held = row[path: field.path] ?? .null
      func matches(_ revision: Int) -> Bool {
        let value = list.value(of: field, serial, revision: revision)
        return field === tracking.version ? Self.isSame(held, value) : Self.isSameTime(held, value, tracking: tracking)
      }
      if matches(.max) {
        self = .current
        return
      }
      if list.revisions(of: serial).contains(where: matches) {
        self = .stale(field: field.name, held: held, source: list.value(of: field, serial))
        return
      }
    }
  }

  /// Destinations retype, so `"2"` and `2.0` are 2.
  static func isSame(_ held: JSON, _ value: JSON) -> Bool {
    func loose(_ value: JSON) -> FieldValue {
      FieldValue(value.scalarText.map { JSON.isNumber($0) ? .number($0) : .string($0) } ?? value)
    }
    return loose(held) == loose(value)
  }

  /// In any spelling, and as far as the client's has digits.
  private static func isSameTime(_ held: JSON, _ value: JSON, tracking: Tracking) -> Bool {
    guard let text = held.scalarText, let spelling = TimeSpelling(of: text), let time = spelling.time(of: text),
      let own = value.scalarText.flatMap({ tracking.updated?.spelling.time(of: $0) })
    else { return false }
    return abs(own - time) < spelling.tick
  }
}
