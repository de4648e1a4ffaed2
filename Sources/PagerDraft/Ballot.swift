/// The one way that a draft weighs evidence. Each candidate gets points for what speaks for it, and the most points
/// win. A runner-up that comes close makes the choice a guess.
struct Ballot<Candidate> {
  /// Nil if nothing speaks for any. Of equals, it is the first.
  let winner: Candidate?
  let points: Int
  let rival: Candidate?

  /// A lead of `margin` settles it. With none, whatever has points is a rival.
  init(_ candidates: [Candidate], margin: Int = .max, points: (Candidate) -> Int) {
    let ranked = candidates.map { (candidate: $0, points: points($0)) }.filter { $0.points > 0 }
      .sorted { $0.points > $1.points }
    winner = ranked.first?.candidate
    self.points = ranked.first?.points ?? 0
    rival = ranked.count > 1 && ranked[0].points - ranked[1].points < margin ? ranked[1].candidate : nil
  }
}
