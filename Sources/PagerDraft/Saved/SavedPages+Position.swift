import PagerCore
import PagerFormats

/// The position is what changes on the way to the next page. Where that does not show, names decide.
extension SavedPages {
  func position() -> Position? {
    let page = onward.firstIndex(where: \.hasMore) ?? 0
    guard var found = inNextRequest() ?? inLink(of: page) ?? inPath(of: page) ?? byName(on: page) ?? derived(from: page)
    else { return nil }
    let rival = sample.parameters.first {
      $0.value != nil && $0.kind != nil && !found.names.contains($0.name) && !$0.words.has("since")
    }
    found.doubt = found.doubt ?? rival.map(Position.doubt)
    return found
  }

  private func position(_ parameter: Parameter, on page: Int, next: JSON?, doubt: String?) -> Position {
    Position(
      parameter: parameter, page: page,
      current: sample.pages[page].parameters.first { $0.name == parameter.name }?.value,
      next: next ?? onward[page].token?.value, doubt: doubt)
  }

  private func inNextRequest() -> Position? {
    let steps = sample.pages.indices.dropLast().filter { sample.pages[$0].exchange.target != nil }.compactMap { page in
      moved(sample.pages[page + 1].parameters, from: page, isLink: false).map { (page: page, parameter: $0) }
    }
    let best = steps.compactMap(\.parameter.kind).max()
    guard let (page, parameter) = steps.first(where: { $0.parameter.kind == best }) else { return nil }
    // The two pages need not be neighbours, so what the first says of the next is surer.
    let said = onward[page].link?[parameter.name].map(JSON.string) ?? onward[page].token?.value
    let isGiven = ([said] + onward[page].leaves.map(\.value)).contains { $0?.scalarText == parameter.text }
    return position(
      parameter, on: page, next: said ?? parameter.value,
      doubt: parameter.kind != nil || isGiven ? nil : "it is what changes from one request to the next")
  }

  private func inLink(of page: Int) -> Position? {
    guard let parameter = moved(onward[page].link?.parameters ?? [], from: page, isLink: true) else { return nil }
    let isSure = parameter.kind != nil || parameter.value == onward[page].token?.value
    return position(
      parameter, on: page, next: parameter.value,
      doubt: isSure ? nil : "it is what changes in the link to the next page")
  }

  /// The likeliest position among the parameters that differ from those of a page.
  private func moved(_ parameters: [Parameter], from index: Int, isLink: Bool) -> Parameter? {
    let (page, reply) = (sample.pages[index], onward[index])
    let earlier =
      page.exchange.target == nil ? (reply.link(to: .this) ?? reply.link(to: .prev))?.parameters ?? [] : page.parameters
    let before = Dictionary(earlier.compactMap { own in own.text.map { (own.name, $0) } }) { first, _ in first }
    let given = Set(
      (reply.leaves.filter { $0.number == nil || $0.direction == .next }.map(\.value)
        + FieldPath.leaves(of: page.items.last ?? [:]).map(\.value).filter { $0.text.count > 3 }).map(\.plainText))
    // Beside a page's number, what has no name for paging is a filter.
    let hasPageNumber = !isLink && parameters.contains { $0.kind == .page && $0.value != nil }
    let changed = parameters.filter { $0.text != before[$0.name] && !$0.isSize && !$0.name.hasSuffix("query") }
    return Ballot(changed.likeliestFirst) { parameter in
      let step = parameter.text?.wholeNumber.map { $0 - (before[parameter.name]?.wholeNumber ?? 0) }
      // A client that goes back to the top shows nothing of the next page.
      let goesBack =
        parameter.counts != nil && (step ?? 0) < 0 && (parameter.text?.wholeNumber ?? 0) < Parameter.rowLimit
      if let text = parameter.text, !goesBack {
        if text == reply.token?.value.plainText { Sign.proof }
        if !parameter.isCredential, parameter.kind != nil || !hasPageNumber {
          if parameter.kind != nil { Sign.word }
          // A plain word is more likely a filter that was changed.
          if given.contains(text), !text.allSatisfy({ $0.isLetter || $0 == "_" }) { Sign.hint.twice }
          if step == page.items.count, text != "1" { Sign.hint }
          if isLink { Sign.habit }
        }
      }
    }.winner
  }

  private func inPath(of page: Int) -> Position? {
    let own = sample.pages[page].exchange.target ?? onward[page].link(to: .this)
    guard let link = onward[page].link else {
      // With no link, a path that ends in the page's own number shows it.
      guard let own, let number = own.segments.last?.wholeNumber,
        sample.pages[page].parameters.allSatisfy({ $0.kind == nil }),
        onward[page].leaves.contains(where: { $0.words.last == "page" && $0.direction != .last && $0.number == number })
      else { return nil }
      return Position(
        parameter: Parameter(name: "page"), page: page, current: .int(number), segment: (own, own.segments.count - 1))
    }
    let old = own?.segments ?? Array(link.segments.dropLast())
    guard let index = link.segments.indices.last(where: { $0 >= old.count || old[$0] != link.segments[$0] }) else {
      return nil
    }
    return Position(
      parameter: Parameter(name: link.segments[index].wholeNumber == nil ? "cursor" : "page"), page: page,
      current: index < old.count ? .string(old[index]) : nil, next: .string(link.segments[index]),
      segment: (link, index))
  }

  private func byName(on page: Int) -> Position? {
    let linked = [Leaf.Direction.prev, .this, .last].flatMap { onward[page].link(to: $0)?.parameters ?? [] }
    let id = sample.pages[page].items.last?["id"]?.scalarText
    let found = Position(among: (sample.parameters + linked).uniqued { $0.name }, reply: onward[page]) { before in
      if let id, id.utf8.count == before.text?.utf8.count { Sign.hint }
    }
    return found.map { position($0.parameter, on: page, next: nil, doubt: $0.doubt) }
  }

  private func derived(from page: Int) -> Position? {
    guard var found = Position(derivedFrom: onward[page], on: sample.pages[page]) else { return nil }
    (found.page, found.next) = (page, onward[page].token?.value)
    found.doubt = Position.unnamed
    let isConnection = sample.listPath.first == "data" && onward[page].leaves.contains { $0.path.contains("pageInfo") }
    if found.parameter.counts == nil, isConnection || sample.target?.path.includes("graphql") == true {
      found.parameter = Parameter(name: "variables.after", meaning: found.name, schema: found.parameter.schema)
      found.aliases = ["variables.cursor", "argument:after"]
    }
    return found
  }
}
