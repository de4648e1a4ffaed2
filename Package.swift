// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "mockpager",
  platforms: [.macOS(.v14), .iOS(.v16)],
  products: [
    // The target has another name because "mockpager" and "MockPager" collide on a case-insensitive disk.
    .executable(name: "mockpager", targets: ["MockPagerCLI"]),
    .library(name: "MockPager", targets: ["MockPager"]),
    .library(name: "MockPagerInProcess", targets: ["MockPagerInProcess"]),
    .library(name: "MockPagerRemote", targets: ["MockPagerRemote"]),
  ],
  targets: [
    .executableTarget(
      name: "MockPagerCLI",
      dependencies: [
        "PagerCheck", "PagerDraft", "PagerServer", "PagerJudge", "PagerYAML", "PagerCore", "PagerTransport",
        "PagerHTTP",
        "PagerFormats", "PagerProcess", "PagerSystem",
      ]),
    .target(name: "MockPager", dependencies: ["PagerLocal", "PagerTransport", "PagerYAML"]),
    .target(name: "MockPagerInProcess", dependencies: ["PagerLocal", "PagerHTTP", "PagerFormats", "PagerSystem"]),
    .target(name: "MockPagerRemote", dependencies: ["PagerAPI"]),
    .target(
      name: "PagerLocal",
      dependencies: ["PagerAPI", "PagerCheck", "PagerServer", "PagerCore", "PagerHTTP", "PagerFormats", "PagerSystem"]),
    .target(name: "PagerAPI"),
    .target(
      name: "PagerCheck",
      dependencies: ["PagerServer", "PagerJudge", "PagerCore", "PagerHTTP", "PagerFormats", "PagerSystem"]),
    .target(
      name: "PagerServer", dependencies: ["PagerJudge", "PagerCore", "PagerHTTP", "PagerFormats", "PagerSystem"]),
    .target(name: "PagerJudge", dependencies: ["PagerCore", "PagerHTTP", "PagerFormats", "PagerSystem"]),
    .target(
      name: "PagerDraft", dependencies: ["PagerYAML", "PagerCore", "PagerHTTP", "PagerFormats", "PagerSystem", "CZlib"]),
    .target(name: "PagerYAML", dependencies: ["PagerCore", "PagerFormats", "CYaml"]),
    .target(name: "PagerCore", dependencies: ["PagerHTTP", "PagerFormats", "PagerSystem", "CAssets"]),
    .target(name: "CAssets", exclude: ["documents.txt"]),
    .target(
      name: "PagerTransport",
      dependencies: ["PagerHTTP", "PagerFormats", "PagerSystem", "CMicroHTTPD", "CGnuTLS", "CZlib"]),
    .target(name: "PagerHTTP", dependencies: ["PagerFormats", "PagerSystem"]),
    .target(name: "PagerFormats", dependencies: ["PagerSystem"]),
    .target(name: "PagerProcess", dependencies: ["PagerSystem", "CProcess"]),
    .target(
      name: "PagerSystem", dependencies: ["CSystem"],
      linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS]))]),

    .target(
      name: "TestSupport", dependencies: ["PagerServer", "PagerTransport", "PagerYAML", "PagerProcess"],
      path: "Tests/TestSupport"),
    .target(
      name: "FuzzTargets", dependencies: ["TestSupport", "PagerCheck", "PagerDraft"], path: "Tests/Fuzz",
      exclude: ["corpus", "run"]),
    .executableTarget(name: "ExploringBench", dependencies: ["MockPager"], path: "Tests/Bench/Swift"),
    .testTarget(name: "PagerFormatsTests", dependencies: ["TestSupport"]),
    .testTarget(name: "PagerCoreTests", dependencies: ["TestSupport", "FuzzTargets"]),
    .testTarget(name: "PagerJudgeTests", dependencies: ["TestSupport"]),
    .testTarget(name: "PagerServerTests", dependencies: ["TestSupport", "PagerServer"]),
    .testTarget(name: "PagerDraftTests", dependencies: ["TestSupport", "PagerDraft"]),
    .testTarget(name: "PagerCheckTests", dependencies: ["TestSupport", "PagerCheck"]),
    .testTarget(
      name: "MockPagerTests",
      dependencies: ["MockPager", "MockPagerInProcess", "MockPagerRemote", "PagerCheck", "TestSupport"]),

    .systemLibrary(name: "CSystem"),
    .systemLibrary(name: "CProcess"),
    .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
    .systemLibrary(name: "CYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .systemLibrary(name: "CGnuTLS", pkgConfig: "gnutls", providers: [.apt(["libgnutls28-dev"]), .brew(["gnutls"])]),
    .systemLibrary(
      name: "CMicroHTTPD", pkgConfig: "libmicrohttpd",
      providers: [.apt(["libmicrohttpd-dev"]), .brew(["libmicrohttpd"])]),
  ]
)
