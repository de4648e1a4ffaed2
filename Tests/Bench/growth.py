"""How a cost grows when the work is ten times as large. The sizes named are the larger ones."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from . import growth_memory, growth_time
from .effort import Effort
from .report import Figure, attempt, ratios, require, summary
from .workload import ITEMS

Measure = Callable[[int], float]
"""From the size of the work to its cost."""


def tenfold(effort: Effort) -> Iterator[Figure]:
    """Time and memory for large work, and for a tenth of it"""
    for source, measure in (("generated items", growth_time.since_generated), ("rows", growth_time.since_in_file)):
        for order, query in (("", ""), (", sorted by time", "&sort=at")):
            work = f"A page with a new `since`, of 1,000,000 {source}{order}"
            yield attempt(work, partial(_search, partial(measure, query), 1_000_000))
    for work, measure, size in (
        ("40,000 updates in one call", growth_time.updates, 40_000),
        ("A reversed page after 40,000 random insertions", growth_time.reversed_page, 40_000),
    ):
        yield attempt(work, partial(_linear, measure, size, effort))
    work = "A perfect walk of 140,000 items sorted by a random field"
    yield attempt(work, partial(_passes, 140_000))

    work = "Growth in memory over 4,000 pages of 1,000 inserted items with ids of their own"
    yield attempt(work, partial(_memory, " MiB", growth_memory.own_ids, 4000))
    work = "Growth in memory for 3 sandboxes, each with 70,000 moves, then 950 filtered walks with a move between"
    yield attempt(work, _walks_between_moves)
    for kind, measure in (("distinct", growth_memory.check_distinct), ("repeated", growth_memory.check_repeated)):
        work = f"Peak memory of `check` for 8 MB of {kind} ids"
        yield attempt(work, partial(_memory, " MB", measure, 8_000_000))


def client_writes(effort: Effort) -> Iterator[Figure]:
    """A client's writes, as the list and their number grow"""
    work = f"A write to a list of {ITEMS:,} items, against one of {growth_time.SHORT_LIST}"
    yield attempt(work, partial(_writes, effort))
    work = "2,000 pairs of a `POST` and a sorted, filtered page"
    yield attempt(work, partial(_linear, growth_time.write_read_pairs, 2000, effort))
    work = "A child's `POST` with its own id, among 20,000 parents"
    yield attempt(work, partial(_search, growth_time.child_with_own_id, 20_000))


def _search(measure: Measure, size: int) -> str:
    tenth, whole = measure(size // 10), measure(size)
    return f"{whole / tenth:.1f}×: {whole:,.2f} ms; a tenth {tenth:,.2f} ms"


def _linear(measure: Measure, size: int, effort: Effort) -> str:
    tenths, wholes = zip(*((measure(size // 10), measure(size)) for _ in range(effort.rounds)), strict=True)
    factors = ratios(wholes, tenths)
    return f"{summary(factors, '×', 1)}: {summary(wholes, ' ms', 1)}; a tenth {summary(tenths, ' ms', 1)}"


def _writes(effort: Effort) -> str:
    rounds = [(growth_time.writes(growth_time.SHORT_LIST), growth_time.writes(ITEMS)) for _ in range(effort.rounds)]
    parts = []
    for method in rounds[0][0]:
        shorts, longs = zip(*((short[method], long[method]) for short, long in rounds), strict=True)
        factors = ratios(longs, shorts)
        parts.append(f"{method} {summary(factors, '×', 1)}: {median(longs):.2f} ms against {median(shorts):.2f} ms")
    return "; ".join(parts)


def _passes(size: int) -> str:
    (tenth, tenth_ms), (whole, whole_ms) = growth_time.sorted_walk(size // 10), growth_time.sorted_walk(size)
    require(whole == tenth == "pass", f"the verdict is `{whole}`, and for a tenth `{tenth}`")
    return f"`{whole}` in {whole_ms:,.0f} ms; a tenth `{tenth}` in {tenth_ms:,.0f} ms"


def _memory(unit: str, measure: Measure, size: int) -> str:
    tenth, whole = measure(size // 10), measure(size)
    return f"{whole:,.1f}{unit}; a tenth {tenth:,.1f}{unit}"


def _walks_between_moves() -> str:
    tenth, whole = growth_memory.walks_between_moves(7000, 95), growth_memory.walks_between_moves(70_000, 950)
    return f"{whole}; a tenth {tenth}"
