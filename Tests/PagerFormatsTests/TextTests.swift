import PagerFormats
import PagerSystem
import TestSupport
import Testing

struct TextTests {
  @Test(arguments: [("250ms", 250), ("1.5s", 1500), ("40", 40), ("2m", 120_000), ("1 H", 3_600_000), ("0", 0)])
  func durationsReadAndWrite(text: String, milliseconds: Int) throws {
    let duration = try DurationText.parse(text)
    #expect(duration == milliseconds * .millisecond)
    #expect(try DurationText.parse(DurationText.format(duration)) == duration)
  }

  @Test(arguments: ["", "fast", "-1s", "1.2.3s", "5 weeks", "1e3", String(repeating: "9", count: 400)])
  func junkIsNoDuration(text: String) {
    #expect(throws: InputError.self) { try DurationText.parse(text) }
  }

  @Test func timestampsReadAnyZone() {
    let noon = 1_709_208_000_000
    #expect(Timestamp.parse("2024-02-29T12:00:00Z") == noon)
    #expect(Timestamp.parse("2024-02-29T13:30:00.250+01:30") == noon + 250)
    #expect(Timestamp.parse("2024-02-29") == noon - 12 * 3_600_000)
    #expect(Timestamp.parse("2023-02-29") == nil)
    #expect(Timestamp.httpDate(seconds: noon / 1000) == "Thu, 29 Feb 2024 12:00:00 GMT")
  }

  @Test func queriesDecodeOrSayThatTheyCannot() {
    let pairs = URLText.pairs(in: "a=1+2&b=%C3%A9%2F&c&d=%zz&e=%FF&page%5Bn%5D=3")
    #expect(pairs.map(\.name) == ["a", "b", "c", "d", "e", "page[n]"])
    #expect(pairs.map(\.value) == ["1 2", "é/", "", nil, nil, "3"])
  }

  @Test func onlyAHostAndPortIsAPlainHost() {
    #expect(["localhost", "10.0.2.2:8080", "[::1]:80", "my_app.local"].allSatisfy(URLText.isPlainHost))
    #expect(!["", "a/b", "a b", "a@b", "a:99999", "a:", "[x]", "a\">"].contains(where: URLText.isPlainHost))
  }

  @Test func anUnknownNameOffersTheNearest() {
    #expect(
      Wording.unknown("key", "pagin", among: ["path", "paging"]) == #"unknown key "pagin"; did you mean "paging"?"#)
    #expect(Wording.unknown("key", "zzzzzzz", among: ["path", "body"]).hasSuffix("out of path and body"))
  }

  @Test func quotedTextCannotMoveATerminal() {
    #expect(Wording.quoted("a\n\u{1B}[2Jé") == #""a\n\u{1B}[2Jé""#)
  }

  @Test func anExcerptShowsThatItWasCut() {
    #expect(Wording.excerpt("abc", limit: 3) == "abc")
    #expect(Wording.excerpt("abcd", limit: 3) == "abc…")
  }

  @Test func numbersAreWrittenExactlyAtAnyWidth() {
    var dice = Dice(seed: 1)
    let powers = sequence(first: 1) { $0 <= .max / 10 ? $0 * 10 : nil }
    let edges = powers.flatMap { [$0 - 1, $0, -$0, dice.roll(0...$0)] } + [.max, .min]
    for number in edges + (0..<10_000).map({ $0 * 10_001 }) {
      let (digits, width) = (String(number.magnitude), dice.pick([1, dice.roll(1...40)]))
      let expected = (number < 0 ? "-" : "") + String(repeating: "0", count: max(0, width - digits.count)) + digits
      #expect(ByteWriter.text { $0.append(decimal: number, width: width) } == expected)
    }
  }

  @Test(arguments: 0...9) func aDecimalPointStandsInItsPlace(places: Int) {
    let powers = sequence(first: 1) { $0 <= .max / 10 ? $0 * 10 : nil }
    for units in powers.flatMap({ [$0 - 1, $0, -$0, 1_234_567_890_123_456_789 % $0] }) {
      var digits = String(units.magnitude)
      digits = String(repeating: "0", count: max(0, places + 1 - digits.count)) + digits
      let expected = (units < 0 ? "-" : "") + digits.dropLast(places) + (places > 0 ? "." : "") + digits.suffix(places)
      #expect(ByteWriter.text { $0.append(decimal: units, places: places) } == expected)
    }
  }
}
