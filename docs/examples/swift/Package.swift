// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "Feed",
  platforms: [.macOS(.v14), .iOS(.v16)],
  dependencies: [.package(url: "https://example.com/mockpager.git", branch: "main")],
  targets: [
    .target(name: "Feed"),
    .testTarget(
      name: "InProcessTests", dependencies: ["Feed", .product(name: "MockPagerInProcess", package: "mockpager")]),
    .testTarget(name: "FeedTests", dependencies: ["Feed", .product(name: "MockPager", package: "mockpager")]),
    .testTarget(name: "RemoteTests", dependencies: ["Feed", .product(name: "MockPagerRemote", package: "mockpager")]),
    .executableTarget(
      name: "InProcessWalk", dependencies: ["Feed", .product(name: "MockPagerInProcess", package: "mockpager")]),
    .executableTarget(
      name: "RemoteCheck", dependencies: ["Feed", .product(name: "MockPagerRemote", package: "mockpager")]),
  ]
)
