import PagerCore
import PagerFormats
import PagerSystem
import PagerYAML
import TestSupport
import Testing

struct RelativeTimeTests {
  private func times(_ generator: String) throws -> [String] {
    var sources = Config.Sources()
    sources.text = "collections: {c: {count: 2, item: {id: '{{n}}', at: \"{{\(generator)}}\"}}}"
    // 2024-03-01T00:00:00.750Z
    sources.now = 1_709_251_200_750 * .millisecond
    return try Rig(Config(sources)).get("/c").items?.compactMap { $0["at"]?.scalarText } ?? []
  }

  @Test(arguments: [
    ("time now -1h", ["2024-03-01T00:00:00Z", "2024-02-29T23:00:00Z"]),
    ("time now-30d 1h", ["2024-01-31T00:00:00Z", "2024-01-31T01:00:00Z"]),
    ("epoch now+1m 1s", ["1709251260", "1709251261"]),
    (
      "time_as '2001-01-01 09:00:00.000+02:00' now-1d 1h 2", Array(repeating: "2024-02-29 02:00:00.000+02:00", count: 2)
    ),
  ])
  func aTimeCanStartFromNow(generator: String, expected: [String]) throws {
    #expect(try times(generator) == expected)
  }

  @Test(arguments: [
    ("time now-soon 1h", #""soon" is not a duration"#), ("time nowish 1h", "or now-30d"),
    ("time now-999999999d 1h", "too long"), ("time_as now-1d 1h", "a time to copy the spelling of"),
    ("time_as 2024-01-01 now-1d 1h 2 2", "cannot take"),
  ])
  func aBadStartIsRefused(generator: String, message: String) {
    #expect(refusal { try times(generator) }.includes(message))
  }

  @Test func nowIsTheSameForEveryConfigOfARun() {
    #expect(Config.Sources().now == Config.Sources().now)
  }
}
