import CZlib
import PagerFormats

/// Unpacks what HTTP calls gzip and deflate.
package enum Inflation {
  /// Stops soon after `limit` bytes. Nil when the data is damaged or cut short.
  package static func unpack(_ packed: [UInt8], limit: Int) -> [UInt8]? {
    // Some servers send deflate without the zlib header that it should have.
    let hasHeader = packed.first == 0x1F || packed.first.map { $0 & 0x0F } == 8
    var stream = z_stream()
    return withUnsafeMutablePointer(to: &stream) { stream in
      guard inflateInit2_(stream, hasHeader ? 15 + 32 : -15, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK
      else { return nil }
      defer { inflateEnd(stream) }
      return packed.withUnsafeBufferPointer { packed in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: packed.baseAddress)
        stream.pointee.avail_in = uInt(clamping: packed.count)
        var (bytes, status) = ([UInt8](), Z_OK)
        while status == Z_OK, bytes.count <= limit {
          bytes += [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, count in
            stream.pointee.next_out = buffer.baseAddress
            stream.pointee.avail_out = 1 << 16
            status = inflate(stream, Z_NO_FLUSH)
            count = 1 << 16 - Int(stream.pointee.avail_out)
          }
        }
        return status == Z_OK || status == Z_STREAM_END ? bytes : nil
      }
    }
  }
}
