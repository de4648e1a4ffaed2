import PagerSystem

/// Dates as text, in UTC. A time is milliseconds since 1970.
package enum Timestamp {
  /// The years 1 to 9999, which every parser reads.
  package static let range: ClosedRange<Int> = -62_135_596_800_000...253_402_300_799_999

  private static let months: [String] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
  ]

  /// Reads `2024-01-31`, or that with a time, a fraction and a zone: `2024-01-31T09:30:00.250+01:00`. Also reads
  /// `Wed, 31 Jan 2024 09:30:00 +0100`.
  package static func parse(_ text: String) -> Int? {
    parse(iso8601: text) ?? iso8601(ofRFC2822: text).flatMap(parse(iso8601:))
  }

  static func iso8601(ofRFC2822 text: String) -> String? {
    guard text.utf8.count <= 40 else { return nil }
    let words = Array(text.pieces(separator: " ").drop { $0.utf8.count == 4 && $0.hasSuffix(",") })
    guard words.count == 5, let day = words[0].wholeNumber, let month = months.firstIndex(of: words[1]),
      words[2].utf8.count == 4, [5, 8].contains(words[3].utf8.count),
      words[3].utf8.allSatisfy({ $0.isDigit || $0 == ":" })
    else { return nil }
    let zone = ["GMT", "UT", "UTC"].contains(words[4]) ? "Z" : words[4].utf8.count == 4 ? "+" + words[4] : words[4]
    // Anything else would be read as more of the time of day.
    guard zone.utf8.first?.isOne(of: "Zz+-") == true else { return nil }
    return "\(words[2])-\(month < 9 ? "0" : "")\(month + 1)-\(day < 10 ? "0" : "")\(day)T\(words[3])\(zone)"
  }

  private static func parse(iso8601 text: String) -> Int? {
    var rest = Array(text.utf8)[...]
    func number(after separators: StaticString?, digits: Int, in range: ClosedRange<Int>) -> Int? {
      var attempt = rest
      if let separators, attempt.popFirst()?.isOne(of: separators) != true { return nil }
      guard attempt.count >= digits, let value = String(utf8: attempt.prefix(digits)).wholeNumber,
        range.contains(value)
      else { return nil }
      rest = attempt.dropFirst(digits)
      return value
    }
    guard let year = number(after: nil, digits: 4, in: 1...9999), let month = number(after: "-", digits: 2, in: 1...12),
      let day = number(after: "-", digits: 2, in: 1...31)
    else { return nil }
    var date = tm()
    date.tm_year = Int32(year - 1900)
    date.tm_mon = Int32(month - 1)
    date.tm_mday = Int32(day)
    var time = timegm(&date) * 1000
    guard date.tm_mday == day else { return nil }
    if rest.isEmpty { return time }

    guard let hour = number(after: "Tt ", digits: 2, in: 0...23), let minute = number(after: ":", digits: 2, in: 0...59)
    else { return nil }
    time += (hour * 3600 + minute * 60 + (number(after: ":", digits: 2, in: 0...59) ?? 0)) * 1000
    if rest.first == UInt8(ascii: ".") {
      let fraction = rest.dropFirst().prefix { $0.isDigit }
      time += Int(String(utf8: (fraction + "000".utf8).prefix(3))) ?? 0
      rest = rest.dropFirst(fraction.count + 1)
    }
    // A "+" that was not escaped in a query arrives as a space.
    if let sign = rest.first, let hours = number(after: "+- ", digits: 2, in: 0...23) {
      let minutes = number(after: ":", digits: 2, in: 0...59) ?? number(after: nil, digits: 2, in: 0...59) ?? 0
      time -= (sign == "-" ? -1 : 1) * (hours * 60 + minutes) * 60_000
    } else if rest.first?.isOne(of: "Zz") == true {
      rest = rest.dropFirst()
    }
    return rest.isEmpty && range.contains(time) ? time : nil
  }

  /// A later time in the same spelling, by seconds, or by minutes or days if it shows nothing finer.
  package static func advancing(_ text: String, by steps: Int) -> String? {
    if let time = iso8601(ofRFC2822: text).flatMap(parse(iso8601:)) {
      let most = range.count / 1000
      return TimeSpelling(of: text)?.text(of: time + min(max(steps, -most), most) * 1000)
    }
    let bytes = Array(text.utf8)
    let (length, unit) =
      bytes.count >= 19 && bytes[16] == ":" ? (19, 1000) : bytes.count >= 16 ? (16, 60_000) : (10, 86_400_000)
    guard parse(text) != nil, let local = parse(String(utf8: bytes.prefix(length))) else { return nil }
    let most = range.count / unit
    let time = min(max(local + min(max(steps, -most), most) * unit, range.lowerBound), range.upperBound)
    var moved = Array(ByteWriter.text { writeISO8601(time, withMilliseconds: false, to: &$0) }.utf8.prefix(length))
    if length > 10 { moved[10] = bytes[10] }
    return String(utf8: moved + bytes.dropFirst(length))
  }

  /// The digits of a time's fraction that `parse` leaves out, being finer than a millisecond.
  package static func finerDigits(of text: String) -> String {
    guard text.utf8.count > 23, let fraction = text.cut(at: ".").after else { return "" }
    return String(utf8: fraction.utf8.prefix(while: \.isDigit).dropFirst(3))
  }

  package static func seconds(_ time: Int) -> Int { time / 1000 - (time % 1000 < 0 ? 1 : 0) }

  package static func writeISO8601(_ time: Int, withMilliseconds: Bool, to writer: inout ByteWriter) {
    let date = calendarDate(seconds(time))
    writer.append(decimal: Int(date.tm_year) + 1900, width: 4)
    writeField(date.tm_mon + 1, after: "-", to: &writer)
    writeField(date.tm_mday, after: "-", to: &writer)
    writeTimeOfDay(date, after: "T", to: &writer)
    if withMilliseconds {
      writer.append(ascii: ".")
      writer.append(decimal: time - seconds(time) * 1000, width: 3)
    }
    writer.append(ascii: "Z")
  }

  /// `Sun, 06 Nov 1994 08:49:37 GMT`, in English whatever the locale.
  package static func httpDate(seconds: Int) -> String {
    let date = calendarDate(seconds)
    let weekday = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][Int(date.tm_wday)]
    let month = months[Int(date.tm_mon)]
    return ByteWriter.text { writer in
      writer.append("\(weekday),")
      writeField(date.tm_mday, after: " ", to: &writer)
      writer.append(" \(month) ")
      writer.append(decimal: Int(date.tm_year) + 1900, width: 4)
      writeTimeOfDay(date, after: " ", to: &writer)
      writer.append(" GMT")
    }
  }

  private static func calendarDate(_ seconds: Int) -> tm {
    var (seconds, date) = (seconds, tm())
    gmtime_r(&seconds, &date)
    return date
  }

  private static func writeTimeOfDay(_ date: tm, after separator: Unicode.Scalar, to writer: inout ByteWriter) {
    writeField(date.tm_hour, after: separator, to: &writer)
    writeField(date.tm_min, after: ":", to: &writer)
    writeField(date.tm_sec, after: ":", to: &writer)
  }

  private static func writeField(_ value: Int32, after separator: Unicode.Scalar, to writer: inout ByteWriter) {
    writer.append(ascii: separator)
    writer.append(decimal: Int(value), width: 2)
  }
}
