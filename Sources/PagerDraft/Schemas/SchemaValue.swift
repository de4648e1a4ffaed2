import PagerCore
import PagerFormats

/// A generator for a schema of one plain value.
struct SchemaValue {
  private static let formats: [String: String] = [
    "date-time": "{{time 2024-01-01T00:00:00Z 1h}}", "date": "{{time_as 2024-01-01 24h}}",
    "time": "{{int 10 23}}:{{int 10 59}}:00Z",
    "duration": "PT{{int 1 59}}M", "uuid": "{{uuid}}", "uuid4": "{{uuid}}", "guid": "{{uuid}}", "email": "{{email}}",
    "uri": "https://example.com/items/{{n}}", "url": "https://example.com/items/{{n}}",
    "uri-reference": "/items/{{n}}",
    "hostname": "host{{n}}.example.com", "ipv4": "192.0.2.{{int 1 254}}", "ipv6": "2001:db8::{{int 1 9999}}",
    "byte": "bW9jaw==",
    "int64": "{{int 1 1000:string}}", "uint64": "{{int 1 1000:string}}",
    "google-datetime": "{{time 2024-01-01T00:00:00Z 1h}}",
  ]

  private let schema: Schemas.Plain
  private let path: [String]

  init(_ schema: Schemas.Plain, at path: [String]) {
    self.schema = schema
    self.path = path
  }

  private var format: String { schema.keys["format"]?.string ?? "" }
  private var example: JSON? { schema.example }

  var canBeID: Bool {
    ["integer", "number"].contains(schema.type)
      || (schema.type == "string" && !["date-time", "date", "time", "byte"].contains(format))
  }

  var id: Outline {
    guard schema.type == "string" else {
      let least = bound("minimum") ?? 0
      return Outline(
        .string(
          least > 1
            ? "{{n_from \(Int(least) + 1)}}"
            : example?.int.map { IDGuess.template(like: [.int($0)], shown: \.self) } ?? "{{n}}"))
    }
    if let template = Self.formats[format], ["{{uuid}}", "{{email}}", "{{n}}"].contains(where: template.includes) {
      return Outline(.string(template))
    }
    let width = min(max(schema.keys["minLength"]?.int ?? 0, 0), 40)
    let longest = min(schema.keys["maxLength"]?.int ?? 12, 12)
    let sample = schema.keys["pattern"]?.string.flatMap {
      PatternSample.text(matching: $0, atLeast: max(width, longest), preferring: "0aA")
    }
    // Where the pattern ends in digits, they count.
    if let sample, case let digits = min(sample.reversed().prefix { $0 == "0" }.count, 40), digits >= 6 {
      return Outline(.string(TemplateText.literal(String(sample.dropLast(digits))) + "{{n \(digits)}}"))
    }
    let template =
      example?.string.map { IDGuess.template(like: [.string($0)], shown: \.self) }
      ?? (width > 1 ? "{{n \(width)}}" : "{{n:string}}")
    return Outline(
      .string(template), doubt: schema.keys["pattern"] == nil ? nil : "that this fits the schema's pattern")
  }

  /// So many values that differ, for an array of unique items.
  func distinct(_ count: Int) -> [Outline] {
    if let values = schema.keys["enum"]?.elements { return values.prefix(count).map { Outline(StandIn.literal($0)) } }
    let first = Int(bound("minimum") ?? 0) + 1
    return (0..<count).map {
      schema.type != "string"
        ? Outline(.int(first + $0)) : outline.json == "{{word}}" ? Outline(.string("{{word}}\($0)")) : outline
    }
  }

  var outline: Outline {
    if let value = schema.keys["const"] { return Outline(StandIn.literal(value)) }
    if let values = schema.keys["enum"]?.elements {
      return Outline(
        ValueGuess.pick(
          values + (schema.hasNullVariant ? [.null] : [])))
    }
    let template: String
    var doubt: String?
    switch schema.type {
    case "boolean": template = "{{bool}}"
    case "integer", "number": template = number
    case "string": (template, doubt) = text
    case "null": return Outline(.null)
    default: return example.map { ValueGuess.outline(like: $0, at: path) } ?? Outline("{{word}}")
    }
    return Outline(.string(schema.isNullable ? ValueGuess.nullable(template, share: "0.2") : template), doubt: doubt)
  }

  private func bound(_ key: String) -> Double? {
    guard case .number(let text) = schema.keys[key] else { return nil }
    return Double(text).map { min(max($0, -1e12), 1e12) }
  }

  private var number: String {
    let isWhole = schema.type == "integer"
    let remark = Words(remark: schema.keys)
    let isNamedStamp = Words(path.last ?? "").all.dropFirst().last == "at" || remark.has("epoch", "unix")
    if format == "unix-time" || isWhole && isNamedStamp && example == nil && bound("maximum") == nil {
      return "{{time_as \(StandIn.epoch(describedAs: remark)) 1h}}"
    }
    let step = isWhole ? 1 : 0.01
    let least =
      bound("exclusiveMinimum").map { $0 + step }
      ?? bound("minimum").map { $0 + (schema.keys["exclusiveMinimum"] == true ? step : 0) }
    let most =
      bound("exclusiveMaximum").map { $0 - step }
      ?? bound("maximum").map { $0 - (schema.keys["exclusiveMaximum"] == true ? step : 0) }
    if least == nil, most == nil, schema.keys["multipleOf"] == nil, let example, example.string == nil,
      example.scalarText != nil, (example.int != nil) == isWhole
    {
      return ValueGuess.outline(like: example, at: path).json.string ?? "{{int 1 1000}}"
    }
    // Limits that only name a type's range say nothing of usual values.
    let low = max(least ?? -.infinity, min(1, (most ?? 2000) - 1000))
    let high = max(low, min(most ?? .infinity, max(low, 0) + 1000))
    if let unit = bound("multipleOf"), unit >= 0.001 {
      let multiple = (max(low, min(high, unit)) / unit).rounded(.up) * unit
      return "{{pick \(multiple == multiple.rounded() ? String(Int(multiple)) : String(multiple))}}"
    }
    let ends = [(low / step - 1e-6).rounded(.up), (high / step + 1e-6).rounded(.down)].sorted().map { end in
      ByteWriter.text { $0.append(decimal: Int(end), places: isWhole ? 0 : 2) }
    }
    return isWhole ? "{{int \(ends[0]) \(ends[1])}}" : "{{number \(ends[0]) \(ends[1]) 2}}"
  }

  private var text: (template: String, doubt: String?) {
    let pattern = schema.keys["pattern"]?.string
    if format == "decimal"
      || pattern.map({ $0.includes("\\d") && $0.includes("\\.") && !$0.includes("a-") }) == true && example == nil
    {
      // A pattern may allow no digit but 0 before the point, or none after it.
      if pattern?.includes("0?(?:\\.") == true { return ("{{number 0 0.9 1:string}}", nil) }
      return (pattern?.includes("\\.\\d{0,0}") == true ? "{{int 1 9:string}}" : "{{number 1 9 1:string}}", nil)
    }
    if let template = Self.formats[format] {
      let spelled = example?.string.flatMap {
        Timestamp.parse($0) != nil && $0.hasSuffix("Z") && format == "date-time" ? $0 : nil
      }
      return (spelled.flatMap { ValueGuess.outline(like: .string($0), at: path).json.string } ?? template, nil)
    }
    let least = min(max(schema.keys["minLength"]?.int ?? 0, 0), 1000)
    let most = max(schema.keys["maxLength"]?.int ?? .max, least)
    if let given = (example ?? schema.keys["default"])?.string, !given.includes("://"),
      pattern != nil || least > 2 || most < 80
    {
      return (TemplateText.literal(given), nil)
    }
    if let pattern {
      // Django's slugs and the like.
      let takesWords =
        pattern.hasPrefix("^[") && pattern.hasSuffix("]+$") && pattern.includes("a-z")
        && pattern.utf8.count { $0 == "[" } == 1 && !pattern.includes("[^")
      if takesWords, least <= 3, most >= 12 { return (pattern.includes("0-9") ? "item{{n}}" : "item", nil) }
      let sample = PatternSample.text(matching: pattern, atLeast: least)
      return sample.map { (TemplateText.literal($0), nil) } ?? ("{{word}}", "this may not fit the schema's pattern")
    }
    if least > 3 || most < 12 {
      return (String(String(repeating: "text", count: least / 4 + 1).prefix(min(most, max(least, 4)))), nil)
    }
    if let example, example.string != nil, let template = ValueGuess.outline(like: example, at: path).json.string {
      return (template, nil)
    }
    let words = Words(path.last ?? "")
    if words.meets(Lexicon.links), most >= 80 { return ("https://example.com/items/{{n}}", nil) }
    if ["price", "amount", "total", "balance", "cost"].contains(words.last) {
      return ("{{number 1 99 2:string}}", nil)
    }
    let hasSpaces =
      words.has("name", "title", "description", "text", "body", "summary", "message")
      && !words.has("user", "file", "host")
    return (most < 80 ? "{{word}}" : ValueGuess.generator(named: path, hasSpaces: hasSpaces), nil)
  }
}
