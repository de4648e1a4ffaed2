import PagerFormats

/// The address of a picture, which holds all that is needed to draw it: `/_images/640x480/5a8fc2/21.png`.
package struct ImagePath: Equatable, Sendable {
  package static let prefix: String = "/_images/"

  let width: Int
  let height: Int
  let color: UInt32
  let number: Int

  package init(_ path: String) throws {
    let parts = path.pieces(separator: "/")
    let size = parts.count == 4 ? parts[1].pieces(separator: "x", keepingEmpty: true).map(\.wholeNumber) : []
    guard size.count == 2, let width = size[0], let height = size[1], width > 0, height > 0,
      parts[2].utf8.count == 6, let color = UInt32(parts[2], radix: 16), parts[3].hasSuffix(".png"),
      let number = String(parts[3].dropLast(4)).wholeNumber
    else { throw APIError(.notFound, "an image's path is \(Self.prefix)WIDTHxHEIGHT/RRGGBB/NUMBER.png") }
    guard max(width, height) <= Limits.imageSide else {
      throw APIError(.overLimit, "an image's width and height are limited to \(Limits.imageSide) pixels")
    }
    self.width = width
    self.height = height
    self.color = color
    self.number = number
  }

  package func png(deflate: ([UInt8]) -> [UInt8]) -> [UInt8] {
    PNG.picture(of: number, width: width, height: height, color: color, deflate: deflate)
  }

  /// The part that all pictures of one size share.
  static func folder(width: Int, height: Int) -> String { "\(prefix)\(width)x\(height)/" }

  /// Writes what follows the folder.
  @inline(__always)
  static func writeFile(tint: Seeded, number: Int, to writer: inout ByteWriter) {
    // Each channel stays in the middle of its range.
    writer.append(hex: tint.bits & 0x7F7F7F + 0x404040, digits: 6)
    writer.append(ascii: "/")
    writer.append(decimal: number)
    writer.append(literal: ".png")
  }
}
