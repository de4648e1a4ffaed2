import PagerAPI
import PagerFormats
import PagerHTTP

extension WireValue {
  init(_ json: JSON) {
    switch json {
    case .null: self = .null
    case .bool(let flag): self = .bool(flag)
    case .number(let text): self = .raw(text)
    case .string(let text): self = .string(text)
    case .array(let elements): self = .array(elements.map { WireValue($0) })
    case .object(let members): self = .object(members.map { ($0.key, WireValue($0.value)) })
    }
  }

  func json() throws -> JSON { try JSON(parsing: Array(jsonText.utf8)) }
}

extension Answer {
  /// The response of a control call, once it has one. Cancelling the task ends a long poll.
  func awaited() async throws -> HTTPResponse {
    guard let latch, let successor else { return response }
    let timer = latch.timeout.map { timeout in
      Task {
        try await Task.sleep(for: .nanoseconds(timeout))
        latch.open()
      }
    }
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in latch.whenOpen { continuation.resume() } }
    } onCancel: {
      // Work in progress always ends, and has no answer before that.
      if latch.timeout != nil { latch.open() }
    }
    timer?.cancel()
    let next = successor()
    if latch.timeout != nil { try Task.checkCancellation() }
    return try await next.awaited()
  }
}
