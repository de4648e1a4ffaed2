import MockPagerRemote
import XCTest

final class FeedUITests: XCTestCase {
  @MainActor func testScrollingShowsEachItemOnce() async throws {
    try await RemotePager().withSandbox(items: 45, rules: [.insert(2).onPage(1)]) { sandbox in
      let app = XCUIApplication()
      app.launchEnvironment["API_URL"] = sandbox.url.absoluteString
      app.launch()
      for _ in 0..<20 where !app.staticTexts["end-of-list"].exists { app.swipeUp() }

      // Only the rows on screen can be queried, so the app's debug build lists all of its ids in this element.
      let ids = (app.staticTexts["end-of-list"].value as? String ?? "").split(separator: ",")
      try await sandbox.verdict(ids: ids).require()
    }
  }
}
