import PagerCore
import PagerFormats

extension YAML {
  package static let libyaml: YAML = YAML { text, file, isForeign in
    guard !isForeign || text.count <= 64 << 20 else {
      throw InputError("the file is over the limit of 64 MiB for YAML", at: Place(file), isOverLimit: true)
    }
    return try YAMLReader.read(text, file: file, isForeign: isForeign)
  }
}

extension Config.Sources {
  package init() { self.init(yaml: .libyaml) }
}
