import PagerCore
import PagerFormats

/// What is wrong with the ids themselves, whichever walk they belong to.
extension Audit {
  var duplicates: Finding? {
    let doubled = holding.doubled
    guard let firstDoubled = doubled.first else { return nil }
    let examples = Examples(ids: doubled.prefix(Finding.exampleLimit).map(id), count: doubled.count)
    let opening = examples.subject("appears", "appear") + (holding.hasTriples ? " more than once." : " twice.")
    let wayOut = " If a later step drops repeats, use \(submission.spelling(of: "ignore", "duplicate-item"))."
    func finding(_ explanation: String, cause: String, _ requests: [Int]) -> Finding {
      examples.finding(
        .duplicateItem, "\(opening) \(explanation)\(submission.trial == nil ? "" : wayOut)", requests: requests
      ).caused(by: cause)
    }
    let serials = IntervalSet(members: doubled.filter { $0.list == firstDoubled.list }.compactMap(\.serial))
    let ledgers = walks.filter { $0.list == firstDoubled.list }.map(\.ledger)
    let repeats = ledgers.flatMap(\.repeats).filter { $0.serials.meets(serials) }
    // A mere overlap may be with a probe that the client threw away.
    if let first = repeats.first(where: { $0.quirk != nil || !$0.causes.isEmpty }) ?? repeats.first {
      let them = first.serials.intersection(serials).count < examples.count ? "some of them" : examples.them
      return finding(
        "\(first.explanation(them: them)) Drop items whose id you already hold.", cause: "repeat",
        repeats.flatMap { [$0.earlierRequest ?? 0, $0.request] })
    }
    let byWalk = ledgers.map { $0.pages.records(holding: serials) }.filter { !$0.isEmpty }
    if let twice = byWalk.joined().first(where: { $0.lastRequest != $0.firstRequest }) {
      let requests = [twice.firstRequest, twice.lastRequest]
      return finding(
        "\(Phrases.requests(requests).capitalizedFirst) fetched the same page, and both replies were kept. "
          + "Replace a page that you fetch again, or drop items whose id you already hold.", cause: "refetch", requests)
    }
    guard byWalk.count < 2 else {
      let requests = byWalk.prefix(2).map { $0[0].firstRequest }
      return finding(
        "\(Phrases.requests(requests).capitalizedFirst) were for lists or windows that overlap. Drop items whose id you already hold.",
        cause: "overlap", requests)
    }
    return finding(
      "Look for a page that is added twice, or drop items whose id you already hold.", cause: "",
      byWalk.joined().map(\.firstRequest))
  }

  /// `others` are walks that are not being judged, and `ended` those from before a refresh.
  func unknown(others: [WalkRecord], ended: [WalkRecord]) -> Finding? {
    let counted = walks.filter { walk in !debt.replaced.contains { $0 === walk } }
    let sent = holding.lists.indices.map { list in
      IntervalSet(joining: counted.filter { $0.list == list }.map(\.sent) + [created(in: list)])
    }
    let strangers = holding.distinct.lazy.filter { entry in
      entry.serial.map { sent[Int(entry.list)].contains($0) && isNamed($0, in: Int(entry.list)) } != true
    }
    guard let first = strangers.first.map(holding.id) else { return nil }
    let examples = Examples(ids: strangers.prefix(Finding.exampleLimit).map(holding.id), count: strangers.count)
    let name = examples.count == 1 ? "It" : Examples(ids: [first], count: 1).names
    func origin(among records: [WalkRecord]) -> (request: Int, text: String, list: String)? {
      records.lazy.compactMap { record in
        guard let serial = first.scalarText.flatMap(record.ledger.last.serial(ofID:)),
          record.ledger.sent.overlaps(serial..<serial + 1)
        else { return nil }
        let request =
          record.ledger.pages.records(holding: IntervalSet(members: [serial])).first?.lastRequest ?? record.ledger
          .latestLateRequest ?? record.firstRequest
        return (request, "request \(request)", Phrases.list(record.key))
      }.first
    }
    if let origin = origin(among: ended) {
      let message =
        "\(examples.subject("was", "were")) sent only before the refresh. \(name) came from \(origin.text). Empty the list at a refresh, and cancel or ignore the replies that are still on their way."
      return examples.finding(.unknownItem, message, requests: [origin.request]).caused(by: "refresh")
    }
    if let origin = origin(among: walks.map(\.record) + others) {
      let message =
        "\(examples.subject("is", "are")) not from the list that was judged. \(name) came from \(origin.text), \(origin.list). If that search was replaced, "
        + "empty the list, and cancel or ignore its replies."
        + (submission.lists == .all
          ? " If the client means to keep both, read each to its end, or name them with \(submission.spellingOfParameters)."
          : "")
      return examples.finding(.unknownItem, message, requests: [origin.request]).caused(by: "other list")
    }
    let field = Wording.quoted(holding.lists[0].source.dataset.idPath.joined(separator: "."))
    return examples.finding(
      .unknownItem,
      "\(examples.subject("was", "were")) never sent in this walk. Check that these are the values of \(field), and that the verdict is on the list you meant."
    )
  }

  /// Rows that have a value which the client was later sent a newer one for.
  var staleCopies: Finding? {
    var revisions = [[Int: Int]](repeating: [:], count: holding.lists.count)
    for walk in debt.owed { revisions[walk.list].merge(walk.ledger.fetchedRevisions, uniquingKeysWith: max) }
    for list in holding.lists.indices {
      // The client may hold a write of its own that it has not been sent back, which can look like an older value.
      guard let own = writes(in: list) else { continue }
      let updated = own.updated.all
      revisions[list] = revisions[list].filter {
        !updated.contains($0.key) || own.list.revision(of: $0.key) <= $0.value
      }
    }
    var stale = Tally<(id: JSON, field: String, old: JSON, new: JSON)>()
    for entry in holding.distinct {
      guard let serial = entry.serial, let revision = revisions[Int(entry.list)][serial],
        let row = holding.item(of: entry),
        let (path, old, new) = Self.outdatedField(
          in: row, of: serial, in: holding.lists[Int(entry.list)], sentAt: revision)
      else { continue }
      stale.add((id(of: entry), path.joined(separator: "."), old, new))
    }
    guard let first = stale.examples.first else { return nil }
    let examples = Examples(ids: stale.examples.map(\.id), count: stale.count)
    var finding = examples.finding(
      .staleCopy,
      "\(examples.subject("is", "are")) out of date: the client holds \(Phrases.value(first.old)) for \(Wording.quoted(first.field)), and was later sent "
        + "\(Phrases.value(first.new)). When an id comes again, keep the newer copy.")
    finding.isViolation = submission.isStrict
    return finding
  }

  /// Only fields that changed are compared, and loosely, since clients rename and retype.
  private static func outdatedField(in row: JSON, of serial: Int, in list: LiveList, sentAt revision: Int) -> (
    path: [String], old: JSON, new: JSON
  )? {
    func isSame(_ held: JSON?, _ value: JSON) -> Bool { held.map { Freshness.isSame($0, value) } == true }
    let differing = FieldPath.leaves(of: list.item(serial, revision: revision)).filter {
      row[path: $0.path] != nil && !isSame(row[path: $0.path], $0.value)
    }
    var earlier = revision
    while earlier > 0, !differing.isEmpty {
      earlier = list.revision(of: serial, upTo: earlier - 1)
      let item = list.item(serial, revision: earlier)
      for (path, new) in differing {
        if let old = item[path: path], isSame(row[path: path], old) { return (path, old, new) }
      }
    }
    return nil
  }

  /// If the lost ids are too large for a double, and the client holds what a double makes of them, that is the cause.
  func roundingExplaining(_ dropped: Finding) -> Finding? {
    let lost = dropped.ids.compactMap { id in
      id.scalarText.flatMap { text in JSON.isNumber(text) ? Double(text).map { (text: text, rounded: $0) } : nil }
    }
    guard !lost.isEmpty, lost.count == dropped.ids.count,
      lost.allSatisfy({ abs($0.rounded) >= Double(Limits.exactInteger) })
    else { return nil }
    var found: [Double: String] = [:]
    for entry in holding.distinct {
      guard let text = holding.id(of: entry).scalarText, let value = Double(text),
        lost.contains(where: { $0.rounded == value })
      else { continue }
      found[value] = found[value] ?? text
    }
    guard lost.allSatisfy({ found[$0.rounded] != nil }), let became = found[lost[0].rounded] else { return nil }
    let examples = Examples(ids: dropped.ids, count: dropped.count)
    let message =
      "\(examples.subject("was", "were")) rounded: \(lost[0].text) became \(Wording.printable(became)), as it does in a double. Keep ids as text or as 64-bit integers."
    return examples.finding(.droppedItem, message, requests: dropped.requests).caused(by: "rounding")
  }

  /// As the list spells it, if it knows it.
  private func id(of entry: Holding.Entry) -> JSON {
    entry.serial.map(holding.lists[Int(entry.list)].id) ?? holding.id(of: entry)
  }
}
