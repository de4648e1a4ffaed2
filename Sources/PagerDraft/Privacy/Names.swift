import PagerFormats

/// Tells what a programmer chose, such as a field's name or an enum's case, from data, by its spelling.
enum Names {
  /// Such as `in_progress`, `@odata.nextLink`, `drive#file` and `sha256`.
  static func isName(_ text: String) -> Bool {
    let bare = text.drop { "@$#_.".contains($0) }.split(separator: "@odata.").joined(separator: ".")
    let numbers = bare.split { !$0.isNumber }
    return text.utf8.count <= 64 && bare.first?.isLetter == true && !bare.includes("//")
      && bare.allSatisfy { $0.isLetter || $0.isNumber || "_-.:/#+".contains($0) }
      && numbers.count <= 2 && numbers.joined().count <= 3
  }

  /// Such as `page[size]`, `variables.after` and `ids[0]`.
  static func isParameter(_ name: String) -> Bool {
    let steps = name.split { ".[]".contains($0) }.map(String.init)
    return steps.contains(where: isName) && steps.allSatisfy { isName($0) || $0.count <= 2 && $0.wholeNumber != nil }
  }
}
