/// The core schema of YAML 1.2, in which `no` and `on` are strings.
package enum YAMLScalar {
  package static func resolve(_ text: String, isPlain: Bool, tag: String?) throws -> JSON {
    switch tag?.pieces(separator: ":").last {
    case nil: return isPlain ? try plain(text) : .string(text)
    case "str", "!": return .string(text)
    case "int", "float", "bool", "null": return try plain(text)
    case let other?:
      throw InputError("the tag \(Wording.quoted(other)) is not supported; put text that starts with ! in quotes")
    }
  }

  /// Any tag is taken. Binary is its text, or if it is no text, `{base64_string: …}` as recorders write it in JSON.
  package static func resolve(foreign text: String, isPlain: Bool, tag: String?) -> JSON {
    guard tag == "!binary" || tag?.hasSuffix(":binary") == true, let bytes = Base64URL.decode(standard: text) else {
      return (try? resolve(text, isPlain: isPlain, tag: tag)) ?? .string(text)
    }
    let isText = bytes.withUnsafeBufferPointer(TextEncoding.isUTF8)
    return isText ? .string(String(utf8: bytes)) : ["base64_string": .string(text)]
  }

  private static func plain(_ text: String) throws -> JSON {
    switch text {
    case "", "~", "null", "Null", "NULL": return .null
    case "true", "True", "TRUE": return true
    case "false", "False", "FALSE": return false
    case _ where [".inf", "-.inf", "+.inf", ".nan"].contains(text.lowercased()):
      throw InputError("JSON has no \(text); put it in quotes to make it text")
    default: return number(text).map(JSON.number) ?? .string(text)
    }
  }

  /// The JSON spelling of a YAML number such as `+1`, `.5`, `007` or `0x1F`.
  private static func number(_ text: String) -> String? {
    if JSON.isNumber(text) { return text }
    for (prefix, radix) in [("0x", 16), ("0o", 8)] where text.hasPrefix(prefix) {
      return text.utf8.dropFirst(2).first?.hexValue == nil
        ? nil : UInt(text.dropFirst(2), radix: radix).map(String.init)
    }
    var rest = Array(text.utf8)[...]
    let sign = rest.first == UInt8(ascii: "-") ? "-" : ""
    if rest.first?.isOne(of: "+-") == true { rest = rest.dropFirst() }
    let mantissa = rest.prefix { $0.isDigit || $0 == "." }
    guard mantissa.contains(where: \.isDigit) else { return nil }
    let (whole, fraction) = String(utf8: mantissa).cut(at: ".")
    let digits = whole.drop { $0 == "0" }
    let spelled =
      sign + (digits.isEmpty ? "0" : digits) + (fraction.map { $0.isEmpty ? ".0" : ".\($0)" } ?? "")
      + String(utf8: rest.dropFirst(mantissa.count))
    return JSON.isNumber(spelled) ? spelled : nil
  }

  /// Any value, on one line.
  package static func flow(_ value: JSON) -> String {
    switch value {
    case .array(let elements): "[\(elements.map(flow).joined(separator: ", "))]"
    case .object(let members):
      "{\(members.map { "\(spell(.string($0.key))): \(flow($0.value))" }.joined(separator: ", "))}"
    default: spell(value)
    }
  }

  /// A scalar as YAML text that reads back as the same value, also inside `{…}` and `[…]`.
  package static func spell(_ value: JSON) -> String {
    guard case .string(let text) = value else { return value.text }
    let isSimple =
      text.utf8.first.map { $0.isLetter || $0.isOne(of: "/_") } == true
      && text.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "/_-.") }
    if isSimple, (try? plain(text)) == value { return text }
    // YAML takes more characters than JSON for line breaks or refuses them.
    return value.text.unicodeScalars.map { scalar in
      guard (0x7F...0x9F).contains(scalar.value) || [0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
      else { return String(scalar) }
      return "\\u" + ByteWriter.text { $0.append(hex: UInt64(scalar.value), digits: 4) }
    }.joined()
  }
}
