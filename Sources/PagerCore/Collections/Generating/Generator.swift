import PagerFormats

/// What an item is made from. Everything in it follows from these.
struct ItemSeed {
  /// Of the seed and the collection.
  let collection: Seeded
  let item: Seeded
  let number: Int
  /// Added to the number in the id field, to keep the lists of one collection apart.
  let idOffset: Int
  /// The JSON of its parent's id.
  let parent: TextArena.Piece
  /// The JSON of its own id, for a template that has `{{id}}`.
  var id: TextArena.Piece = TextArena.Piece(start: nil, count: 0)

  init(collection: Seeded, number: Int, idOffset: Int, parent: TextArena.Piece) {
    self.collection = collection
    self.parent = parent
    item = collection.with(number)
    self.number = number
    self.idOffset = idOffset
  }
}

/// A value made from an item's seed.
enum Generator: BitwiseCopyable {
  /// Milliseconds since 1970 that move by a step from item to item.
  struct Timeline: BitwiseCopyable {
    let start: Int
    let step: Int
    let ties: Int

    /// It stops at the years 1 and 9999.
    func time(of number: Int) -> Int {
      let (distance, overflow) = ((number - 1) / ties).multipliedReportingOverflow(by: step)
      let bound = Timestamp.range.count
      let moved = start + (overflow ? step.signum() * bound : min(max(distance, -bound), bound))
      return min(max(moved, Timestamp.range.lowerBound), Timestamp.range.upperBound)
    }
  }

  case number(width: Int)
  /// The item's number, plus this.
  case counter(offset: Int)
  /// `count` values from `least`, in units of the last decimal place.
  case decimal(least: Int, count: Int, places: Int)
  case bool(chance: Double)
  case pick(TextArena.Choices)
  case uuid
  case firstName, lastName, name, email, sentence, color
  case time(Timeline)
  case epoch(Timeline)
  case spelled(Timeline, TimeSpelling)
  case image(folder: TextArena.Piece)
  case parent(isValue: Bool)
  case id(isValue: Bool, isInText: Bool)
  case origin
  /// A whole field. The template that has this step keeps the other alive.
  case nullable(share: Double, Unmanaged<ItemTemplate>)

  var timeline: Timeline? {
    switch self {
    case .time(let line), .epoch(let line), .spelled(let line, _): line
    default: nil
    }
  }

  /// What gives the values that are not null.
  var withoutNulls: Generator? {
    guard case .nullable(_, let template) = self else { return self }
    return template.takeUnretainedValue().soleGenerator
  }

  var isEpoch: Bool {
    switch self {
    case .epoch: true
    case .spelled(_, let spelling): spelling.isEpoch
    default: false
    }
  }

  /// `salt` stands for the field's path. Text comes out escaped for JSON, without quotes.
  @inline(__always)
  func write(_ seed: ItemSeed, salt: UInt64, isID: Bool, origin: TextArena.Piece, to writer: inout ByteWriter) {
    let number = isID ? seed.number &+ seed.idOffset : seed.number
    switch self {
    case .number(let width): writer.append(decimal: number, width: width)
    case .counter(let offset): writer.append(decimal: number &+ offset)
    case .decimal(let least, let count, let places):
      writer.append(decimal: least &+ seed.item.with(bits: salt).below(count), places: places)
    case .bool(let chance):
      if seed.item.with(bits: salt).fraction < chance {
        writer.append(literal: "true")
      } else {
        writer.append(literal: "false")
      }
    case .pick(let choices): writer.append(choices[seed.item.with(bits: salt)])
    case .uuid: SeededUUID.write(number, key: seed.collection.with(bits: salt), to: &writer)
    case .firstName, .lastName, .name, .email: writePerson(seed, number: number, to: &writer)
    case .sentence: Self.writeSentence(seed.item.with(bits: salt), to: &writer)
    case .color:
      writer.append(ascii: "#")
      writer.append(hex: seed.item.with(bits: salt).bits, digits: 6, uppercase: true)
    case .time(let line):
      Timestamp.writeISO8601(
        line.time(of: seed.number), withMilliseconds: line.start % 1000 != 0 || line.step % 1000 != 0, to: &writer)
    case .epoch(let line): writer.append(decimal: Timestamp.seconds(line.time(of: seed.number)))
    case .image(let folder):
      writer.append(origin)
      writer.append(folder)
      ImagePath.writeFile(tint: seed.item.with(seed.idOffset), number: seed.number, to: &writer)
    case .origin: writer.append(origin)
    case .spelled, .parent, .id, .nullable: writeUncommon(seed, salt: salt, origin: origin, to: &writer)
    }
  }

  @inline(never)
  private func writeUncommon(_ seed: ItemSeed, salt: UInt64, origin: TextArena.Piece, to writer: inout ByteWriter) {
    switch self {
    case .spelled(let line, let spelling): spelling.write(line.time(of: seed.number), to: &writer)
    case .parent(let isValue):
      let isQuoted = !isValue && seed.parent.first == UInt8(ascii: "\"")
      writer.append(isQuoted ? TextArena.Piece(rebasing: seed.parent.dropFirst().dropLast()) : seed.parent)
    case .id(isValue: true, _): writer.append(seed.id)
    case .id(_, let isInText):
      let text = (try? JSON(parsing: seed.id))?.scalarText ?? ""
      writer.append(isInText ? URLText.encode(text) : JSON.escaped(text))
    case .nullable(let share, let template):
      guard seed.item.with(bits: salt).with("null").fraction >= share else { return writer.append(literal: "null") }
      template.takeUnretainedValue().write(seed, origin: origin, to: &writer)
    default: break
    }
  }

  /// The person is drawn from the item alone, not the field, so that its name and email agree.
  private func writePerson(_ seed: ItemSeed, number: Int, to writer: inout ByteWriter) {
    let (first, last, lists) = (seed.item.with(1), seed.item.with(2), WordLists.shared)
    switch self {
    case .firstName: writer.append(lists.firstNames[first])
    case .lastName: writer.append(lists.lastNames[last])
    case .name:
      writer.append(lists.firstNames[first])
      writer.append(ascii: " ")
      writer.append(lists.lastNames[last])
    default:
      writer.append(lists.emailFirstNames[first])
      writer.append(ascii: ".")
      writer.append(lists.emailLastNames[last])
      writer.append(decimal: number)
      writer.append(literal: "@example.com")
    }
  }

  private static func writeSentence(_ draw: Seeded, to writer: inout ByteWriter) {
    let words = WordLists.shared.words
    for index in 0..<4 + draw.below(5) {
      let word = words[draw.with(index)]
      if index > 0 { writer.append(ascii: " ") }
      // Every word starts with a small ASCII letter.
      writer.append(index == 0 ? word[0] &- 32 : word[0])
      writer.append(UnsafeBufferPointer(rebasing: word.dropFirst()))
    }
    writer.append(ascii: ".")
  }
}
