import PagerCore
import PagerFormats

/// What an operation takes and gives.
extension Schemas {
  /// That of the first of these kinds of content, with the example beside it.
  func schema(in holder: JSON, types: [String]) -> Schemas.Plain? {
    let kinds = holder["content"].flatMap(resolved)?.members ?? []
    let offered = kinds.filter { !$0.key.includes("ndjson") && !$0.key.includes("jsonl") }
    let content = types.lazy.compactMap { type in offered.first { $0.key.includes(type) } }.first?.value ?? holder
    let named = (content["examples"]?.members ?? []).map(\.value).prefix(10)
    let examples = [content["example"]] + named.map { holder["content"] == nil ? $0 : resolved($0)?["value"] }
    // An example is often written as the text of its JSON.
    let parsed = examples.compactMap { own in own?.string.flatMap { try? JSON(parsing: Array($0.utf8)) } ?? own }
    let shown = parsed.filter { $0.scalarText == nil }.reduce(nil as JSON?) { $0?.filled(from: $1) ?? $1 }
    return content["schema"] ?? shown == nil ? nil : plain(content["schema"] ?? [:]).showing(shown)
  }

  func parameters(of operation: JSON, shared: [JSON]) -> [Parameter] {
    let declared = ((operation["parameters"]?.elements ?? []) + shared).compactMap(resolved)
    let bodies =
      declared.filter { $0["in"] == "body" } + [operation["requestBody"].flatMap(resolved)].compactMap { $0 }
    let named = declared.filter { ["query", "header", "formData", "path"].contains($0["in"]?.string) }.flatMap {
      declared -> [Parameter] in
      guard let name = declared["name"]?.string, !name.isEmpty else { return [] }
      // Its value is JSON.
      if let content = self.schema(in: declared, types: ["json"]), declared["content"] != nil, content.type == "object"
      {
        return content.properties.map { parameter("\(name).\($0.key)", plain($0.value)) }
      }
      var schema = plain(declared["schema"] ?? declared)
      for key in ["description", "deprecated", "example"] { schema.keys[key] = declared[key] ?? schema.keys[key] }
      guard schema.properties.isEmpty || declared["in"] == "path" else {
        return schema.properties.map {
          parameter(declared["style"] == "deepObject" ? "\(name)[\($0.key)]" : $0.key, plain($0.value))
        }
      }
      var own = parameter(declared["in"] == "header" ? "header:" + name : name, schema)
      own.isRequired = declared["required"] == true && declared["in"] == "query"
      let pages =
        own.isNumber && !own.words.has("id") && own.words.has("page", "offset", "limit") && own.words.isAboutPaging()
      return declared["in"] != "path" || pages ? [own] : []
    }
    let sent = bodies.compactMap { schema(in: $0, types: ["json", "*/*", "form"]) }.flatMap {
      parameters(in: $0, at: [])
    }
    return Self.explained(named + sent)
  }

  private func parameters(in schema: Schemas.Plain, at path: [String]) -> [Parameter] {
    guard schema.type == "object" else { return path.isEmpty ? [] : [parameter(path.joined(separator: "."), schema)] }
    guard path.count < 2 else { return [] }
    let properties = (schema.properties + schema.alternatives.flatMap { plain($0).properties }).uniqued {
      $0.key
    }
    let own = properties.flatMap { parameters(in: plain($0.value), at: path + [$0.key]) }
    // Deeper down are mostly the fields of what is written.
    let isAboutPaging =
      path.allSatisfy { Words($0).isAboutPaging() } || own.count { $0.isSize || $0.kind != nil } > 1
    return isAboutPaging ? own : []
  }

  private func parameter(_ name: String, _ schema: Schemas.Plain) -> Parameter {
    var keys = schema.keys
    if keys["items"] != nil { keys["items"] = element(of: schema).keys }
    // Some descriptions put 64-bit numbers in text.
    if keys["format"]?.string?.hasPrefix("int") == true { keys["type"] = "integer" }
    return Parameter(name: name, schema: keys)
  }

  /// Where no name shows the size or the position, prose may.
  private static func explained(_ parameters: [Parameter]) -> [Parameter] {
    let hasSize = parameters.contains(where: \.isSize)
    let hasPosition = parameters.contains { $0.kind != nil }
    return parameters.map { parameter in
      guard let meaning = parameter.saidMeaning, !parameter.isSize, parameter.kind == nil,
        meaning == "limit" ? !hasSize : !hasPosition
      else { return parameter }
      var parameter = parameter
      parameter.meaning = meaning
      return parameter
    }
  }
}
