import CZlib
import PagerFormats
import PagerTransport
import Testing

struct PNGTests {
  /// The chunks by name, once their checksums have been checked.
  private func chunks(of png: [UInt8]) -> [String: [UInt8]] {
    func number(at offset: Int) -> Int { png[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) } }
    var (chunks, offset) = ([String: [UInt8]](), 8)
    while offset < png.count {
      let named = Array(png[offset + 4..<offset + 8 + number(at: offset)])
      #expect(crc32(0, named, uInt(named.count)) == number(at: offset + 4 + named.count))
      chunks[String(utf8: named.prefix(4))] = Array(named.dropFirst(4))
      offset += named.count + 8
    }
    return chunks
  }

  private func pixels(of number: Int, width: Int, height: Int) throws -> [String] {
    let chunks = chunks(
      of: PNG.picture(of: number, width: width, height: height, color: 0x336699, deflate: Sockets.deflated))
    #expect(chunks["PLTE"]?.prefix(3) == [0x33, 0x66, 0x99])
    let (packed, stride) = (try #require(chunks["IDAT"]), 1 + (width + 7) / 8)
    var lines = [UInt8](repeating: 0, count: stride * height + 1)
    var length = uLong(lines.count)
    #expect(uncompress(&lines, &length, packed, uLong(packed.count)) == Z_OK)
    #expect(length == stride * height)
    return (0..<height).map { y in
      String((0..<width).map { x in lines[y * stride + 1 + x / 8] & (0x80 >> (x % 8)) == 0 ? "." : "#" })
    }
  }

  @Test func showsTheNumber() throws {
    #expect(
      try pixels(of: 21, width: 9, height: 5) == [".###..#..", "...#.##..", ".###..#..", ".#....#..", ".###.###."])
  }

  @Test(arguments: [(1, 1), (3, 200), (200, 3)]) func aNumberTooLargeToFitIsCropped(width: Int, height: Int) throws {
    #expect(try pixels(of: .max, width: width, height: height).count == height)
  }
}
