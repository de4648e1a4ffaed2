import PagerCore
import PagerFormats

/// Describes the endpoints being served in OpenAPI 3.1, beside the control API of data/control-api.yaml.
package struct OpenAPI {
  /// A file with more rows is not read through, so nothing is promised about its fields.
  private static let observedRows: Int = 50_000
  private static let generatedSamples: Int = 300

  private let config: Config

  package init(config: Config) { self.config = config }

  package func document(server: String, version: String, findingCodes: [String]) throws -> JSON {
    var document = try Assets.document("control-api.yaml").json
    document[path: ["info", "version"]] = .string(version)
    document[path: ["components", "schemas", "FindingCode", "enum"]] = .strings(findingCodes)
    document[path: ["components", "schemas", "Quirk", "enum"]] = .strings(Rule.quirkNames)
    document["servers"] = [["url": .string(server)]]
    var paths: JSON = [:]
    let descriptions = config.endpoints.routes.flatMap { endpoint, route in
      let item: JSON = endpoint.paging.map { ["$ref": "#/components/schemas/\(schemaName(of: $0.dataset))"] } ?? [:]
      return endpoint.methods(of: route).map {
        OperationDescription(
          method: $0, endpoint: endpoint, route: route, item: item, pageSize: config.settings.pageSize)
      }
    }
    for (place, group) in descriptions.grouped(by: \.place) {
      // Of endpoints that differ only in match_headers or match_params, OpenAPI can hold one.
      paths[path: place] =
        group.contains(where: \.isGraphQL) ? OperationDescription.json(ofAnyOf: group) : group[0].json
    }
    if config.endpoints.contains(where: \.needsToken) {
      document[path: ["components", "securitySchemes", OperationDescription.tokenScheme]] = [
        "type": "http", "scheme": "bearer",
      ]
    }
    document["paths"] = .object((paths.members ?? []) + (document["paths"]?.members ?? []))
    for dataset in config.datasets {
      document[path: ["components", "schemas", schemaName(of: dataset)]] = schema(of: dataset)
    }
    return document
  }

  private func schemaName(of dataset: Dataset) -> String {
    let isPlain = dataset.name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "-_") }
    return isPlain ? "\(dataset.name).item" : "collection.\(config.datasets.firstIndex { $0 === dataset } ?? 0).item"
  }

  private func schema(of dataset: Dataset) -> JSON {
    var schema = Self.observedSchema(of: dataset)
    let routes = config.endpoints.filter { $0.paging?.dataset === dataset }.flatMap(\.routes)
    // A PUT can leave out any field but the id.
    if routes.contains(where: { $0.operation.write == .update }) { schema["required"] = [.string(dataset.idPath[0])] }
    return schema
  }

  private static func observedSchema(of dataset: Dataset) -> JSON {
    let count = dataset.isGenerated ? generatedSamples : dataset.count
    guard (1...observedRows).contains(count) else { return ["type": "object"] }
    let source = ItemSource(dataset, seed: 1, count: count)
    return ObservedSchema((0..<count).lazy.map { source.item($0, origin: "") }).json
  }

}
