"""Gathers the correct clients, their mutants, and the slips described in slips/*.toml.

A slip has these keys:
  of     the correct client that it is made from
  edits  pairs of old and new text; the old must occur once in the client and `get` together
  cause  the codes, one of which must come first in the first failing scenario
  says   words that this finding's message must hold
  flag   an option of `check` that it takes to see the bug
  endpoint, demands   in place of the client's own
  only   the scenarios to run after the baseline, to save time; then none is counted as its only killer
"""

import inspect
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from Accuracy import clients, retry  # noqa: F401 - importing the clients registers them
from Accuracy.mutants import mutants
from Accuracy.subject import CORRECT, NOT_MUTATED, Subject

HERE: Path = Path(__file__).resolve().parent
_GET: str = inspect.getsource(retry.get)


def read_toml(name: str | Path) -> dict[str, Any]:
    return tomllib.loads((HERE / name).read_text())


def _with_get(subject: Subject) -> Subject:
    return replace(subject, source=f"{_GET}\n\n{subject.source}")


def slip(name: str, keys: dict[str, Any], parent: Subject) -> Subject:
    source = parent.source
    for old, new in keys["edits"]:
        if source.count(old) != 1:
            raise ValueError(f"{name}: {old!r} occurs {source.count(old)} times in {parent.name}")
        line = source[: source.index(old) + 1].rpartition("\n")[2]
        indent = " " * (len(line) - len(line.lstrip()))
        source = source.replace(old, new.replace("\n", "\n" + indent))
    return replace(
        parent,
        name=name,
        parent=parent.name,
        source=source,
        flag=keys.get("flag", parent.flag),
        endpoint=keys.get("endpoint", parent.endpoint),
        demands=keys.get("demands", parent.demands),
        scenarios=tuple(keys.get("only", ())),
        causes=tuple(keys["cause"]),
        words=tuple(keys.get("says", ())),
    )


def corpus() -> dict[str, Subject]:
    subjects = [_with_get(subject) for subject in CORRECT.values()]
    for path in sorted(HERE.glob("slips/*.toml")):
        subjects += [
            slip(f"slip.{name}", keys, _with_get(CORRECT[keys["of"]])) for name, keys in read_toml(path).items()
        ]
    for parent in CORRECT.values():
        if parent.name not in NOT_MUTATED:
            subjects += map(_with_get, mutants(parent))
    return {subject.name: subject for subject in subjects}
