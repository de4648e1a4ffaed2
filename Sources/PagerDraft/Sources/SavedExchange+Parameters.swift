import PagerCore
import PagerFormats
import PagerHTTP

extension Target {
  var parameters: [Parameter] { SavedExchange(target: self, body: .null).parameters }
}

/// What a saved request asked for.
extension SavedExchange {
  /// By the names that a config has for them. One whose name is data is left out.
  var parameters: [Parameter] {
    let json = try? JSON(parsing: Array(requestBody.utf8))
    let pairs = (target?.query ?? []) + (json == nil ? URLText.pairs(in: requestBody) : [])
    let inURL = pairs.flatMap { pair in
      guard let text = pair.value, !text.isEmpty else { return [Parameter(name: pair.name)] }
      let object = text.hasPrefix("{") ? try? JSON(parsing: Array(text.utf8)) : nil
      return Self.parameters(in: object ?? .string(text), named: [pair.name])
    }
    let inHeaders = requestHeaders.filter { $0.name.equalsIgnoringCase("Range") || Words($0.name).isAboutPaging() }
      .map { Parameter(name: "header:" + $0.name, value: .string($0.value)) }
    return (inURL + (json.map { Self.parameters(in: $0, named: []) } ?? []) + inHeaders).filter {
      Names.isParameter($0.name)
    }
  }

  /// What tells a GraphQL request from the others on its route: its name, or else the way to its main field.
  var operation: String? {
    guard body["data"] ?? body["errors"] != nil else { return nil }
    let parameters = parameters
    let query = Self.query(in: parameters)
    // Whatever is asked of a connection, it is the same list.
    let steps = query?.mainPath.enumerated().prefix { $0 == 0 || !["edges", "nodes", "pageInfo"].contains($1) }
    let name =
      Self.operationName(in: parameters) ?? query?.name ?? steps?.map(\.element).joined(separator: ".")
      ?? parameters.first { $0.name == Parameters.persistedHash }?.value?.string
    return name.flatMap {
      !$0.isEmpty && $0.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "_.") } ? $0 : nil
    }
  }

  /// What a reply in JSON-RPC must have, or a client drops it: the version, and the id of its request.
  var protocolKeys: JSON {
    guard body["jsonrpc"] == "2.0", let id = body["id"] else { return [:] }
    return ["jsonrpc": "2.0", "id": id.int == nil ? "{{param id}}" : "{{param id:int}}"]
  }

  /// One for each query of a GraphQL batch.
  var unbatched: [SavedExchange] {
    guard requestBody.hasPrefix("["), let replies = body.elements,
      let requests = (try? JSON(parsing: Array(requestBody.utf8)))?.elements, requests.count == replies.count
    else { return [self] }
    let parts = zip(requests, replies).map { request, reply in
      var part = self
      (part.requestBody, part.body) = (request.text, reply)
      return part
    }
    return !parts.isEmpty && parts.allSatisfy { $0.operation != nil } ? parts : [self]
  }

  /// In GraphQL, those that the query passes to the list's own field, each known by that argument.
  func parameters(ofListAt path: [String]) -> [Parameter] {
    let sent = parameters
    guard path.first == "data", let query = Self.query(in: sent) else { return spellingOut(sent, besideListAt: path) }
    let own = query.arguments.filter { path.dropFirst().starts(with: $0.path) }
    let depth = own.map(\.path.count).max()
    return own.filter { $0.path.count == depth }.flatMap { argument -> [Parameter] in
      guard let variable = argument.variable else {
        let value = argument.literal == .null ? nil : argument.literal
        return [Parameter(name: "argument:" + argument.name, value: value, meaning: argument.name)]
      }
      let name = "variables." + variable
      let fields = sent.filter { $0.name.hasPrefix(name + ".") }
      let whole = Parameter(name: name, value: sent.first { $0.name == name }?.value, meaning: argument.name)
      return fields.isEmpty ? [whole] : fields
    }.filter { Names.isParameter($0.name) }
  }

  /// A reply may spell out what a parameter abbreviates, as `pageSize: 50` does `ps=50`.
  private func spellingOut(_ parameters: [Parameter], besideListAt path: [String]) -> [Parameter] {
    parameters.map { parameter in
      guard parameter.name.count <= 2, let number = parameter.text?.wholeNumber else { return parameter }
      let leaf = Leaf.all(in: self, apartFrom: path).first {
        $0.number == number && [.page, .size, .offset].contains($0.counterRole())
          && $0.words.all.compactMap(\.first).starts(with: parameter.name.lowercased())
      }
      return Parameter(name: parameter.name, value: parameter.value, meaning: leaf?.counterRole()?.rawValue)
    }
  }

  private static func operationName(in parameters: [Parameter]) -> String? {
    parameters.first { $0.name == "operationName" }?.value?.string.flatMap { $0.isEmpty ? nil : $0 }
  }

  private static func query(in parameters: [Parameter]) -> GraphQLQuery? {
    parameters.first { $0.name == "query" }?.value?.string.flatMap {
      GraphQLQuery($0, operationName: operationName(in: parameters))
    }
  }

  private static func parameters(in value: JSON, named path: [String]) -> [Parameter] {
    let isKey = path.last.map { Words($0).has("key") } == true
    guard let members = value.members, path.count < 4, !isKey else {
      return [Parameter(name: path.joined(separator: "."), value: value == .null ? nil : value)]
    }
    return members.flatMap { parameters(in: $0.value, named: path + [$0.key]) }
  }
}
