import PagerCore
import PagerFormats
import PagerHTTP
import PagerSystem

/// The page at `/_mockpager/`, put together from data/inspector.
enum Inspector {
  static func page() -> HTTPResponse {
    let nonce = ByteWriter.text { writer in
      for _ in 0..<2 { writer.append(hex: .random(in: 0 ... .max), digits: 16) }
    }
    let script = Assets.paths.filter { $0.hasPrefix("inspector/") && $0.hasSuffix(".js") }.map(Assets.text).joined(
      separator: "\n")
    let lines = Assets.text("inspector/page.html").pieces(separator: "\n").map { line in
      switch line.trimmed {
      case "<!-- style -->": "<style nonce=\"\(nonce)\">\n\(Assets.text("inspector/style.css"))</style>"
      case "<!-- script -->": "<script type=\"module\" nonce=\"\(nonce)\">\n\(script)</script>"
      default: line
      }
    }
    let policy =
      "default-src 'none'; script-src 'nonce-\(nonce)'; style-src 'nonce-\(nonce)'; connect-src 'self'; "
      + "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    let headers = [
      HTTPHeader("Content-Type", "text/html; charset=utf-8"), HTTPHeader("Content-Security-Policy", policy),
      HTTPHeader("Cache-Control", "no-store"), HTTPHeader("X-Content-Type-Options", "nosniff"),
      HTTPHeader("Referrer-Policy", "no-referrer"),
    ]
    return HTTPResponse(status: 200, headers: headers, body: Array(lines.joined(separator: "\n").utf8))
  }

  /// What the page needs besides the journal, the map and the verdict.
  static func overview(of sandbox: SandboxHandle, config: Config, blocked: BlockedOrigins) throws -> JSON {
    let overview = sandbox.overview
    let endpoints: [JSON] = config.endpoints.map { endpoint in
      [
        "name": .string(endpoint.name), "example": .string(config.exampleTarget(of: endpoint)),
        "collection": .text(endpoint.paging?.dataset.name), "paging": .text(endpoint.paging?.strategy.rawValue),
      ]
    }
    return [
      "sandbox": overview.settings, "generation": .int(overview.generation), "requests": .int(overview.requestCount),
      "now_ms": .int(overview.age / .millisecond), "endpoints": .array(endpoints),
      "scenarios": try scenarios.get(), "marks": .array(overview.marks), "blocked": blocked.json,
      "holds": .array(sandbox.holds.map { ["name": .string($0.name), "held": .int($0.held)] }),
    ]
  }

  private static let scenarios: Result<JSON, any Error> = Result {
    .array(
      try Scenario.builtInNames.map { try Scenario(builtIn: $0) }.map {
        ["name": .string($0.name), "class": .string($0.class.rawValue), "description": .string($0.summary)]
      })
  }
}
