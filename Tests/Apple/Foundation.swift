// A stand-in for the part of Apple's Foundation that the libraries use. Nothing here is ever run.
// Add a declaration as Apple documents it, with `@available` if it is newer than macOS 14 or iOS 16.
@_exported import Darwin

public typealias TimeInterval = Double

// These are here to clash with mockpager's own types, as Apple's do.
open class Thread {}
open class Operation: @unchecked Sendable {}

// MARK: Dispatch

public struct DispatchQoS: Sendable {
  public static let unspecified: DispatchQoS = DispatchQoS()
}

open class DispatchQueue: @unchecked Sendable {
  public init(label: String, qos: DispatchQoS = .unspecified) {}
  @preconcurrency public func async(execute work: @escaping @Sendable () -> Void) {}
  public func sync<T>(execute work: () throws -> T) rethrows -> T { fatalError() }
}

// MARK: Values

public struct Data: RandomAccessCollection, Sendable {
  public init<S: Sequence>(_ elements: S) where S.Element == UInt8 {}
  public var startIndex: Int { fatalError() }
  public var endIndex: Int { fatalError() }
  public subscript(index: Int) -> UInt8 { fatalError() }
}

public struct URL: Hashable, Sendable {
  public init?(string: String) {}
  public var absoluteString: String { fatalError() }
  public var host: String? { fatalError() }
  public func appendingPathComponent(_ pathComponent: String) -> URL { fatalError() }
}

public struct FileAttributeKey: Hashable, Sendable {}

open class FileManager {
  open class var `default`: FileManager { fatalError() }
  open var temporaryDirectory: URL { fatalError() }
  open func createDirectory(
    at url: URL, withIntermediateDirectories createIntermediates: Bool, attributes: [FileAttributeKey: Any]? = nil
  ) throws {}
  open func removeItem(at url: URL) throws {}
}

public struct UUID: Hashable, Sendable {
  public init() {}
  public var uuidString: String { fatalError() }
}

public struct Decimal: Codable, CustomStringConvertible, Sendable {
  public var description: String { fatalError() }
}

public struct CharacterSet: Sendable {
  public init(charactersIn string: String) {}
}

extension String {
  public struct Encoding: Sendable {
    public static let utf8: Encoding = Encoding()
  }

  public init(contentsOfFile path: String, encoding: Encoding) throws { fatalError() }
}

extension StringProtocol {
  public func addingPercentEncoding(withAllowedCharacters allowedCharacters: CharacterSet) -> String? { fatalError() }
}

extension Error {
  public var localizedDescription: String { fatalError() }
}

open class ProcessInfo: @unchecked Sendable {
  open class var processInfo: ProcessInfo { fatalError() }
  open var environment: [String: String] { fatalError() }
}

open class Stream {
  open var streamError: (any Error)? { fatalError() }
  open func open() {}
  open func close() {}
}

open class InputStream: Stream {
  open func read(_ buffer: UnsafeMutablePointer<UInt8>, maxLength len: Int) -> Int { fatalError() }
}

// MARK: JSON

open class JSONEncoder {
  public struct OutputFormatting: OptionSet, Sendable {
    public static let sortedKeys: OutputFormatting = []
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
  }

  public enum DateEncodingStrategy: Sendable {
    case deferredToDate, iso8601
  }

  open var outputFormatting: OutputFormatting = []
  open var dateEncodingStrategy: DateEncodingStrategy = .deferredToDate
  public init() {}
  open func encode<T: Encodable>(_ value: T) throws -> Data { fatalError() }
}

open class JSONDecoder {
  public init() {}
  open func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T { fatalError() }
}

// MARK: Networking

public struct URLRequest: Sendable {
  public enum CachePolicy: UInt, Sendable {
    case useProtocolCachePolicy
  }

  public var url: URL?
  public var httpMethod: String?
  public var allHTTPHeaderFields: [String: String]?
  public var httpBody: Data?
  public var httpBodyStream: InputStream? {
    get { fatalError() }
    set {}
  }
  public var timeoutInterval: TimeInterval

  public init(url: URL, cachePolicy: CachePolicy = .useProtocolCachePolicy, timeoutInterval: TimeInterval = 60) {
    fatalError()
  }

  public mutating func setValue(_ value: String?, forHTTPHeaderField field: String) {}
}

open class URLResponse: @unchecked Sendable {}

open class HTTPURLResponse: URLResponse, @unchecked Sendable {
  public init?(url: URL, statusCode: Int, httpVersion: String?, headerFields: [String: String]?) {}
  open var statusCode: Int { fatalError() }
}

open class URLSessionConfiguration: @unchecked Sendable {
  open class var ephemeral: URLSessionConfiguration { fatalError() }
  open var httpMaximumConnectionsPerHost: Int = 0
  open var protocolClasses: [AnyClass]?
}

open class URLSession: @unchecked Sendable {
  public init(configuration: URLSessionConfiguration) {}
  public func data(for request: URLRequest) async throws -> (Data, URLResponse) { fatalError() }
}

open class URLSessionTask: @unchecked Sendable {
  public enum State: Int, Sendable {
    case running, suspended, canceling, completed
  }

  open var state: State { fatalError() }
}

open class URLSessionDataTask: URLSessionTask, @unchecked Sendable {}
open class URLSessionUploadTask: URLSessionDataTask, @unchecked Sendable {}

// swift-format-ignore: AlwaysUseLowerCamelCase
public let NSLocalizedDescriptionKey: String = ""

public struct URLError: Error {
  public struct Code: Hashable, Sendable {
    public static var cannotConnectToHost: Code { fatalError() }
    public static var networkConnectionLost: Code { fatalError() }
    public static var requestBodyStreamExhausted: Code { fatalError() }
    public static var unsupportedURL: Code { fatalError() }
  }

  public init(_ code: Code, userInfo: [String: Any] = [:]) {}
}

open class URLCache: @unchecked Sendable {
  public enum StoragePolicy: UInt, Sendable {
    case allowed, allowedInMemoryOnly, notAllowed
  }
}

public protocol URLProtocolClient: AnyObject, Sendable {
  func urlProtocol(
    _ protocol: URLProtocol, didReceive response: URLResponse, cacheStoragePolicy policy: URLCache.StoragePolicy)
  func urlProtocol(_ protocol: URLProtocol, didLoad data: Data)
  func urlProtocol(_ protocol: URLProtocol, didFailWithError error: any Error)
  func urlProtocolDidFinishLoading(_ protocol: URLProtocol)
}

open class URLProtocol {
  open class func registerClass(_ protocolClass: AnyClass) -> Bool { fatalError() }
  open class func canInit(with request: URLRequest) -> Bool { fatalError() }
  open class func canonicalRequest(for request: URLRequest) -> URLRequest { fatalError() }
  open var client: (any URLProtocolClient)? { fatalError() }
  open var request: URLRequest { fatalError() }
  open var task: URLSessionTask? { fatalError() }
  open func startLoading() {}
  open func stopLoading() {}
}

@available(*, unavailable)
extension URLProtocol: @unchecked Sendable {}
