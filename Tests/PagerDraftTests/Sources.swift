import PagerDraft
import PagerFormats
import TestSupport

/// Small descriptions and captures, for a test to draft.
extension Mock {
  /// `paths` is YAML, in which `LIST` stands for the schema of a list of things and `REPLY(…)` for a JSON reply.
  init(describing paths: String, only: [String] = []) throws {
    let list = "{type: array, items: {properties: {id: {type: integer}, name: {type: string}}}}"
    let text = paths.replacing("LIST", with: list).replacing("INT", with: "{type: integer}")
      .replacing("TEXT", with: "{type: string}").replacing("TIME", with: "{type: string, format: date-time}")
      .replacing("REPLY(", with: "responses: {'200': {content: {application/json: {schema: ")
      .replacing(")REPLY", with: "}}}}")
    try self.init(Draft([("api", Array("openapi: 3.1.0\npaths: {\(text)}".utf8))], only: only))
  }

  /// One GET of `/things`, whose query has these parameters, each with its schema.
  init(query: KeyValuePairs<String, String>, reply: String, more: String = "") throws {
    let parameters = query.map { "{name: '\($0)', in: query, schema: \($1)}" }.joined(separator: ", ")
    try self.init(describing: "/things: {get: {parameters: [\(parameters)], REPLY(\(reply))REPLY, \(more)}}")
  }

  init(capturing calls: [Call], keep: [String] = []) throws {
    let entries = calls.map { call -> JSON in
      let (method, target) = call.request.cut(at: " ")
      return [
        "request": [
          "method": .string(method), "url": .string("https://real.test" + (target ?? "")),
          "postData": ["text": .string(call.sent?.text ?? "")],
        ],
        "response": [
          "status": .int(call.status),
          "content": ["mimeType": "application/json", "text": .string(call.reply == .null ? "" : call.reply.text)],
        ],
      ]
    }
    let capture: JSON = ["log": ["version": "1.2", "entries": .array(entries)]]
    try self.init(Draft([("app.har", capture.bytes)], keep: keep))
  }

  struct Call {
    let request: String
    let sent: JSON?
    let status: Int
    let reply: JSON

    init(_ request: String, sent: JSON? = nil, status: Int = 200, _ reply: JSON) {
      (self.request, self.sent, self.status, self.reply) = (request, sent, status, reply)
    }
  }
}

func things(_ ids: Int...) -> JSON { .array(ids.map { ["id": .int($0), "name": "Thing \($0)"] }) }
