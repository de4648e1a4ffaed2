import PagerFormats

/// An API pages all its lists alike, so what a description leaves out of one operation, another shows.
enum Conventions {
  /// A link of which nothing shows whether it is absolute.
  static let unknownLink: String = "https://unknown.invalid/"

  static func share(among samples: [ListSample]) -> [ListSample] {
    let witnesses = samples.map(\.witness)
    let (onward, guesses) = (witnesses.map { $0.onward[0] }, witnesses.map { $0.position() })
    let positions = guesses.map { $0?.parameter }
    let ways = onward.map { own in own.token ?? own.leaves.first { $0.direction == .next && $0.link != nil } }
    let shown = onward.flatMap(\.leaves).filter { $0.direction != nil && $0.value.string != unknownLink }
    let links = shown.filter { !$0.isHeader }.compactMap(\.link)
    let link = links.count(where: \.isAbsolute) * 2 < links.count ? "/" : "https://example.com/"
    let usual = samples.indices.filter {
      ways[$0]?.isHeader == false && samples[$0].listPath.first != ways[$0]?.path[0]
    }
    .grouped { positions[$0]?.name }.map { ($0.key, $0.members.grouped { ways[$0]?.path }.map(\.members)) }
    let donors = Dictionary(uniqueKeysWithValues: usual).compactMapValues { $0.max { $0.count < $1.count }?[0] }
    return samples.indices.map { index in
      var (sample, body) = (samples[index], samples[index].pages[0].exchange.body)
      if ways[index] == nil, positions[index]?.isNumber == false,
        onward[index].saysMore == nil || positions[index]?.words.meets(Lexicon.tokens) == true,
        let donor = donors[positions[index]?.name], let key = ways[donor]?.path[0], body.members != nil,
        body[key] == nil
      {
        body[key] = samples[donor].pages[0].exchange.body[key]
        sample.declaration?.borrow(key, from: samples[donor].declaration)
      }
      // With no parameter to send it in, it can only be followed.
      if let way = ways[index], way.value == "text", [["next"], ["next", "page"]].contains(way.words.all),
        guesses[index]?.isDerived != false,
        sample.declaration?.remarks[way.path]?.meets(Lexicon.tokens) != true
      {
        body[path: way.path] = .string(link)
      }
      return sample.with(body: body.mappingText { $0 == unknownLink ? link : $0 })
    }
  }
}

extension ListSample.Declaration {
  fileprivate mutating func borrow(_ key: String, from other: Self?) {
    borrowedKey = key
    optional.formUnion(other?.optional.filter { $0.first == key } ?? [])
    nullable.formUnion(other?.nullable.filter { $0.first == key } ?? [])
  }
}

extension ListSample {
  fileprivate func with(body: JSON) -> ListSample {
    var exchange = pages[0].exchange
    exchange.body = body
    var sample = ListSample([exchange], listPath: listPath, doubt: doubt)
    (sample.declaration, sample.hints) = (declaration, hints)
    return sample
  }
}
