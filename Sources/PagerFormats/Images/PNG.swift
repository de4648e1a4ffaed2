/// Draws a number on a plain colour, as a two-colour PNG.
package enum PNG {
  /// Each digit is 3 cells wide and 5 high, read row by row from the highest bit.
  private static let digits: [UInt16] = [
    0b111_101_101_101_111, 0b010_110_010_010_111, 0b111_001_111_100_111, 0b111_001_111_001_111,
    0b101_101_111_001_001, 0b111_100_111_001_111, 0b111_100_111_101_111, 0b111_001_001_001_001,
    0b111_101_111_101_111, 0b111_101_111_001_111,
  ]

  private static let crcTable: [UInt32] = (0..<256).map { byte in
    (0..<8).reduce(byte) { crc, _ in crc >> 1 ^ (crc & 1 == 1 ? 0xEDB8_8320 : 0) }
  }

  /// `deflate` makes a zlib stream, as not every product has that library.
  package static func picture(of number: Int, width: Int, height: Int, color: UInt32, deflate: ([UInt8]) -> [UInt8])
    -> [UInt8]
  {
    let background = Array(bigEndian(color).dropFirst())
    let brightness = zip(background, [299, 587, 114]).map { Int($0) * $1 }.reduce(0, +) / 1000
    let ink = [UInt8](repeating: brightness > 150 ? 0x20 : 0xFF, count: 3)
    let oneBitPalette: [UInt8] = [1, 3, 0, 0, 0]
    return [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
      + chunk("IHDR", bigEndian(UInt32(width)) + bigEndian(UInt32(height)) + oneBitPalette)
      + chunk("PLTE", background + ink)
      + chunk("IDAT", deflate(scanlines(of: number, width: width, height: height)))
      + chunk("IEND", [])
  }

  private static func scanlines(of number: Int, width: Int, height: Int) -> [UInt8] {
    let glyphs = String(number.magnitude).utf8.map { digits[Int($0) - 48] }
    let columns = glyphs.count * 4 - 1
    let scale = max(1, min(width * 7 / 10 / columns, height / 10))
    let (left, top) = ((width - columns * scale) / 2, (height - 5 * scale) / 2)
    // Each line starts with a byte that says it is not filtered.
    let blank = [UInt8](repeating: 0, count: 1 + (width + 7) / 8)
    let glyphRows = (0..<5).map { row in
      var line = blank
      for x in max(0, left)..<min(width, left + columns * scale) {
        let (glyph, column) = ((x - left) / scale).quotientAndRemainder(dividingBy: 4)
        if column < 3, glyphs[glyph] >> (14 - row * 3 - column) & 1 == 1 { line[1 + x / 8] |= 0x80 >> (x % 8) }
      }
      return line
    }
    return (0..<height).flatMap { y in (top..<top + 5 * scale).contains(y) ? glyphRows[(y - top) / scale] : blank }
  }

  private static func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
    let body = Array(name.utf8) + data
    let crc = body.reduce(UInt32.max) { [crcTable] in $0 >> 8 ^ crcTable[Int(UInt8(truncatingIfNeeded: $0) ^ $1)] }
    return bigEndian(UInt32(data.count)) + body + bigEndian(~crc)
  }

  private static func bigEndian(_ value: UInt32) -> [UInt8] { withUnsafeBytes(of: value.bigEndian, Array.init) }
}
