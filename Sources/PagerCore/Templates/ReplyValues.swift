import PagerFormats
import PagerHTTP
import PagerSystem

/// What the placeholders stand for in one reply.
struct ReplyValues {
  let call: Call
  var page: PageValues?
  var refusal: Refusal?
  var token: String?
  /// The row that `each` is being written for.
  var row: Int?
  var item: JSON?

  subscript(placeholder: Placeholder) -> TemplateValue {
    switch placeholder.name {
    case .param:
      let text = call.parameters[placeholder.parameter]
      return placeholder.isInteger ? TemplateValue(text?.wholeNumber) : TemplateValue(text)
    case .origin: return .text(call.start(isRelative: placeholder.isRelative))
    case .path: return .text(URLText.sanitize(call.address.path))
    case .selfURL:
      let start = call.start(isRelative: placeholder.isRelative)
      return .text(call.url(from: page?.spell(.linkStart, usually: start) ?? start))
    case .item: return item.map(TemplateValue.json) ?? .none
    case .token: return TemplateValue(token)
    case .position: return row.flatMap { page?.position(ofRow: $0) } ?? .none
    case .status: return TemplateValue(refusal?.error.status)
    case .code: return TemplateValue(refusal?.error.code.rawValue)
    case .message: return TemplateValue(refusal?.error.message)
    case .errorParam: return TemplateValue(refusal?.error.parameter)
    case .errorValue: return TemplateValue(refusal?.error.value)
    case .retryAfter: return TemplateValue(refusal?.retrySeconds)
    case .resetEpoch: return TemplateValue(refusal?.resetEpoch)
    default: return page?[placeholder] ?? .none
    }
  }
}
