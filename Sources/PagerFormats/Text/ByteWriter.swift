import PagerSystem

/// A growing byte buffer without `Array`'s uniqueness checks. Every page is appended into one of these.
@usableFromInline
package struct ByteWriter: ~Copyable {
  @inlinable package static var blockSize: Int { 32 }

  @usableFromInline var start: UnsafeMutablePointer<UInt8>
  @usableFromInline var capacity: Int
  @usableFromInline package var count: Int = 0

  package init(capacity: Int = 256) {
    self.capacity = capacity
    start = .allocate(capacity: capacity)
  }

  deinit { start.deallocate() }

  /// Valid until the next append.
  @inlinable package var buffer: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: start, count: count) }
  package var bytes: [UInt8] { Array(buffer) }
  package var text: String { String(decoding: buffer, as: UTF8.self) }

  @inlinable @inline(__always)
  mutating func claim(_ length: Int) -> UnsafeMutablePointer<UInt8> {
    if count &+ length > capacity { grow(by: length) }
    defer { count &+= length }
    return start + count
  }

  @usableFromInline
  mutating func grow(by length: Int) {
    capacity = max(capacity * 2, count + length)
    let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
    larger.update(from: start, count: count)
    start.deallocate()
    start = larger
  }

  @inlinable @inline(__always)
  package mutating func append(_ byte: UInt8) { claim(1).pointee = byte }

  @inlinable @inline(__always)
  package mutating func append(ascii character: Unicode.Scalar) { append(UInt8(truncatingIfNeeded: character.value)) }

  @inlinable @inline(__always)
  package mutating func append(_ bytes: UnsafeBufferPointer<UInt8>) {
    if let source = bytes.baseAddress { claim(bytes.count).initialize(from: source, count: bytes.count) }
  }

  @inlinable
  package mutating func append(_ bytes: [UInt8]) { bytes.withUnsafeBufferPointer { append($0) } }

  @inlinable
  package mutating func append(_ text: String) {
    var text = text
    text.withUTF8 { append($0) }
  }

  /// For fixed text on the hot path, where making a `String` would cost more than the copy.
  @inlinable @inline(__always)
  package mutating func append(literal text: StaticString) {
    claim(text.utf8CodeUnitCount).initialize(from: text.utf8Start, count: text.utf8CodeUnitCount)
  }

  /// Copies in whole blocks, which for short text is faster than a call to `memcpy`.
  /// The memory must be readable for `blockSize` bytes past the end.
  @inlinable @inline(__always)
  package mutating func append(padded bytes: UnsafeBufferPointer<UInt8>) {
    let (source, target) = (
      UnsafeRawPointer(bytes.baseAddress), UnsafeMutableRawPointer(claim(bytes.count &+ Self.blockSize))
    )
    var offset = 0
    repeat {
      target.advanced(by: offset).copyMemory(from: source.unsafelyUnwrapped + offset, byteCount: Self.blockSize)
      offset &+= Self.blockSize
    } while offset < bytes.count
    count &-= Self.blockSize
  }

  /// Appends a number, padded with zeros to `width` digits.
  @inlinable @inline(__always)
  package mutating func append(decimal number: Int, width: Int = 1) {
    if number < 0 { append(ascii: "-") }
    if number.magnitude < 100_000_000, width <= 8 { return append(upToEightDigits: number.magnitude, width: width) }
    append(long: number.magnitude, width: width)
  }

  /// Appends `units` of the last decimal place: 1250 with 2 places is `12.50`.
  @inlinable @inline(__always)
  package mutating func append(decimal units: Int, places: Int) {
    guard places > 0 else { return append(decimal: units) }
    guard units >= 0, units < 10_000_000, places < 7 else { return append(longDecimal: units, places: places) }
    let (text, length) = Self.digits(of: UInt(truncatingIfNeeded: units), width: places &+ 1)
    let point = 8 &* (length &- places)
    let whole = text & (1 &<< point &- 1)
    append(word: whole | 0x2E &<< point | (text ^ whole) &<< 8, length: length &+ 1)
  }

  @usableFromInline
  mutating func append(longDecimal units: Int, places: Int) {
    append(decimal: units, width: places + 1)
    let point = claim(1) - places
    (point + 1).moveInitialize(from: point, count: places)
    point.initialize(to: UInt8(ascii: "."))
  }

  @usableFromInline
  mutating func append(long number: UInt, width: Int) {
    guard width <= 24 else {
      claim(width - 24).initialize(repeating: 0x30, count: width - 24)
      return append(long: number, width: 24)
    }
    let (high, low) = number.quotientAndRemainder(dividingBy: 100_000_000)
    if high < 10, width <= 9 {
      append(UInt8(truncatingIfNeeded: high) | 0x30)
    } else if high < 100_000_000, width <= 16 {
      append(upToEightDigits: high, width: width &- 8)
    } else {
      append(long: high, width: width &- 8)
    }
    append(upToEightDigits: low, width: 8)
  }

  @inlinable @inline(__always)
  mutating func append(upToEightDigits number: UInt, width: Int) {
    let (text, length) = Self.digits(of: number, width: width)
    append(word: text, length: length)
  }

  @inlinable @inline(__always)
  mutating func append(word: UInt64, length: Int) {
    UnsafeMutableRawPointer(claim(8)).storeBytes(of: word.littleEndian, as: UInt64.self)
    count &-= 8 &- length
  }

  /// Divides in all lanes of one word at once: into halves, then pairs, then digits, the first in the lowest byte.
  @inlinable @inline(__always)
  static func digits(of number: UInt, width: Int) -> (text: UInt64, length: Int) {
    let (high, low) = UInt32(truncatingIfNeeded: number).quotientAndRemainder(dividingBy: 10_000)
    let halves = UInt64(high) | UInt64(low) &<< 32
    let hundreds = (halves &* 10_486) &>> 20 & 0x7F_0000_007F
    let pairs = hundreds | (halves &- hundreds &* 100) &<< 16
    let tens = (pairs &* 103) &>> 10 & 0x000F_000F_000F_000F
    let digits = tens | (pairs &- tens &* 10) &<< 8
    let unwanted = min(digits.trailingZeroBitCount / 8, 8 &- max(width, 1))
    return ((digits | 0x3030_3030_3030_3030) &>> (8 &* unwanted), 8 &- unwanted)
  }

  /// Appends the lowest `digits` hexadecimal digits, at most 16.
  @inlinable @inline(__always)
  package mutating func append(hex number: UInt64, digits: Int, uppercase: Bool = false) {
    if digits > 8 { append(upToEightHexDigits: number &>> 32, digits: digits &- 8, uppercase: uppercase) }
    append(upToEightHexDigits: number, digits: min(digits, 8), uppercase: uppercase)
  }

  /// Spreads the digits over the bytes of one word, and makes characters of them all at once.
  @inlinable @inline(__always)
  mutating func append(upToEightHexDigits number: UInt64, digits: Int, uppercase: Bool) {
    var lanes = number & 0xFFFF_FFFF
    lanes = (lanes | lanes &<< 16) & 0x0000_FFFF_0000_FFFF
    lanes = (lanes | lanes &<< 8) & 0x00FF_00FF_00FF_00FF
    lanes = (lanes | lanes &<< 4) & 0x0F0F_0F0F_0F0F_0F0F
    let isLetter = (lanes &+ 0x0606_0606_0606_0606) &>> 4 & 0x0101_0101_0101_0101
    let text = lanes &+ 0x3030_3030_3030_3030 &+ isLetter &* (uppercase ? 7 : 39)
    append(word: text.byteSwapped &>> (8 &* (8 &- digits)), length: digits)
  }

  package static func text(_ write: (inout ByteWriter) -> Void) -> String {
    var writer = ByteWriter(capacity: 64)
    write(&writer)
    return writer.text
  }
}
