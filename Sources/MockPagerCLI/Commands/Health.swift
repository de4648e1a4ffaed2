import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem
import PagerTransport

/// `mockpager health`
enum Health {
  static func run(_ invocation: Invocation) throws -> Int32 {
    let port = try invocation[.port]?.integer(in: 1...65_535) ?? 8080
    let host =
      try SocketAddress.reaching(invocation[.host]?.name())
    let address = try SocketAddress(host: host, port: port)
    let wait = try invocation[.wait]?.duration(upTo: 3600 * .second) ?? 0
    let deadline = TimeSource.system.now() + wait
    while !Probe.isAnswered("\(Address.controlPrefix)/health", at: address, timeout: .second) {
      guard TimeSource.system.now() < deadline else {
        Console.note("no mockpager answers on port \(port) of \(host)")
        return ExitStatus.failure
      }
      Thread.sleep(for: 10 * .millisecond)
    }
    return ExitStatus.success
  }
}
