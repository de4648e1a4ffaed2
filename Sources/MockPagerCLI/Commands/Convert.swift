import PagerCore
import PagerFormats
import PagerYAML

/// `mockpager convert FILE`
enum Convert {
  static func run(_ invocation: Invocation) throws -> Int32 {
    let path = invocation.operands[0]
    let text = try DataFile.bytes(at: path, limit: Limits.configFile, limitName: "8 MiB for a config")
    try Console.deliver(Node(document: text, file: path, yaml: .libyaml).json.text + "\n")
    return ExitStatus.success
  }
}
