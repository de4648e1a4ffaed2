"""Compiles a client to a program that starts in a few milliseconds."""

import py_compile
import sys
from pathlib import Path

from Accuracy.corpus import HERE
from Accuracy.subject import Subject
from harness import ROOT

OUTPUT: Path = ROOT / ".build/accuracy"
_PROGRAMS: Path = OUTPUT / "programs"


def prepare() -> None:
    _PROGRAMS.mkdir(parents=True, exist_ok=True)
    py_compile.compile(str(HERE / "wire.py"), str(_PROGRAMS / "wire.pyc"), doraise=True)


def build(subject: Subject) -> list[str]:
    """Writes the program, with its source beside it for reading, and returns the command that runs it."""
    source = _PROGRAMS / f"{subject.name}.py"
    library = "Accuracy.sync.kit" if subject.is_sync else "Accuracy.feeds.kit" if subject.is_feed else "wire"
    source.write_text(
        f"import sys\nsys.path[:0] = {[str(_PROGRAMS), str(HERE.parent)]!r}\nfrom {library} import *\n\n\n"
        f"{subject.source}\n\nrun({subject.function})\n"
    )
    py_compile.compile(str(source), f"{source}c", doraise=True)
    return [sys.executable, "-IS", f"{source}c"]
