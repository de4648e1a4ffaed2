import PagerFormats
import PagerSystem

/// Standard output or standard error, unbuffered.
struct Console: Sendable {
  static let output: Console = Console(STDOUT_FILENO)
  static let errors: Console = Console(STDERR_FILENO)

  let descriptor: Int32
  let usesColor: Bool

  init(_ descriptor: Int32) {
    self.descriptor = descriptor
    usesColor =
      isatty(descriptor) == 1 && getenv("NO_COLOR") == nil && getenv("TERM").map { String(cString: $0) } != "dumb"
  }

  @discardableResult
  func write(_ text: String) -> Bool { File.write(Array(text.utf8), to: descriptor) }

  /// Writes what a command was asked for. False when the reader has seen enough, as `head` does.
  @discardableResult
  static func deliver(_ bytes: some Sequence<UInt8>) throws -> Bool {
    if File.write(Array(bytes), to: output.descriptor) { return true }
    guard errno == EPIPE else { throw SystemError.last("cannot write the output") }
    return false
  }

  static func deliver(_ text: String) throws { try deliver(text.utf8) }

  func paint(_ text: String, _ color: TextColor) -> String {
    usesColor ? "\u{1B}[\(color.rawValue)m\(text)\u{1B}[0m" : text
  }

  static func note(_ message: String) { errors.write("mockpager: \(message)\n") }

  /// A mistake in a file starts with its place, as compilers print it, so that editors can jump to it.
  static func describe(_ error: any Error) -> String {
    (error as? InputError)?.place?.line ?? 0 > 0 ? "\(error)\n" : "mockpager: \(error)\n"
  }

  static func report(_ error: any Error) { errors.write(describe(error)) }
}
