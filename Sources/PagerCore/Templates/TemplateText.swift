import PagerFormats

/// A string with `{{…}}` in it, split up. Item generators and reply placeholders share this syntax.
package enum TemplateText {
  enum Part: Equatable {
    case text(String)
    case call(Call)
  }

  /// `{{name arguments…:cast?}}`
  struct Call: Equatable {
    enum Cast: String, CaseIterable {
      case string, int
    }

    struct Argument: Equatable {
      let text: String
      let isQuoted: Bool
    }

    var name: String
    var arguments: [Argument]
    var cast: Cast?
    var isOptional: Bool
    var isRelative: Bool = false
  }

  /// Text that a template gives back unchanged: `{{{{` stands for `{{`.
  package static func literal(_ text: String) -> String {
    var (escaped, isOpen) = ([UInt8](), false)
    for byte in text.utf8 {
      escaped += byte == "{" && isOpen ? [byte, byte, byte] : [byte]
      isOpen = byte == "{" && !isOpen
    }
    return String(utf8: escaped)
  }

  /// Any text as one argument.
  package static func quoted(_ text: String) -> String {
    let quote: Unicode.Scalar = text.includes("'") ? "\"" : "'"
    let pieces = text.pieces(separator: quote, keepingEmpty: true)
    return "\(quote)\(pieces.joined(separator: "\(quote)\(quote)"))\(quote)"
  }

  static func parse(_ template: String) throws -> [Part] {
    var (parts, text) = ([Part](), [UInt8]())
    let bytes = Array(template.utf8)
    var index = 0
    while index < bytes.count {
      if bytes[index...].starts(with: "{{{{".utf8) {
        text += "{{".utf8
        index += 4
      } else if bytes[index...].starts(with: "{{".utf8), !bytes[index...].starts(with: "{{{".utf8) {
        let end = try end(ofCallAt: index, in: bytes)
        if !text.isEmpty { parts.append(.text(String(utf8: text))) }
        parts.append(.call(try call(String(utf8: bytes[index + 2..<end]).trimmed)))
        text = []
        index = end + 2
      } else {
        text.append(bytes[index])
        index += 1
      }
    }
    return parts + (text.isEmpty ? [] : [.text(String(utf8: text))])
  }

  /// Where its `}}` is. Those in a quoted argument do not count.
  private static func end(ofCallAt start: Int, in bytes: [UInt8]) throws -> Int {
    var (rest, startsWord) = (bytes[(start + 2)...], false)
    while let byte = rest.first {
      if rest.starts(with: "}}".utf8) { return rest.startIndex }
      if startsWord, byte.isOne(of: "\"'") {
        _ = try takeQuoted(from: &rest)
      } else {
        startsWord = rest.removeFirst().isSpace
      }
    }
    throw InputError("\"{{\" is never closed; end it with \"}}\", or write \"{{{{\" for the braces themselves")
  }

  /// A quote that is doubled stands for itself.
  private static func takeQuoted(from rest: inout ArraySlice<UInt8>) throws -> String {
    let quote = rest.removeFirst()
    var text: [UInt8] = []
    while let byte = rest.popFirst() {
      if byte == quote {
        guard rest.first == quote else { return String(utf8: text) }
        rest.removeFirst()
      }
      text.append(byte)
    }
    throw InputError("a quote inside {{…}} is never closed")
  }

  private static func call(_ source: String) throws -> Call {
    var rest = Array(source.utf8)[...]
    var call = Call(name: "", arguments: [], cast: nil, isOptional: false)
    func takeMarks(from bytes: inout ArraySlice<UInt8>) {
      for mark in ["?", ":string", ":int", "?"] where bytes.suffix(mark.count).elementsEqual(mark.utf8) {
        bytes = bytes.dropLast(mark.count)
        if mark == "?" { call.isOptional = true } else { call.cast = Call.Cast(rawValue: String(mark.dropFirst())) }
      }
    }
    takeMarks(from: &rest)
    var name = rest.prefix { !$0.isSpace }
    rest = rest.dropFirst(name.count).trimmed
    takeMarks(from: &name)
    if name.reversed().starts(with: ":relative".utf8.reversed()) {
      name = name.dropLast(":relative".count)
      call.isRelative = true
      takeMarks(from: &name)
    }
    call.name = String(utf8: name)
    if let cast = call.name.cut(at: ":").after {
      throw InputError(Wording.unknown("type", cast, among: Call.Cast.allCases.map(\.rawValue) + ["relative"]))
    }
    while let first = rest.first {
      let isQuoted = first.isOne(of: "\"'")
      let word = isQuoted ? try takeQuoted(from: &rest) : String(utf8: rest.prefix { !$0.isSpace })
      call.arguments.append(Call.Argument(text: word, isQuoted: isQuoted))
      rest = (isQuoted ? rest : rest.drop { !$0.isSpace }).trimmed
    }
    return call
  }
}
