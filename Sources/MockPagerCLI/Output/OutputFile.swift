import PagerFormats
import PagerSystem

/// A file that an option tells a command to write. It is checked first, so that no run is lost for want of it, and no
/// input to a slip of the hand.
struct OutputFile: Sendable {
  let path: String

  init(_ node: Node, sparing inputs: [String]) throws {
    let path = try node.name()
    let shown = Wording.printable(path)
    guard !File.exists(path + "/.") else { throw node.mistake("\(shown) is a folder; name a file") }
    if let own = File.identity(path), let input = inputs.first(where: { File.identity($0) == own }) {
      throw node.mistake("this would replace \(Wording.printable(input)), which is an input; name another file")
    }
    guard access(File.isWrittenThrough(path) && File.exists(path) ? path : File.folder(of: path) + ".", W_OK) == 0
    else {
      throw node.mistake(SystemError.last("cannot write \(shown)").description)
    }
    self.path = path
  }

  func write(_ text: String) throws { try File.replace(path, with: Array(text.utf8)) }

  /// The file itself stays, with its mode. A pipe is not opened, as its reader would take that for the end.
  func empty() throws { if File.identity(path) != nil { try write("") } }
}

extension Invocation {
  /// The programs, and whatever the words of the user's command may name.
  var commandFiles: [String] {
    let folders = environment["PATH"]?.pieces(separator: ":") ?? []
    let programs = ([program] + operands.prefix(1)).flatMap { name in
      name.includes("/") ? [name] : folders.map { "\($0)/\(name)" }
    }
    return programs + operands + operands.compactMap { $0.cut(at: "=").after }
  }

  /// `--from -` reads whatever file the shell has put there.
  var redirectedFiles: [String] { all(.from).contains { $0.scalar == "-" } ? ["/dev/stdin"] : [] }
}
