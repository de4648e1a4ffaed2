import CProcess
import PagerSystem

extension Platform {
  #if os(Linux)
    /// Makes this process the parent of any descendant whose own parent ends.
    package static func adoptOrphans() { _ = become_subreaper() }

    static func childProcesses(of parents: [pid_t]) -> [pid_t] {
      File.names(inFolder: "/proc").compactMap { pid_t($0) }.filter { process in
        // The line reads "pid (name) state parent …", and the name may hold anything.
        guard let line = try? File.read("/proc/\(process)/stat", limit: 4096),
          let nameEnd = line.lastIndex(of: UInt8(ascii: ")"))
        else { return false }
        let fields = String(decoding: line[nameEnd...], as: UTF8.self).split(separator: " ")
        return fields.count > 2 && pid_t(fields[2]).map(parents.contains) == true
      }
    }
  #else
    /// macOS cannot adopt orphans, so only a child's process group can be ended.
    package static func adoptOrphans() {}

    static func childProcesses(of parents: [pid_t]) -> [pid_t] {
      parents.flatMap { parent in
        var children = [pid_t](repeating: 0, count: 4096)
        proc_listchildpids(parent, &children, Int32(children.count * MemoryLayout<pid_t>.size))
        return children.filter { $0 > 0 }
      }
    }
  #endif
}
