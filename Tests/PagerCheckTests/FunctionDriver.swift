import PagerCheck
import PagerCore
import PagerTransport
import TestSupport

typealias Client = @Sendable (Trial) throws -> ClientResult.Ending

struct FunctionDriver: Driver {
  let isCancelled = false
  let client: Client

  func run(_ trial: Trial) throws -> ClientResult { ClientResult(try client(trial)) }
  func replay(of scenario: Scenario) -> String { scenario.name }
}

/// Runs the battery with a client that is a function.
func check(_ options: String, config text: String? = nil, client: @escaping Client) throws -> [Outcome] {
  try report(options, config: text, client: client).outcomes
}

func report(_ options: String, config text: String?, settings: String = "{}", client: @escaping Client) throws
  -> CheckReport
{
  let config = try Config(text: text, settings: settings)
  return try Battery(
    config: config, options: CheckOptions(yaml(options), config: config, server: .init(over: Sockets.self))
  )
  .run(with: FunctionDriver(client: client))
}
