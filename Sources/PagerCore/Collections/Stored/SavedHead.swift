import PagerFormats
import PagerHTTP

/// The status line and headers that `curl -i` puts before a body.
package enum SavedHead {
  static func starts(_ text: [UInt8]) -> Bool {
    let line = text.drop(while: \.isSpace).prefix(16)
    return line.starts(with: "HTTP/".utf8) && line.dropFirst(5).first?.isDigit == true && line.contains(32)
  }

  /// Reads the last block of headers, after any redirects, and blanks them all so that lines keep their numbers.
  @discardableResult
  package static func take(from text: inout [UInt8]) -> [HTTPHeader] {
    defer { blankGuard(in: &text) }
    guard starts(text) else { return [] }
    var (headers, isInHead, start) = ([HTTPHeader](), false, 0)
    while start < text.count {
      var end = text[start...].firstIndex { $0 == "\n" || $0 == "\r" } ?? text.count
      let line = text[start..<end].trimmed
      if line.starts(with: "HTTP/".utf8) {
        headers = []
        isInHead = true
      } else if line.isEmpty {
        isInHead = false
      } else if isInHead, line.first?.isOne(of: "{[") == false {
        let (name, value) = String(utf8: line).cut(at: ":")
        headers.append(HTTPHeader(name, (value ?? "").trimmed))
      } else {
        break
      }
      text.replaceSubrange(start..<end, with: repeatElement(32, count: end - start))
      // Saving on Windows can put a second CR before each line feed.
      let returns = text[end...].prefix(2).prefix { $0 == "\r" }.count
      if end + returns < text.count, text[end + returns] == "\n" { end += returns }
      start = end + 1
    }
    return headers
  }

  /// Some APIs start with what keeps another site from running the reply as a script.
  package static func blankGuard(in text: inout [UInt8]) {
    let start = text.firstIndex { !$0.isSpace } ?? 0
    let guards = [")]}',", ")]}'", "for(;;);", "for (;;);", "while(1);", "while (1);"]
    guard let length = guards.first(where: { text[start...].starts(with: $0.utf8) })?.utf8.count else { return }
    text.replaceSubrange(start..<start + length, with: repeatElement(32, count: length))
  }
}
