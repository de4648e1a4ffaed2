import PagerCore
import PagerFormats
import PagerSystem
import TestSupport
import Testing

struct AssetTests {
  @Test func everyFileInDataIsEmbeddedAsItIs() throws {
    func files(under path: String) -> [String] {
      let names = File.names(inFolder: "\(projectRoot)data/\(path)").filter { !$0.hasPrefix(".") }
      return names.flatMap { $0.includes(".") ? [path + $0] : files(under: "\(path)\($0)/") }
    }
    #expect(Assets.paths.sorted() == files(under: "").sorted())
    for path in Assets.paths {
      #expect(try Assets.bytes(path) == File.read("\(projectRoot)data/\(path)", limit: .max - 1), "\(path)")
    }
  }

  @Test func theEmbeddedJSONIsCurrent() throws {
    for path in Assets.paths where path.hasSuffix(".yaml") {
      #expect(try (try? Assets.document(path).json) == yaml(Assets.text(path)).json, "\(path): run make documents")
    }
  }

  @Test(arguments: Config.presetNames) func aPresetServes95ItemsUnderItsOwnName(name: String) throws {
    let rig = try Rig(preset: name)
    let endpoint = try #require(rig.sandboxes.config.endpoints.first { $0.name == name })
    let method = endpoint.methods(of: endpoint.routes[0])[0]
    rig.finish(
      try rig.begin(rig.sandboxes.config.exampleTarget(of: endpoint), method: method, headers: endpoint.matchHeaders))
    let (truth, served) = (try rig.truth(name), rig.journal[0].ids.compactMap(\.scalarText))
    #expect(Set(truth).count == 95)
    let isNewestFirst = try endpoint.paging.map { try WalkKey($0) { _ in nil }.query.isDescending } == true
    #expect(!served.isEmpty && (isNewestFirst ? truth.reversed() : truth).starts(with: served))
  }

  @Test func theStarterConfigServes() throws {
    let rig = try Rig(Assets.text("starter.yaml"))
    let config = rig.sandboxes.config
    #expect(try rig.get(config.exampleTarget(of: config.endpoints[0])).ids.count > 0)
  }
}
