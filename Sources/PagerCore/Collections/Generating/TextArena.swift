/// Owns bytes that templates point at. Plain pointers need no reference counting, which would dominate rendering.
/// Unchecked `Sendable`: it is filled while a template is compiled, and only read afterwards.
final class TextArena: @unchecked Sendable {
  typealias Piece = UnsafeBufferPointer<UInt8>
  typealias Choices = UnsafeBufferPointer<Piece>

  private var blocks: [UnsafeRawPointer] = []

  deinit { for block in blocks { block.deallocate() } }

  func choices(_ texts: [String]) -> Choices { keep(texts.map { keep($0.utf8) }) }

  func keep<Element>(_ elements: some Collection<Element>) -> UnsafeBufferPointer<Element> {
    let block = UnsafeMutablePointer<Element>.allocate(capacity: max(elements.count, 1))
    let buffer = UnsafeMutableBufferPointer(start: block, count: elements.count)
    _ = buffer.initialize(from: elements)
    blocks.append(block)
    return UnsafeBufferPointer(buffer)
  }
}

extension TextArena.Choices {
  @inline(__always)
  subscript(draw: Seeded) -> Element { self[draw.below(count)] }
}
