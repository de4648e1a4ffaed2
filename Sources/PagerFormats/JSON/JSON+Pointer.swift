extension JSON {
  /// A member by its key, or an element by its index.
  package subscript(step step: String) -> JSON? {
    guard let elements else { return self[step] }
    return step.wholeNumber.flatMap { $0 < elements.count ? elements[$0] : nil }
  }

  /// The key that one segment of a JSON Pointer stands for.
  package static func unescapingPointer(_ segment: String) -> String {
    segment.pieces(separator: "~", keepingEmpty: true).enumerated().map { index, piece in
      index == 0
        ? piece : piece.hasPrefix("1") ? "/" + piece.dropFirst() : "~" + piece.dropFirst(piece.hasPrefix("0") ? 1 : 0)
    }.joined()
  }
}
