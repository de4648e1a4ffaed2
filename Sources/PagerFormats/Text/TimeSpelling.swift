/// How a time is written, learned from one example, so that others can be written alike.
///
///     TimeSpelling(of: "2024-01-31 09:30:00.25+01:00")?.text(of: 0)  // 1970-01-01 01:00:00.00+01:00
package struct TimeSpelling: BitwiseCopyable, Sendable {
  private enum Form: BitwiseCopyable {
    case day, minute, second, rfc2822
    /// `digits` is how many more it has than one in seconds.
    case epoch(digits: UInt8)
  }

  private enum Zone: BitwiseCopyable {
    case none, z, gmt, hours, compact, colon
  }

  private var form: Form = .second
  private var zone: Zone = .none
  private var separator: UInt8 = UInt8(ascii: "T")
  private var fractionDigits: UInt8 = 0
  private var offsetMinutes: Int16 = 0

  /// Nil for what is no time in ISO 8601 or RFC 2822, and no epoch number.
  package init?(of sample: String) {
    let bytes = Array(sample.utf8)
    let fraction = sample.cut(at: ".").after?.utf8.prefix(while: \.isDigit).count ?? 0
    guard fraction <= 9 else { return nil }
    fractionDigits = UInt8(fraction)
    if JSON.isNumber(sample) {
      let digits = bytes.prefix(while: \.isDigit).count
      form = .epoch(digits: digits <= 11 ? 0 : digits <= 14 ? 3 : digits <= 17 ? 6 : 9)
      guard fraction == 0 || digits <= 11, time(of: sample) != nil else { return nil }
    } else if Timestamp.parse(sample) == nil {
      return nil
    } else if let iso = Timestamp.iso8601(ofRFC2822: sample) {
      form = .rfc2822
      zone = .gmt
      fractionDigits = 0
      readZone(Array(iso.utf8.drop { $0 != "T" }.drop { !$0.isOne(of: "+-") }))
    } else if bytes.count == 10 {
      form = .day
    } else {
      separator = bytes[10]
      form = bytes.count >= 19 && bytes[16] == ":" ? .second : .minute
      readZone(Array(bytes[16...].drop { $0.isDigit || $0.isOne(of: ":.") }))
    }
  }

  package var isEpoch: Bool { if case .epoch = form { true } else { false } }

  /// The milliseconds from one time that it can show to the next, at least 1.
  package var tick: Int {
    switch form {
    case .day: 86_400_000
    case .minute: 60_000
    case .epoch(let digits) where digits > 0: 1
    case .second, .rfc2822, .epoch: [1000, 100, 10, 1][min(Int(fractionDigits), 3)]
    }
  }

  /// How many steps of `JSON.advanced(by:)` make up so many milliseconds.
  package func steps(in milliseconds: Int) -> Int {
    guard case .epoch(let digits) = form else { return milliseconds / max(tick, 1000) }
    let finer = (0..<max(0, Int(digits + fractionDigits) - 3)).reduce(1) { scale, _ in scale * 10 }
    return min(milliseconds / tick, Int.max / finer) * finer
  }

  /// A number is read in this spelling's unit, and text in any spelling.
  package func time(of text: String) -> Int? {
    guard case .epoch(let digits) = form, JSON.isNumber(text) else { return Timestamp.parse(text) }
    let (whole, fraction) = text.cut(at: ".")
    guard text.utf8.allSatisfy({ $0.isDigit || $0 == "." }) else { return nil }
    let shifted = whole + ((fraction ?? "") + "000").prefix(3)
    return Int("0" + shifted.dropLast(Int(digits))).flatMap { Timestamp.range.contains($0) ? $0 : nil }
  }

  package func text(of time: Int) -> String { ByteWriter.text { write(time, to: &$0) } }

  package func write(_ time: Int, to writer: inout ByteWriter) {
    let local = min(max(time + Int(offsetMinutes) * 60_000, Timestamp.range.lowerBound), Timestamp.range.upperBound)
    let fraction = ByteWriter.text { $0.append(decimal: local - Timestamp.seconds(local) * 1000, width: 3) } + "000000"
    switch form {
    case .epoch(let digits) where digits > 0:
      writer.append(decimal: max(0, time))
      if time > 0 { writer.append(String(repeating: "0", count: Int(digits) - 3)) }
    case .epoch: writer.append(decimal: Timestamp.seconds(max(0, time)))
    case .rfc2822: writer.append(String(Timestamp.httpDate(seconds: Timestamp.seconds(local)).dropLast("GMT".count)))
    case .day, .minute, .second:
      var iso = Array(ByteWriter.text { Timestamp.writeISO8601(local, withMilliseconds: false, to: &$0) }.utf8)
      iso[10] = separator
      writer.append(Array(iso.prefix(tick >= 86_400_000 ? 10 : tick >= 60_000 ? 16 : 19)))
    }
    if fractionDigits > 0 { writer.append("." + fraction.prefix(Int(fractionDigits))) }
    writeZone(to: &writer)
  }

  private mutating func readZone(_ text: [UInt8]) {
    guard let sign = text.first else { return }
    zone = text.count == 1 ? .z : text.count == 3 ? .hours : text.count == 5 ? .compact : .colon
    let number = Int16(String(utf8: (text.filter(\.isDigit) + "0000".utf8).prefix(4))) ?? 0
    offsetMinutes = (sign == "-" ? -1 : 1) * (number / 100 * 60 + number % 100)
  }

  private func writeZone(to writer: inout ByteWriter) {
    switch zone {
    case .none: break
    case .z: writer.append(ascii: "Z")
    case .gmt: writer.append("GMT")
    case .hours, .compact, .colon:
      writer.append(ascii: offsetMinutes < 0 ? "-" : "+")
      writer.append(decimal: Int(abs(offsetMinutes)) / 60, width: 2)
      if zone == .colon { writer.append(ascii: ":") }
      if zone != .hours { writer.append(decimal: Int(abs(offsetMinutes)) % 60, width: 2) }
    }
  }
}
