import PagerFormats

/// A `{{…}}` in a reply's template.
package struct Placeholder: Sendable {
  package enum Name: String, CaseIterable, Sendable {
    case items, edges, ids, item, count, total, remaining, size, page, offset, from, to, range
    case totalPages = "total_pages"
    case next, prev, first, last
    case startCursor = "start_cursor"
    case endCursor = "end_cursor"
    case nextURL = "next_url"
    case prevURL = "prev_url"
    case firstURL = "first_url"
    case lastURL = "last_url"
    case link
    case hasMore = "has_more"
    case hasNext = "has_next"
    case hasPrev = "has_prev"
    case isFirst = "is_first"
    case isLast = "is_last"
    case isEmpty = "is_empty"
    case focusID = "focus_id"
    case focusIndex = "focus_index"
    case position
    case param, origin, path, token
    case selfURL = "self_url"
    case status, code, message
    case errorParam = "error_param"
    case errorValue = "error_value"
    case retryAfter = "retry_after"
    case resetEpoch = "reset_epoch"

    /// The kinds of template that have this value.
    var scopes: [Scope] {
      switch self {
      case .param, .origin, .path, .selfURL: [.page, .element, .fixed, .error, .change, .item]
      case .token: [.page, .fixed]
      case .position: [.element]
      case .status, .code, .message, .errorParam, .errorValue, .retryAfter, .resetEpoch: [.error]
      case .items, .edges, .ids: [.page]
      case .item: [.item]
      default: [.page, .element]
      }
    }

    var isPosition: Bool { [.next, .prev, .first, .last, .startCursor, .endCursor].contains(self) }
    var isPageURL: Bool { [.nextURL, .prevURL, .firstURL, .lastURL, .link].contains(self) }
  }

  enum Scope {
    case page, fixed, error
    /// An endpoint's `each`, `change` and `item_body`.
    case element, change, item
  }

  package let name: Name
  /// For `param`.
  package let parameter: String
  package let isString: Bool
  package let isInteger: Bool
  package let isOptional: Bool
  let isRelative: Bool

  init(_ call: TemplateText.Call, scope: Scope) throws {
    let available = Name.allCases.filter { $0.scopes.contains(scope) }
    guard let name = Name(rawValue: call.name) else {
      throw InputError(Wording.unknown("placeholder", call.name, among: available.map(\.rawValue)))
    }
    guard available.contains(name) else {
      let home =
        switch name.scopes {
        case [.error]: "errors"
        case [.element]: "each"
        case [.item]: "item_body"
        case [.page, .fixed]: "an endpoint's own body and headers"
        default: "the replies of an endpoint that has paging"
        }
      throw InputError("{{\(name.rawValue)}} has a value only in \(home)")
    }
    guard call.arguments.count == (name == .param ? 1 : 0) else {
      throw InputError(name == .param ? "write {{param NAME}}" : "{{\(name.rawValue)}} takes no arguments")
    }
    guard call.cast != .int || name == .param else { throw InputError("only {{param NAME:int}} takes :int") }
    guard !call.isRelative || name.isPageURL || name == .selfURL || name == .origin else {
      throw InputError("{{\(name.rawValue)}} is no URL, so it does not take :relative")
    }
    self.name = name
    isRelative = call.isRelative
    parameter = call.arguments.first?.text ?? ""
    isString = call.cast == .string
    isInteger = call.cast == .int
    isOptional = call.isOptional
    if let compound, isString { throw InputError("{{\(name.rawValue)}} is \(compound), and cannot be a string") }
  }

  var isList: Bool { name == .items || name == .edges || name == .ids }

  /// What it is, if it has no spelling as text.
  var compound: String? { isList ? "a list" : name == .item ? "an object" : nil }
}
