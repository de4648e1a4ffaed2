import PagerFormats
import PagerSystem

/// Reads the entries of `collections`.
struct CollectionReader {
  let now: Nanoseconds
  let yaml: YAML
  let onRead: (String) -> Void

  /// In the order that they are written, though a parent is read before its children.
  func read(_ entries: [Node.Entry], after earlier: [Dataset]) throws -> [Dataset] {
    var done: [String: Dataset] = [:]
    func dataset(_ entry: Node.Entry, descendants: [String]) throws -> Dataset {
      if let known = done[entry.key] { return known }
      let parent = try entry.value["parent"].map { node in
        let name = try node.choice("collection", among: entries.map(\.key) + earlier.map(\.name))
        let line = descendants + [entry.key]
        guard !line.contains(name) else {
          let circle = (line.drop { $0 != name } + [name]).map(Wording.printable).joined(separator: " → ")
          throw node.mistake("a collection cannot be its own ancestor: \(circle)")
        }
        guard line.count < Limits.generations else {
          throw node.mistake("collections can be nested \(Limits.generations) deep at most")
        }
        return try entries.first { $0.key == name }.map { try dataset($0, descendants: line) }
          ?? earlier.filter { $0.name == name }[0]
      }
      let read = try self.read(entry.key, entry.value, parent: parent)
      done[entry.key] = read
      return read
    }
    return try entries.map { try dataset($0, descendants: []) }
  }

  func read(_ name: String, _ node: Node, parent: Dataset? = nil) throws -> Dataset {
    let dataset = try readItems(name, node, parent: parent)
    return try dataset.with(Tracking(node, of: dataset), unique: node["unique"]?.oneOrMany.map(dataset.field) ?? [])
  }

  private func readItems(_ name: String, _ node: Node, parent: Dataset?) throws -> Dataset {
    try node.allowKeys(
      ["count", "item", "id", "file", "items", "encoding", "pointer", "types", "parent", "unique"] + Tracking.keys)
    let kind = ["file", "items"].first { node[$0] != nil } ?? "count"
    let fitting = ["count": ["item", "parent"], "file": ["encoding", "pointer", "types"]][kind] ?? []
    if let key = node["parent"], kind != "count" {
      throw key.mistake("only a collection with count and item can have a parent; to divide other items, use filters")
    }
    if let stray = node.entries?.first(where: { !(fitting + [kind, "id", "unique"] + Tracking.keys).contains($0.key) })
    {
      throw InputError(
        "\(stray.key) does not go with \(kind): a collection has count and item, or file, or items", at: stray.place)
    }
    if let items = node["items"] { return try Dataset(name: name, rows: RawRows(items), id: node["id"]) }
    guard let file = node["file"] else { return try readGenerated(name, node, parent: parent) }
    let path = try (file.name().hasPrefix("/") ? "" : File.folder(of: file.place.file)) + file.name()
    let types = try node["types"]?.map(of: "columns to types").map {
      ($0.key, try $0.value.choice("type") as ColumnType, $0.place)
    }
    let encoding = try TextEncoding(node["encoding"], setting: "the collection's encoding key")
    onRead(path)
    var tables = try InputError.locating(at: (node["pointer"] ?? file).place) {
      try DataFile(
        path: path, yaml: yaml, encoding: encoding, pointer: node["pointer"]?.text(), types: types ?? [],
        wantedName: name
      ).read()
    }
    return try Dataset(name: name, rows: tables.removeFirst().rows, id: node["id"])
  }

  private func readGenerated(_ name: String, _ node: Node, parent: Dataset?) throws -> Dataset {
    let item = node["item"] ?? Node(["id": "{{n}}", "name": "Item {{n}}"], at: node.place)
    let count = try node.required("count")
    let range = count.scalar?.string.flatMap { $0.includes("..") ? $0.pieces(separator: ".", keepingEmpty: true) : nil }
    guard let parent else {
      guard range == nil else { throw count.mistake("a range of counts needs parent, as it is for each parent's list") }
      let count = try count.integer(in: 0...Limits.items)
      let items = try GeneratedItems(item, id: node["id"], now: now)
      guard !items.template.usesParent else { throw item.mistake("{{parent}} needs a collection that has a parent") }
      return Dataset(name: name, count: count, items: .generated(items))
    }
    let ends =
      try range.map { [$0[0], $0[$0.count - 1]].compactMap(\.wholeNumber) }
      ?? Array(repeating: count.integer(in: 0...Limits.children), count: 2)
    guard range?.count ?? 3 == 3, ends.count == 2, ends[0] <= ends[1], ends[1] <= Limits.children else {
      throw count.expected(
        "a range such as 0..25, with the smaller number first and at most \(Wording.grouped(Limits.children))")
    }
    guard Array(sequence(first: parent, next: \.parent)).count < Limits.generations else {
      throw node.mistake("collections can be nested \(Limits.generations) deep at most")
    }
    let items = try GeneratedItems(item, id: node["id"], now: now)
    return Dataset(name: name, count: ends[1], items: .generated(items), parent: parent, leastCount: ends[0])
  }
}
