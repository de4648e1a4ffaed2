/// null in place of an empty list.
struct NullList: Respelling {
  static let part: ReplyPart = .emptyList

  let name: String = "null-list"

  func unmetNeed(in endpoint: Endpoint, paging: Paging) -> String? {
    endpoint.reply.body?.isBareList == true ? "a body that is more than the list" : nil
  }

  func shows(in page: Page) -> Bool { page.rows.isEmpty }

  func respell(_ text: String, for call: Call) -> String { "null" }
}
