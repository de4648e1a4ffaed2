"""Checks a client inside this process, since starting Python would be most of the cost of a generated scenario."""

import sys
from collections.abc import Callable
from pathlib import Path

from Accuracy import wire
from Accuracy.corpus import HERE
from Accuracy.subject import Subject
from harness import ROOT, serve

sys.path.insert(0, str(ROOT / "Sources/Python"))

from mockpager import Report
from mockpager._check import Check
from mockpager._control import Control

_WIRE = compile(Path(wire.__file__).read_text(), wire.__file__, "exec")
_JOBS: int = 4


def _function(subject: Subject) -> Callable[[dict], list]:
    code = compile(subject.source, subject.name, "exec")

    def call(start: dict) -> list:
        # Each run has globals of its own, as a program would.
        names = {"__name__": "client"}
        exec(_WIRE, names)  # noqa: S102
        names["ORIGIN"] = start["url"]
        exec(code, names)  # noqa: S102
        return names[subject.function](start["first_page_url"].partition("?")[0])

    return call


def _options(subject: Subject) -> dict[str, object]:
    options = {"endpoint": subject.endpoint, "jobs": _JOBS}
    for option in f"{subject.flag} {subject.demands}".split("--")[1:]:
        name, *values = option.split()
        if name in ("ignore", "param", "skip"):
            options.setdefault(name, []).extend(values)
        else:
            options[name] = values[0] if values else True
    return options


def check(subject: Subject, seed: int | None = None, explore: int | None = None) -> Report:
    """Without `explore`, this runs the whole battery."""
    options = _options(subject) | ({"explore": explore} if explore else {})
    settings = [] if seed is None else ["--seed", str(seed)]
    is_preset = subject.config == "preset"
    source = ["--preset", subject.endpoint] if is_preset else ["--config", HERE / f"configs/{subject.config}.yaml"]
    with serve(*source, *settings) as server:
        return Check(Control(server.url, None), _function(subject), lambda start: start, options).run()
