"""Figures, and the table that shows them."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median


class InvalidRun(Exception):
    """The work was not done as described, so it has no figure."""


class TooSlow(InvalidRun):
    """The work was given up for taking too long."""


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    is_valid: bool = True
    """If not, `measured` says why."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InvalidRun(otherwise)


def attempt(work: str, measure: Callable[[], str]) -> Figure:
    """One row, which leaves the others to be measured if it fails."""
    try:
        return Figure(work, measure())
    except InvalidRun as reason:
        return Figure(work, str(reason), is_valid=False)


def summary(values: Sequence[float], unit: str, decimals: int = 0) -> str:
    """The median and the range, as in "12 ms (11 to 15)"."""
    middle, low, high = (f"{value:,.{decimals}f}" for value in (median(values), min(values), max(values)))
    return f"{middle}{unit}" if len(values) == 1 else f"{middle}{unit} ({low} to {high})"


def ratios(numerators: Iterable[float], denominators: Iterable[float]) -> list[float]:
    return [numerator / denominator for numerator, denominator in zip(numerators, denominators, strict=True)]


def table(figures: Iterable[Figure]) -> str:
    rows = [("Work", "Measured"), ("---", "---")]
    rows += [(each.work, each.measured if each.is_valid else f"**Invalid:** {each.measured}") for each in figures]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def progress(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
