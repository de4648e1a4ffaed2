import PagerSystem

/// A growing byte buffer without `Array`'s uniqueness checks. Every page is appended into one of these.
@usableFromInline
package struct ByteWriter: ~Copyable {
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

  /// Appends a number, padded with zeros to `width` digits.
  @inlinable @inline(__always)
  package mutating func append(decimal number: Int, width: Int = 1) {
    if number < 0 { append(ascii: "-") }
    var (length, rest) = (1, number.magnitude)
    while rest >= 10 { (length, rest) = (length + 1, rest / 10) }
    length = max(length, width)
    let digits = claim(length)
    rest = number.magnitude
    for place in (0..<length).reversed() {
      digits[place] = UInt8(ascii: "0") + UInt8(rest % 10)
      rest /= 10
    }
  }

  /// Appends `units` of the last decimal place: 1250 with 2 places is `12.50`.
  @inlinable
  package mutating func append(decimal units: Int, places: Int) {
    guard places > 0 else { return append(decimal: units) }
    append(decimal: units, width: places + 1)
    let point = claim(1) - places
    (point + 1).moveInitialize(from: point, count: places)
    point.initialize(to: UInt8(ascii: "."))
  }

  /// Appends the lowest `digits` hexadecimal digits, at most 16.
  @inlinable @inline(__always)
  package mutating func append(hex number: UInt64, digits: Int, uppercase: Bool = false) {
    let alphabet: StaticString = uppercase ? "0123456789ABCDEF" : "0123456789abcdef"
    let text = claim(digits)
    var rest = number
    for place in (0..<digits).reversed() {
      text[place] = alphabet.utf8Start[Int(rest & 0xF)]
      rest >>= 4
    }
  }

  package static func text(_ write: (inout ByteWriter) -> Void) -> String {
    var writer = ByteWriter(capacity: 64)
    write(&writer)
    return writer.text
  }
}
