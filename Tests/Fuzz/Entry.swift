import PagerProcess
import PagerSystem

private let chosen: FuzzTarget? = ChildProcess.environment["FUZZ_TARGET"].flatMap(FuzzTarget.init)

/// libFuzzer calls this with each input.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  precondition(chosen?.holds(for: Array(UnsafeBufferPointer(start: start, count: count))) == true)
  return 0
}
