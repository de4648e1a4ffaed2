"""Type-checks Sources/ for macOS, and two of the libraries for iOS, on Linux. docs/macos.md says what that proves."""

import re
import sys
import tempfile
from graphlib import TopologicalSorter
from pathlib import Path

from sdk import SDK, CompileError, extract_darwin_headers

SOURCES: Path = Path(__file__).resolve().parents[2] / "Sources"
MODULES: dict[str, list[Path]] = {
    folder.name: files for folder in sorted(SOURCES.iterdir()) if (files := sorted(folder.rglob("*.swift")))
}
# The deployment targets of Package.swift.
TARGETS: dict[str, list[str]] = {
    "arm64-apple-ios16.0": ["MockPagerInProcess", "MockPagerRemote"],
    "arm64-apple-macos14.0": list(MODULES),
}


def imports(module: str) -> list[str]:
    text = "".join(file.read_text() for file in MODULES[module])
    return sorted(MODULES.keys() & re.findall(r"(?m)^ *(?:@?\w+ )*import (\w+)", text))


def build_order(modules: list[str]) -> list[str]:
    """These modules and all that they import, each after its imports."""
    graph: dict[str, list[str]] = {}
    waiting = list(modules)
    while waiting:
        if (module := waiting.pop()) not in graph:
            graph[module] = imports(module)
            waiting += graph[module]
    return list(TopologicalSorter(graph).static_order())


def c_modules(scratch: Path) -> list[str]:
    """The options that find the C modules. As SwiftPM does, it writes a module map for each that has none."""
    maps = list(SOURCES.glob("*/module.modulemap"))
    for headers in SOURCES.glob("*/include"):
        maps.append(scratch / f"{headers.parent.name}.modulemap")
        maps[-1].write_text(f'module {headers.parent.name} {{ umbrella "{headers}" export * }}\n')
    return [option for file in maps for option in ("-Xcc", f"-fmodule-map-file={file}")]


def typecheck(ziglang_wheel: Path, scratch: Path) -> None:
    headers = extract_darwin_headers(ziglang_wheel, scratch)
    options = ["-swift-version", "6", "-package-name", "mockpager", "-warnings-as-errors", *c_modules(scratch)]
    checked: set[str] = set()
    for triple, modules in TARGETS.items():
        sdk = SDK(triple, scratch / triple, headers)
        for module in build_order(modules):
            has_main_file = any(file.name == "main.swift" for file in MODULES[module])
            own = [] if has_main_file else ["-parse-as-library"]
            # The same code has passed with the same headers, and iOS 16 is the older system.
            if module in checked and not any("#if" in file.read_text() for file in MODULES[module]):
                own.append("-experimental-skip-non-inlinable-function-bodies")
            sdk.compile(module, MODULES[module], *options, *own)
            checked.add(module)
            print(f"{module} type-checks for {triple}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        try:
            typecheck(Path(sys.argv[1]), Path(folder))
        except CompileError as error:
            sys.exit(str(error))
