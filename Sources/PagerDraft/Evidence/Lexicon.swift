import PagerFormats

/// What single words mean in the APIs that we have seen.
enum Lexicon {
  static let next: Set<String> = set("next after forward continue continuation older resume")
  static let previous: Set<String> = set("prev previous before preceding backward backwards newer")
  static let tokens: Set<String> = set(
    "cursor cursors token marker continuation continue bookmark mark scroll anchor iterator pointer")
  static let links: Set<String> = set("url uri link links href")
  static let offsets: Set<String> = set("offset skip start from")
  static let sizes: Set<String> = set("size limit per take top len")
  static let totals: Set<String> = set("total totals nb found overall matches matched matching available full all")
  static let things: Set<String> = set(
    "results result items item records record rows row elements element entries entry hits hit objects object "
      + "entities entity resources resource keys")
  static let counts: Set<String> = set("count num number length returned displayed quantity")
  static let more: Set<String> = set("more next truncated additional further continue")
  static let done: Set<String> = set("done last end complete completed finished final eof exhausted")
  /// Any of these in a name is a reason to look twice.
  static let telling: Set<String> = [next, previous, tokens, offsets, sizes, totals, counts, more, done].reduce(
    set("page pages paging pagination first remaining max")
  ) { $0.union($1) }
  static let paging: Set<String> = telling.union(links).union(things).union(
    set(
      "x ms odata wp has is of in on at to no the id key index current self this starting ending since until min gt lt "
        + "info stream list collection batch set exclusive evaluated search position value data empty path maximum "
        + "estimated approximate query fetch seq"))

  /// Values around a list that are never about paging.
  static let plain: Set<String> = set(
    "ok success status code error errors message took time timestamp duration elapsed version object type kind "
      + "request trace timed shards score sort sorted unsorted paged unpaged active ms warnings typename etag")

  /// What limits a client's requests, and not its pages.
  static let quotas: Set<String> = set("rate ratelimit quota throttle cost usage")

  /// What an item may belong to.
  static let owners: Set<String> = set(
    "user author owner assignee creator sender recipient contact customer account person member actor by from to team "
      + "company org organization project workspace repo namespace branch location address label labels tag tags")

  static func set(_ words: String) -> Set<String> { Set(words.pieces(separator: " ")) }
}
