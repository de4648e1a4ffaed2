import PagerCore
import PagerFormats

extension Battery {
  /// Lends a server like the baseline's, for a connector's discovery, whose requests are not judged.
  package func withSpareTrial(_ body: (Trial) throws -> Void) throws {
    let aim = Aim(config: config, options: options, habits: nil)
    let trial = try Trial(scenarios[0], number: 0, aim: aim, isBaseline: true, isSecondTry: false)
    defer { trial.server.stop() }
    try body(trial)
  }
}

extension Trial {
  /// Where an item says when it changed.
  package var stampPath: [String]? { aim.dataset.tracking?.updated?.field.path }

  /// Why the server refused requests, each safe to print.
  package var refusals: [String] {
    sandbox.requests().entries.compactMap(\.refusal).map { Wording.printable($0.message) }.uniqued()
  }
}
