import PagerCore
import PagerFormats
import PagerSystem
import PagerYAML
import TestSupport
import Testing

/// A seed gives the same data in every release, and stored files keep opening. So a failure here is a break:
/// mend the code, not the fixture.
struct CompatibilityTests {
  private static let fixtures = projectRoot + "Tests/Fixtures/"

  /// A golden file is pairs of lines: what to ask for, and the JSON that comes.
  private func lines(of golden: String) throws -> [String] {
    let lines = String(utf8: try File.read(Self.fixtures + "golden/" + golden, limit: 1 << 20)).pieces(separator: "\n")
    try #require(lines.count > 2)
    return lines
  }

  private func replay(_ golden: String, on rig: Rig) throws {
    let lines = try lines(of: golden)
    for index in stride(from: 0, to: lines.count, by: 2) {
      #expect(try rig.get(lines[index]).text == lines[index + 1], "\(lines[index])")
    }
  }

  @Test(arguments: [1, 42]) func theBuiltInBodiesArePinned(seed: Int) throws {
    try replay("built-in-seed-\(seed).txt", on: Rig(settings: "seed: \(seed)"))
  }

  @Test func theFirstItemOfEachPresetIsPinned() throws {
    let lines = try lines(of: "presets.txt")
    for index in stride(from: 0, to: lines.count, by: 2) {
      var sources = Config.Sources()
      sources.presets = [lines[index]]
      let items = try ItemSource(Config(sources).dataset(named: lines[index]), seed: 1, count: 1)
      #expect(items.item(0, origin: "http://localhost").text == lines[index + 1])
    }
  }

  @Test(arguments: ["config.yaml", "config.json"]) func aConfigOfVersion1ServesWhatItAlwaysDid(name: String) throws {
    var sources = Config.Sources()
    sources.file = Self.fixtures + "version-1/" + name
    try replay("version-1.txt", on: Rig(Config(sources)))
  }

  @Test func aScenarioOfVersion1Loads() throws {
    var config = try Config(text: nil)
    let scenario = try Scenario(
      file: Self.fixtures + "version-1/scenario.yaml", endpoints: config.endpoints, yaml: .libyaml)
    config.settings.scenarios = [scenario]
    let rig = Rig(config)
    #expect((scenario.class, scenario.runsOnlyWhenNamed) == (.transient, true))
    #expect(try rig.get("/items").headers["X-Total-Count"] == "51")
    #expect(try [rig.get("/items?page=2").status, rig.get("/items?page=2").status] == [503, 200])
    #expect(rig.journal.last?.ids.first == 19)
  }
}
