import PagerFormats
import PagerSystem

extension Generator {
  private static let usages: KeyValuePairs<String, String> = [
    "n": "[WIDTH]", "n_from": "START", "int": "MIN MAX", "number": "MIN MAX DECIMALS", "bool": "[CHANCE]",
    "pick": "A B …", "uuid": "",
    "first_name": "", "last_name": "", "name": "", "email": "", "company": "", "word": "", "sentence": "", "color": "",
    "time": "START STEP [TIES]", "epoch": "START STEP [TIES]", "time_as": "START STEP [TIES]", "image": "WIDTH HEIGHT",
    "parent": "", "id": "", "origin": "", "nullable": "SHARE GENERATOR …",
  ]

  /// The generator, and whether it writes a whole JSON value rather than the inside of a string.
  /// `isAlone` says that the call is the whole of its field, and so may choose its type.
  static func read(_ call: TemplateText.Call, isAlone: Bool, arena: TextArena, now: Nanoseconds) throws
    -> (Generator, isValue: Bool)
  {
    guard let usage = usages.first(where: { $0.key == call.name })?.value else {
      throw InputError(Wording.unknown("generator", call.name, among: usages.map(\.key)))
    }
    var arguments = Arguments(call: call, usage: usage, now: now)
    // `now` has no spelling, so a time before it gives one.
    let hasModel = call.name == "time_as" && call.arguments.count > 2 && call.arguments[1].text.hasPrefix("now")
    if hasModel { arguments.call.arguments.removeFirst() }
    try arguments.checkCount()
    guard !call.isOptional, !call.isRelative, call.cast != .int else {
      throw arguments.mistake("a generator takes :string and no other mark")
    }
    let isTyped = isAlone && call.cast == nil
    switch call.name {
    case "n":
      return call.arguments.isEmpty
        ? (.number(width: 1), isTyped) : (.number(width: try arguments.integer(0, in: 1...40)), false)
    case "n_from": return (.counter(offset: try arguments.integer(0, in: 0...1 << 62) - 1), isTyped)
    case "int":
      let range = -(1 << 62 - 1)...(1 << 62 - 1)
      return (
        try arguments.decimal(arguments.integer(0, in: range), arguments.integer(1, in: range), places: 0), isTyped
      )
    case "number":
      let places = try arguments.integer(2, in: 0...9)
      let (least, most) = (try arguments.units(0, places: places, .up), try arguments.units(1, places: places, .down))
      return (try arguments.decimal(least, most, places: places), isTyped)
    case "bool":
      guard let chance = call.arguments.first.map({ Double($0.text) }) ?? 0.5, (0...1).contains(chance) else {
        throw arguments.mistake("CHANCE must be from 0 to 1")
      }
      return (.bool(chance: chance), isTyped)
    case "pick":
      return (.pick(arena.choices(call.arguments.map { isTyped ? $0.json.text : JSON.escaped($0.text) })), isTyped)
    case "parent": return (.parent(isValue: isTyped), isTyped)
    case "id": return (.id(isValue: isTyped, isInText: !isAlone), isTyped)
    case "origin": return (.origin, false)
    case "time_as":
      guard let spelling = TimeSpelling(of: call.arguments[0].text) else {
        throw call.arguments[0].text.hasPrefix("now")
          ? InputError("time_as needs a time to copy the spelling of; write {{time_as 2024-01-01 now-30d 1d}}")
          : arguments.mistake("START must be a time in ISO 8601 or RFC 2822, or an epoch number")
      }
      let isNumber = spelling.isEpoch && !call.arguments[0].isQuoted
      return (.spelled(try arguments.timeline(spelled: spelling), spelling), isTyped && isNumber)
    case "time": return (.time(try arguments.timeline()), false)
    case "epoch": return (.epoch(try arguments.timeline()), isTyped)
    case "image":
      let sides = 1...Limits.imageSide
      let folder = try ImagePath.folder(width: arguments.integer(0, in: sides), height: arguments.integer(1, in: sides))
      return (.image(folder: arena.keep(Array(folder.utf8))), false)
    case "company": return (.pick(WordLists.shared.companies), false)
    case "word": return (.pick(WordLists.shared.words), false)
    default:
      let plain: [String: Generator] = [
        "uuid": .uuid, "first_name": .firstName, "last_name": .lastName, "name": .name, "email": .email,
        "color": .color,
      ]
      return (plain[call.name] ?? .sentence, false)
    }
  }

  /// Takes `{{nullable 0.2 int 1 5}}` apart. Nil for any other call.
  static func readNullable(_ call: TemplateText.Call) throws -> (share: Double, inner: TemplateText.Call)? {
    guard call.name == "nullable" else { return nil }
    guard call.arguments.count >= 2, let share = Double(call.arguments[0].text), (0...1).contains(share),
      call.arguments[1].text != call.name
    else { throw InputError("nullable needs a SHARE from 0 to 1 and another generator; write {{nullable 0.2 name}}") }
    var inner = call
    inner.name = call.arguments[1].text
    inner.arguments.removeFirst(2)
    return (share, inner)
  }

  private struct Arguments {
    var call: TemplateText.Call
    let usage: String
    let now: Nanoseconds

    func mistake(_ message: String) -> InputError {
      InputError("\(message); write {{\("\(call.name) \(usage)".trimmed)}}")
    }

    func checkCount() throws {
      let words = usage.pieces(separator: " ")
      let allowed = call.name == "pick" ? 1...Int.max : words.count { !$0.hasPrefix("[") }...words.count
      guard allowed.contains(call.arguments.count) else {
        throw mistake("\(call.name) cannot take \(Wording.count(call.arguments.count, "argument"))")
      }
    }

    func integer(_ index: Int, in range: ClosedRange<Int>) throws -> Int {
      guard let value = Int(call.arguments[index].text), range.contains(value) else {
        throw mistake(
          "\(Wording.quoted(call.arguments[index].text)) is not a whole number from \(range.lowerBound) to \(range.upperBound)"
        )
      }
      return value
    }

    /// A bound in units of the last decimal place, rounded into the range.
    func units(_ index: Int, places: Int, _ rule: FloatingPointRoundingRule) throws -> Int {
      let text = call.arguments[index].text
      // Shifting the text keeps 0.1 exact.
      guard let scaled = Double("\(text)e\(places)"), abs(scaled) < 1e15 else {
        throw mistake("\(Wording.quoted(text)) is not a plain number of at most 15 digits")
      }
      return Int(scaled.rounded(rule))
    }

    func decimal(_ least: Int, _ most: Int, places: Int) throws -> Generator {
      guard least <= most else { throw mistake("no value lies between MIN and MAX") }
      return .decimal(least: least, count: most - least + 1, places: places)
    }

    func timeline(spelled spelling: TimeSpelling? = nil) throws -> Timeline {
      let (start, step) = (call.arguments[0].text, call.arguments[1].text)
      let seconds = Int(start).flatMap { (0...Timestamp.range.upperBound / 1000).contains($0) ? $0 * 1000 : nil }
      guard let time = try spelling?.time(of: start) ?? Timestamp.parse(start) ?? seconds ?? fromNow(start) else {
        throw mistake("\(Wording.quoted(start)) is not a time such as 2024-01-01T00:00:00Z or now-30d")
      }
      let length = try milliseconds(step)
      let ties = call.arguments.count > 2 ? try integer(2, in: 1...Limits.items) : 1
      return Timeline(start: time, step: length, ties: ties)
    }

    /// Reads `now`, `now-30d` or `now+1h`, from the start of the current second.
    private func fromNow(_ text: String) throws -> Int? {
      let second = now / .second * 1000
      if text.hasPrefix("now-") { return try second + milliseconds(String(text.dropFirst(3))) }
      if text.hasPrefix("now+") { return try second + DurationText.parse(String(text.dropFirst(4))) / .millisecond }
      return text == "now" ? second : nil
    }

    private func milliseconds(_ text: String) throws -> Int {
      let isBackward = text.hasPrefix("-")
      return try DurationText.parse(isBackward ? String(text.dropFirst()) : text) / .millisecond * (isBackward ? -1 : 1)
    }
  }
}

extension TemplateText.Call.Argument {
  /// Numbers, booleans and null keep their type unless they are quoted.
  fileprivate var json: JSON {
    if isQuoted { return .string(text) }
    if JSON.isNumber(text) { return .number(text) }
    return text == "null" ? .null : Bool(text).map(JSON.bool) ?? .string(text)
  }
}
