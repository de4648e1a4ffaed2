import PagerFormats

/// The operations and fragments of a GraphQL document. Types and directives are read past.
struct GraphQLDocument {
  typealias Argument = (name: String, variable: String?, literal: JSON?)

  enum Selection {
    case field(String, alias: String?, [Argument], [Selection])
    case spread(String)
    case inline([Selection])
  }

  struct Operation {
    var name: String?
    /// Of its variables.
    var defaults: [String: JSON] = [:]
    var selections: [Selection] = []
  }

  static var tooDeep: InputError { InputError("it is nested deeper than the limit of \(JSONScanner.maximumDepth)") }

  private(set) var operations: [Operation] = []
  private(set) var fragments: [String: [Selection]] = [:]
  private var scanner: GraphQLScanner
  private var depth: Int = 0

  init(_ text: String) throws {
    scanner = GraphQLScanner(text)
    repeat { try readDefinition() } while scanner.peek() != nil
  }

  private mutating func readDefinition() throws {
    try skipDescription()
    var operation = Operation()
    if !scanner.isAt("{") {
      let keyword = try scanner.name()
      if keyword == "fragment" {
        let name = try scanner.name()
        _ = try readVariables()
        for _ in ["on", "Type"] { _ = try scanner.name() }
        try skipDirectives()
        fragments[name] = try readSelections()
        return
      }
      guard ["query", "mutation", "subscription"].contains(keyword) else {
        throw scanner.unexpected("query, mutation, subscription or fragment")
      }
      if scanner.isAtName() { operation.name = try scanner.name() }
      operation.defaults = try readVariables()
      try skipDirectives()
    }
    operation.selections = try readSelections()
    operations.append(operation)
  }

  /// Gives their defaults.
  private mutating func readVariables() throws -> [String: JSON] {
    guard scanner.isAt("(") else { return [:] }
    let defaults = try readAll(from: "(", to: ")") { document in
      try document.skipDescription()
      try document.scanner.expect("$")
      let name = try document.scanner.name()
      try document.scanner.expect(":")
      while document.scanner.take("[") {}
      _ = try document.scanner.name()
      while document.scanner.take("]") || document.scanner.take("!") {}
      let value = try document.scanner.take("=") ? document.readValue() : JSON.null
      try document.skipDirectives()
      return (name, value)
    }
    return Dictionary(defaults.filter { $1 != .null }) { first, _ in first }
  }

  private mutating func readSelections() throws -> [Selection] {
    try readAll(from: "{", to: "}") { try $0.scanner.isAt(".") ? $0.readFragment() : $0.readField() }
  }

  private mutating func readField() throws -> Selection {
    let first = try scanner.name()
    let second = try scanner.take(":") ? scanner.name() : nil
    let arguments = try readArguments()
    try skipDirectives()
    return .field(
      second ?? first, alias: second.map { _ in first }, arguments, try scanner.isAt("{") ? readSelections() : [])
  }

  private mutating func readFragment() throws -> Selection {
    for _ in 0..<3 { try scanner.expect(".") }
    let name = try scanner.isAtName() ? scanner.name() : nil
    _ = name == "on" ? try scanner.name() : nil
    _ = try readArguments()
    try skipDirectives()
    if let name, name != "on" { return .spread(name) }
    return .inline(try readSelections())
  }

  private mutating func readArguments() throws -> [Argument] {
    var arguments: [Argument] = []
    if scanner.isAt("(") { _ = try readAll(from: "(", to: ")") { try $0.readArgument(under: "", into: &arguments) } }
    return arguments
  }

  private mutating func readArgument(under prefix: String, into arguments: inout [Argument]) throws {
    let name = try scanner.name(under: prefix)
    try scanner.expect(":")
    if scanner.isAt("{") {
      _ = try readAll(from: "{", to: "}") { try $0.readArgument(under: name + ".", into: &arguments) }
    } else {
      arguments.append(scanner.take("$") ? (name, try scanner.name(), nil) : (name, nil, try readValue()))
    }
  }

  /// An enum's value is text, and a variable inside a list is null.
  private mutating func readValue() throws -> JSON {
    if scanner.isAt("[") { return .array(try readAll(from: "[", to: "]") { try $0.readValue() }) }
    if scanner.isAt("\"") { return .string(try scanner.string()) }
    if scanner.isAt("{") {
      return .object(
        try readAll(from: "{", to: "}") { document in
          let key = try document.scanner.name()
          try document.scanner.expect(":")
          return JSON.Member(key, try document.readValue())
        })
    }
    let isVariable = scanner.take("$")
    guard isVariable || scanner.isAtName() else { return try scanner.number() }
    let word = try scanner.name()
    return isVariable || word == "null" ? .null : Bool(word).map(JSON.bool) ?? .string(word)
  }

  private mutating func skipDirectives() throws {
    while scanner.take("@") { _ = try (scanner.name(), readArguments()) }
  }

  private mutating func skipDescription() throws { if scanner.isAt("\"") { _ = try scanner.string() } }

  /// All recursion goes through here, and so is bounded.
  private mutating func readAll<Element>(
    from open: Unicode.Scalar, to close: Unicode.Scalar, _ read: (inout GraphQLDocument) throws -> Element
  ) throws -> [Element] {
    try scanner.expect(open)
    depth += 1
    defer { depth -= 1 }
    guard depth <= JSONScanner.maximumDepth else { throw Self.tooDeep }
    var elements: [Element] = []
    while !scanner.take(close) { elements.append(try read(&self)) }
    return elements
  }
}
