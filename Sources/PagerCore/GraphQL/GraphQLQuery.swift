import PagerFormats

/// What one operation of a GraphQL document asks for, as far as can be told with no schema.
package struct GraphQLQuery: Sendable {
  /// `path` is the field's, in the reply's `data`. The fields of an input object are flattened: `page.after`.
  /// Beside a variable, `literal` is its default.
  package typealias Argument = (path: [String], name: String, variable: String?, literal: JSON?)

  /// The `operationName` that was given, or else the operation's own.
  package let name: String?
  /// At the top level, other than `__typename`.
  package let firstField: (name: String, alias: String?)?
  /// The path in `data` of the first of the deepest fields under that one. It tells apart queries that start alike.
  package let mainPath: [String]
  /// In the order of the document, with each fragment where it is spread.
  package let arguments: [Argument]

  /// Nil for text that is no query or is over a limit, and for several operations of which the name picks none.
  package init?(_ document: String, operationName: String?) {
    try? self.init(reading: document, operationName: operationName)
  }

  init(reading text: String, operationName: String?) throws {
    let document = try GraphQLDocument(text)
    let given = operationName?.isEmpty == false ? operationName : nil
    let operations = document.operations
    guard let operation = operations.first(where: { operations.count == 1 || (given != nil && $0.name == given) })
    else { throw InputError("operationName must name one of its \(Wording.count(operations.count, "operation"))") }
    var (first, found) = ((name: String, alias: String?)?.none, [Argument]())
    var (deepest, allowance) = ([String](), Limits.queryParts)
    func visit(_ selections: [GraphQLDocument.Selection], at path: [String], depth: Int) throws {
      guard depth <= JSONScanner.maximumDepth else { throw GraphQLDocument.tooDeep }
      for selection in selections {
        allowance -= 1
        switch selection {
        case .field(let name, let alias, let arguments, let inner):
          if first == nil, name != "__typename" { first = (name, alias) }
          let path = path + [alias ?? name]
          if path[0] == first?.alias ?? first?.name, path.count > deepest.count, name != "__typename" { deepest = path }
          allowance -= arguments.count
          found += arguments.map { argument in
            (
              path, argument.name, argument.variable,
              argument.literal ?? argument.variable.flatMap { operation.defaults[$0] }
            )
          }
          try visit(inner, at: path, depth: depth + 1)
        case .spread(let name): try visit(document.fragments[name] ?? [], at: path, depth: depth + 1)
        case .inline(let inner): try visit(inner, at: path, depth: depth + 1)
        }
        guard allowance >= 0 else {
          throw InputError("it is over the limit of \(Wording.grouped(Limits.queryParts)) fields and arguments")
        }
      }
    }
    try visit(operation.selections, at: [], depth: 0)
    (name, firstField, mainPath, arguments) = (given ?? operation.name, first, deepest, found)
  }

  /// That of the first argument with this name. Dots in the name also reach into a variable.
  func value(ofArgument name: String, variable: (String) -> JSON?) -> JSON? {
    guard let argument = arguments.first(where: { $0.name == name || name.hasPrefix($0.name + ".") }) else {
      return nil
    }
    let steps = String(name.dropFirst(argument.name.count)).pieces(separator: ".")
    return steps.reduce(argument.variable.flatMap(variable) ?? argument.literal) { $0?[step: $1] }
  }
}
