import CSystem

/// iconv, from a named encoding to UTF-8.
package final class Transcoder {
  private let handle: iconv_t

  /// Nil if the system has no such encoding.
  package init?(from name: String) {
    // To iconv, a name with no letter or digit is the locale's, and a suffix such as //IGNORE is leave to drop text.
    guard name.contains(where: { $0.isASCII && ($0.isLetter || $0.isNumber) }), !name.contains("/"),
      let handle = iconv_open("UTF-8", name), Int(bitPattern: handle) != -1
    else { return nil }
    self.handle = handle
  }

  deinit { iconv_close(handle) }

  /// Says whether all of it was text in the encoding. If not, `bytes` becomes the text before the fault.
  package func convert(_ bytes: inout [UInt8]) -> Bool {
    var text: [UInt8] = []
    text.reserveCapacity(bytes.count)
    let isWhole = bytes.withUnsafeMutableBytes { input in
      var (next, left) = (input.baseAddress?.assumingMemoryBound(to: CChar.self), input.count)
      // Some encodings hold a letter back in case an accent follows, until a call with no input.
      return append(&next, &left, to: &text) && append(nil, nil, to: &text)
    }
    bytes = text
    return isWhole
  }

  private func append(
    _ input: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?, _ left: UnsafeMutablePointer<Int>?,
    to text: inout [UInt8]
  ) -> Bool {
    withUnsafeTemporaryAllocation(of: CChar.self, capacity: 65_536) { buffer in
      while true {
        var (next, room) = (buffer.baseAddress, buffer.count)
        let failure = iconv(handle, input, left, &next, &room) == -1 ? errno : 0
        text.append(contentsOf: UnsafeRawBufferPointer(start: buffer.baseAddress, count: buffer.count - room))
        if failure != E2BIG { return failure == 0 }
      }
    }
  }
}
