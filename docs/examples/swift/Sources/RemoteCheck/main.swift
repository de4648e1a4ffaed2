import Feed
import Foundation
import MockPagerRemote

// One client, checked in two ways: as the command of `mockpager check`, or from here against a running server.
let environment: [String: String] = ProcessInfo.processInfo.environment
if environment["MOCKPAGER_CHECK_SCENARIO"] != nil, let url = environment["MOCKPAGER_URL"].flatMap(URL.init(string:)) {
  do {
    print(try await Feed(baseURL: url).loadAll())
  } catch {
    FileHandle.standardError.write(Data("\(error)\n".utf8))
    exit(1)
  }
} else {
  let scenarios = ["insert-few", "delete-behind", "outage", "overlap"]
  let report = try await RemotePager().check(endpoint: "items", scenarios: scenarios, strict: true) { url in
    try await Feed(baseURL: url).loadAll()
  }
  print(report, terminator: "")
}
