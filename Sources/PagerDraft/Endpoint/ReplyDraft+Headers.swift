import PagerCore
import PagerFormats

extension ReplyDraft {
  var headers: [(String, Outline)] {
    let saved = sample.pages.flatMap(\.exchange.headers)
    let own = roles.leaves.filter { $0.isHeader && $0.path.count == 1 }.map { leaf in
      (Parameters.header(named: leaf.key) ?? "", header(leaf))
    }
    return (saved["Link"].map { [("Link", link(like: $0))] } ?? []) + own
      + (saved["Content-Range"].map { [("Content-Range", Self.range(like: $0))] } ?? [])
  }

  private func header(_ leaf: Leaf) -> Outline {
    guard let role = roles[leaf.path] else { return constant(leaf.value, at: leaf.path, in: SavedField(leaf.path)) }
    let isEverEmpty = onward.contains { $0[leaf.path]?.value == "" }
    return Outline(.string("{{\(spelled(role.value, leaf))\(isEverEmpty ? ":string" : "?")}}"), doubt: role.doubt)
  }

  private static func range(like saved: String) -> Outline {
    let unit = saved.includes(" ") ? Words(saved.text(before: " ")).last + " " : ""
    return Outline(.string("\(unit){{range}}/\(saved.hasSuffix("*") ? "*" : "{{total}}")"))
  }

  private func link(like saved: String) -> Outline {
    let parameters = saved.pieces(separator: ";")
    let flag = parameters.first { $0.includes("=\"true\"") || $0.includes("=\"false\"") }?.text(before: "=").trimmed
    if let flag, flag.isToken, paging.strategy == .cursor {
      // The link is always there, and a parameter of it says whether there is more.
      let size = paging.size.names.first.map { "&\(URLText.encode($0))={{size}}" } ?? ""
      let url = "{{origin}}{{path}}?\(URLText.encode(paging.position.name))={{end_cursor?}}\(size)"
      return Outline(
        [.string("<\(url)>; rel=\"next\"; \(flag)=\"{{has_next}}\"; cursor=\"{{end_cursor}}\"")],
        doubt: "the link to the previous page is left out")
    }
    let saysPrevious = sample.pages.flatMap(\.exchange.linkRelations).contains { $0.name == "previous" }
    let hasOthers = parameters.count > saved.pieces(separator: "<").count + 1
    return Outline(
      saysPrevious ? [#"<{{prev_url?}}>; rel="previous""#, #"<{{next_url?}}>; rel="next""#] : "{{link?}}",
      doubt: hasOthers ? "the saved links have more parameters than rel" : nil)
  }
}
