import MockPagerInProcess
import SwiftUI

#Preview {
  let server = try! InProcessPager.start(.init(latency: .milliseconds(400)))
  PhotoList(url: server.url.appending(path: "v1/curated"), session: InProcessPager.session)
}
