/// Files and descriptors.
package enum File {
  /// What changes when a file is saved.
  package struct Stamp: Equatable, Sendable {
    let inode: UInt64
    let size: Int
    let modified: Nanoseconds
  }

  /// Reads a whole file or pipe. Past `limit` bytes it throws `EFBIG`. A pipe can block for ever, so
  /// `onlyIfRegular` refuses one.
  package static func read(_ path: String, limit: Int, onlyIfRegular: Bool = false) throws -> [UInt8] {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | (onlyIfRegular ? O_NONBLOCK : 0))
    guard descriptor >= 0 else { throw SystemError.last("cannot read \(path)") }
    defer { close(descriptor) }
    var status = stat()
    fstat(descriptor, &status)
    guard !onlyIfRegular || status.st_mode & S_IFMT == S_IFREG else {
      throw SystemError("\(path) is not a regular file", code: EINVAL)
    }
    var bytes: [UInt8] = []
    if status.st_size <= limit {
      bytes.reserveCapacity(Int(status.st_size))
      while bytes.count <= limit {
        let count = readSome(descriptor, into: &bytes)
        if count == 0 { return bytes }
        if count < 0 { throw SystemError.last("cannot read \(path)") }
      }
    }
    throw SystemError("cannot read \(path)", code: EFBIG)
  }

  /// Appends what one `read` gives, and returns its result.
  package static func readSome(_ descriptor: Int32, into bytes: inout [UInt8]) -> Int {
    withUnsafeTemporaryAllocation(byteCount: 65_536, alignment: 1) { buffer in
      var count: Int
      repeat { count = systemRead(descriptor, buffer) } while count < 0 && errno == EINTR
      if count > 0 { bytes.append(contentsOf: UnsafeRawBufferPointer(rebasing: buffer[..<count])) }
      return count
    }
  }

  /// Writes everything, and says whether it could.
  @discardableResult
  package static func write(_ bytes: [UInt8], to descriptor: Int32) -> Bool {
    var written = 0
    while written < bytes.count {
      let count = bytes[written...].withUnsafeBytes { systemWrite(descriptor, $0) }
      if count >= 0 {
        written += count
      } else if errno == EAGAIN {
        var writable = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&writable, 1, -1)
      } else if errno != EINTR {
        return false
      }
    }
    return true
  }

  /// Replaces a file so that no reader sees half of it. It keeps its owner, and unless `mode` is given its mode. A
  /// device, pipe or link is written through instead. What `isDurable` is on the disk by the time this returns.
  package static func replace(_ path: String, with bytes: [UInt8], mode: mode_t? = nil, isDurable: Bool = false) throws
  {
    var old = stat()
    let exists = lstat(path, &old) == 0
    let isSpecial = isWrittenThrough(path)
    let draft = isSpecial ? path : "\(path).\(UInt32.random(in: 0 ... .max)).tmp"
    let flags = O_WRONLY | O_CREAT | O_CLOEXEC | (isSpecial ? O_TRUNC : O_EXCL)
    let descriptor = open(draft, flags, mode ?? (exists && !isSpecial ? 0o600 : 0o644))
    guard descriptor >= 0 else { throw SystemError.last("cannot write \(path)") }
    defer { close(descriptor) }
    if exists, !isSpecial {
      // Only root can give a file away, but its owner can still keep the group.
      if fchown(descriptor, old.st_uid, old.st_gid) != 0 { _ = fchown(descriptor, .max, old.st_gid) }
      fchmod(descriptor, mode ?? old.st_mode & 0o777)
    }
    guard write(bytes, to: descriptor), !isDurable || fsync(descriptor) == 0, isSpecial || rename(draft, path) == 0
    else {
      let error = SystemError.last("cannot write \(path)")
      if !isSpecial { unlink(draft) }
      throw error
    }
    if isDurable { withFolder(folder(of: path) + ".") { _ = fsync($0) } }
  }

  /// Whether `replace` writes to the path itself, and so needs no right to its folder.
  package static func isWrittenThrough(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0 && status.st_mode & S_IFMT != S_IFREG
  }

  /// Runs `body` while no other process that asks the same for this folder does.
  package static func locking<Result>(folder path: String, _ body: () throws -> Result) rethrows -> Result {
    try withFolder(path) { descriptor in
      while flock(descriptor, LOCK_EX) != 0, errno == EINTR {}
      return try body()
    }
  }

  private static func withFolder<Result>(_ path: String, _ body: (Int32) throws -> Result) rethrows -> Result {
    let descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    defer { close(descriptor) }
    return try body(descriptor)
  }

  /// The same for every name of one regular file; nil for anything else.
  package static func identity(_ path: String) -> [UInt64]? {
    var status = stat()
    guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
    return [UInt64(truncatingIfNeeded: status.st_dev), UInt64(status.st_ino)]
  }

  package static func stamp(_ path: String) -> Stamp? {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    let time = Platform.modificationTime(status)
    return Stamp(
      inode: UInt64(status.st_ino), size: Int(status.st_size), modified: time.tv_sec &* .second &+ time.tv_nsec)
  }

  /// The end to read and the end to write. No child inherits them.
  package static func makePipe() throws -> [Int32] {
    var ends: [Int32] = [-1, -1]
    guard pipe(&ends) == 0 else { throw SystemError.last("cannot make a pipe") }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    return ends
  }

  package static func exists(_ path: String) -> Bool { stamp(path) != nil }

  /// Makes a folder and any missing parents, for this user alone.
  package static func makeFolder(_ path: String) throws {
    guard !path.isEmpty, !exists(path) else { return }
    try makeFolder(String(folder(of: path).dropLast()))
    guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw SystemError.last("cannot create \(path)") }
  }

  /// The path itself, or with -2, -3 and so on before its suffix.
  package static func unusedPath(_ stem: String, suffix: String = "") -> String {
    (1...).lazy.map { stem + ($0 == 1 ? "" : "-\($0)") + suffix }.first { !exists($0) } ?? stem + suffix
  }

  package static func absolute(_ path: String) throws -> String {
    guard let resolved = realpath(path, nil) else { throw SystemError.last("cannot find \(path)") }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package static func makeTemporaryFolder() throws -> String {
    let parent = getenv("TMPDIR").map { String(cString: $0) } ?? "/tmp"
    var template = Array("\(parent)/mockpager.XXXXXX".utf8CString)
    guard mkdtemp(&template) != nil else { throw SystemError.last("cannot create a folder in \(parent)") }
    return String(decoding: template.dropLast().map { UInt8(bitPattern: $0) }, as: UTF8.self)
  }

  /// Removes a folder with all that is in it. A link is removed, and never followed.
  package static func removeFolder(_ path: String) {
    var status = stat()
    guard lstat(path, &status) == 0, status.st_mode & S_IFMT == S_IFDIR else {
      unlink(path)
      return
    }
    chmod(path, 0o700)
    for name in names(inFolder: path) { removeFolder("\(path)/\(name)") }
    rmdir(path)
  }

  package static func names(inFolder path: String) -> [String] {
    guard let folder = opendir(path) else { return [] }
    defer { closedir(folder) }
    var names: [String] = []
    while let entry = readdir(folder), let name = entry.pointer(to: \.d_name) {
      names.append(String(cString: UnsafeRawPointer(name).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }.sorted()
  }

  /// The path up to and with its last slash; empty for a bare name.
  package static func folder(of path: String) -> String {
    path.lastIndex(of: "/").map { String(path[...$0]) } ?? ""
  }

  /// Fills any closed standard stream, whose number a socket would otherwise take, and be written to as the log.
  package static func occupyStandardStreams() {
    for stream in STDIN_FILENO...STDERR_FILENO where fcntl(stream, F_GETFD) < 0 { _ = open("/dev/null", O_RDWR) }
  }

  /// The limit on open descriptors before `allowDescriptors` was first called.
  package static let descriptorLimitAtStart: rlimit = descriptorLimit

  private static var descriptorLimit: rlimit {
    var limit = rlimit(rlim_cur: 256, rlim_max: 256)
    getrlimit(.init(Platform.descriptorLimit), &limit)
    return limit
  }

  /// Raises the limit on open descriptors toward `wanted`, and returns what is allowed.
  package static func allowDescriptors(_ wanted: Int) -> Int {
    _ = descriptorLimitAtStart
    var limit = descriptorLimit
    var raised = limit
    raised.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, rlim_t(wanted)))
    if setrlimit(.init(Platform.descriptorLimit), &raised) == 0 { limit = raised }
    return Int(min(limit.rlim_cur, rlim_t(wanted)))
  }
}

// `File.read` and `File.write` hide the C functions inside the type.
private func systemRead(_ descriptor: Int32, _ buffer: UnsafeMutableRawBufferPointer) -> Int {
  read(descriptor, buffer.baseAddress, buffer.count)
}

private func systemWrite(_ descriptor: Int32, _ buffer: UnsafeRawBufferPointer) -> Int {
  write(descriptor, buffer.baseAddress, buffer.count)
}
