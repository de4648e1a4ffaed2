import PagerCore
import PagerFormats

/// A generated scenario, in numbers that can be lowered.
struct Sketch: Sendable {
  struct Step: Sendable {
    let event: Event
    /// Nil for the last page, whichever that is.
    var page: Int?
    var count: Int = 1
    var times: Int = 1
  }

  var pages: Int
  var extra: Int
  var data: String?
  var steps: [Step]
  /// How the client's pages are counted: `page`, or `nth_page` if it reads windows or sends probes.
  let pageKey: String
  /// The steps of a feed's script.
  var script: [String] = []

  /// As a scenario file has it.
  var json: JSON {
    let rules: [JSON] = steps.map { step in
      let when: JSON = ["when": step.page.map { [pageKey: .int($0)] } ?? ["page": "last"], "times": .int(step.times)]
      return (step.event.kind == .habit ? [:] : when).merging(step.event.action(step.count))
    }
    let mayFail = steps.contains { $0.event.kind == .failure } || script.contains("fail")
    var file: JSON = ["version": 1, "class": mayFail ? "transient" : "legal"]
    // A list that shrinks can leave a client's next page past the end.
    if rules.contains(where: { $0["delete"] != nil }) { file["past_end_class"] = "transient" }
    file = file.merging(["pages": .int(pages), "extra": .int(extra)])
    file["data"] = data.map(JSON.string)
    file[script.isEmpty ? "rules" : "steps"] = script.isEmpty ? .array(rules) : .string(script.joined(separator: " "))
    return file
  }

  var yamlLines: [String] {
    (json.members ?? []).flatMap { member in
      guard let rules = member.value.elements, !rules.isEmpty else {
        return ["\(member.key): \(YAMLScalar.flow(member.value))"]
      }
      return ["\(member.key):"] + rules.map { "  - " + YAMLScalar.flow($0) }
    }
  }

  /// Those that are one step smaller, the boldest first.
  var simpler: [Sketch] {
    func changed(_ change: (inout Sketch) -> Void) -> Sketch {
      var sketch = self
      change(&sketch)
      return sketch
    }
    func lower(_ number: Int, to least: Int) -> [Int] {
      Set([least, number / 2, number - 1]).filter { $0 >= least && $0 < number }.sorted()
    }
    if !script.isEmpty {
      return script.count == 1 ? [] : script.indices.map { index in changed { $0.script.remove(at: index) } }
    }
    var sketches = steps.indices.map { index in changed { $0.steps.remove(at: index) } }
    if data != nil { sketches.append(changed { $0.data = nil }) }
    if pages > 1, steps.allSatisfy({ $0.page != 1 || $0.event.kind == .habit }) {
      sketches.append(
        changed { sketch in
          sketch.pages -= 1
          for index in steps.indices { sketch.steps[index].page = steps[index].page.map { max(1, $0 - 1) } }
        })
    }
    for (index, step) in steps.enumerated() where step.event.kind != .habit {
      sketches += lower(step.times, to: 1).map { times in changed { $0.steps[index].times = times } }
      sketches += lower(step.count, to: 1).map { count in changed { $0.steps[index].count = count } }
      sketches += lower(step.page ?? 1, to: 1).map { page in changed { $0.steps[index].page = page } }
    }
    sketches += lower(pages, to: 0).map { pages in changed { $0.pages = pages } }
    sketches += lower(extra, to: 0).map { extra in changed { $0.extra = extra } }
    return sketches + steps.indices.flatMap { index in changed { $0.steps.remove(at: index) }.neighbours }
  }

  /// A rule may only have made the list longer, or brought another rule to the right page. These make up for its loss.
  private var neighbours: [Sketch] {
    var longer = self
    longer.pages += 1
    return [longer]
      + steps.indices.flatMap { index in
        [1, -1].compactMap { offset in
          guard steps[index].event.kind != .habit, let page = steps[index].page, page + offset > 0 else { return nil }
          var moved = longer
          moved.steps[index].page = page + offset
          return moved
        }
      }
  }
}
