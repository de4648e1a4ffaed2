import PagerFormats

/// The rows of a file as JSON objects in one buffer, before their ids are checked.
struct RawRows {
  var bytes: [UInt8]
  var starts: [Int]
  /// Where a row was written, when that is not its place in `bytes`.
  var placeOfRow: ((Int) -> Place)?
  var file: String
  /// What was doubtful in reading them.
  var notices: [String] = []

  func place(ofRow row: Int) -> Place {
    placeOfRow?(row) ?? bytes.withUnsafeBufferPointer { PlaceFinder.place(at: starts[row], in: $0, file: file) }
  }

  /// Removes the white space between tokens, in place. Afterwards `starts` also holds where the last row ends.
  mutating func compact() {
    var end = 0
    bytes.withUnsafeMutableBufferPointer { bytes in
      for row in starts.indices {
        var (index, depth, isInString) = (starts[row], 0, false)
        starts[row] = end
        repeat {
          let byte = bytes[index]
          index += 1
          if !isInString, byte.isSpace { continue }
          bytes[end] = byte
          end += 1
          if byte == "\\" {
            bytes[end] = bytes[index]
            end = end + 1
            index = index + 1
          } else if byte == "\"" {
            isInString.toggle()
          } else if !isInString {
            depth += byte == "{" ? 1 : byte == "}" ? -1 : 0
          }
        } while depth > 0
      }
    }
    starts.append(end)
    bytes.removeLast(bytes.count - end)
  }
}

extension RawRows {
  init(_ list: Node) throws {
    let nodes = try list.list(of: "items")
    self.init(bytes: [], starts: [], placeOfRow: { nodes[$0].place }, file: list.place.file)
    for node in nodes {
      guard node.entries != nil else { throw node.expected("an item, which is a map of fields") }
      starts.append(bytes.count)
      bytes += node.json.bytes
    }
  }

  init(table text: [UInt8], file: String, types: [(String, ColumnType, Place)]) throws {
    var writer = ByteWriter(capacity: text.count * 2 + 1)
    var (starts, sources) = ([Int](), [Int]())
    let notices = try text.withUnsafeBufferPointer { text in
      let table = try CSVTable(text, file: file, types: types)
      try table.write(to: &writer) { written, source in
        starts.append(written.lowerBound)
        sources.append(source)
      }
      return table.notices
    }
    let place = { (row: Int) in text.withUnsafeBufferPointer { PlaceFinder.place(at: sources[row], in: $0, file: file) }
    }
    self.init(bytes: writer.bytes, starts: starts, placeOfRow: place, file: file, notices: notices)
  }
}
