import PagerFormats

/// Which endpoints a path of `--only` picks: those that have it, with or without a base path, or else those under it.
enum PathPicker {
  static func indices(of path: String, among paths: [String]) -> [Int] {
    let (wanted, all) = (path.pieces(separator: "/"), paths.map { $0.pieces(separator: "/") })
    func fits(_ own: some Collection<String>) -> Bool {
      own.count == wanted.count && zip(own, wanted).allSatisfy { $0 == $1 || $0.hasPrefix("{") }
        && (wanted.isEmpty || zip(own, wanted).contains { $0 == $1 })
    }
    let tests: [([String]) -> Bool] = [
      { $0 == wanted }, { fits($0) },
      { fits($0.suffix(wanted.count)) && !$0.dropLast(wanted.count).contains { $0.hasPrefix("{") } },
      { own in own.indices.contains { fits(own[$0...].prefix(wanted.count)) } },
    ]
    return tests.lazy.map { test in all.indices.filter { test(all[$0]) } }.first { !$0.isEmpty } ?? []
  }
}
