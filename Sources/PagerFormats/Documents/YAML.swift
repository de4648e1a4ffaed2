/// A way to read YAML. It takes a C library, which not every product has.
package struct YAML: Sendable {
  /// `isForeign` text is another program's, and may have tags of its own.
  package typealias Reader = @Sendable (_ text: [UInt8], _ file: String, _ isForeign: Bool) throws -> Node

  package let read: Reader

  package init(read: @escaping Reader) { self.read = read }

  /// For a product that reads JSON alone.
  package static let absent: YAML = YAML { text, file, _ in
    guard text.first(where: { !$0.isSpace }) != UInt8(ascii: "{") else { return try Node(json: text, file: file) }
    throw InputError(
      "MockPagerInProcess reads JSON, not YAML; convert the file with: mockpager convert FILE.yaml > FILE.json",
      at: Place(file))
  }
}
