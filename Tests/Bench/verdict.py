"""What a verdict costs, for a walk of a million items and of a tenth of them."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from .client import Client, connect, encode
from .effort import Effort
from .events import VERDICT, ids, serve_events, time_of
from .machine import peak_megabytes, resident_megabytes
from .report import Figure, require

ITEMS: int = 1_000_000
PAGE_SIZE: int = 10
WINDOW_SIZE: int = 100

Walk = Callable[[Client, int], list[int]]
"""Reads a list of so many items, and gives the ids that came."""


def tenfold(effort: Effort) -> Iterator[Figure]:
    """Time and memory of a verdict on a client that lost one item in a hundred"""
    walks: dict[str, Walk] = {
        f"in pages of {PAGE_SIZE}, sorted by a random field": _sorted,
        f"in pages of {PAGE_SIZE}, with an insertion after each": _shifting,
        f"in windows of {WINDOW_SIZE}": _seeking,
    }
    for how, walk in walks.items():
        tenth, whole = (_cost(walk, count, effort) for count in (ITEMS // 10, ITEMS))
        for index, (cost, unit) in enumerate((("Time", "ms"), ("Growth in peak memory", "MB"))):
            factor = whole[index] / tenth[index]
            measured = f"{factor:.1f}×: {whole[index]:,.0f} {unit}; a tenth {tenth[index]:,.0f} {unit}"
            yield Figure(f"{cost} for the verdict on {ITEMS:,} items {how}", measured)


def _sorted(client: Client, count: int) -> list[int]:
    return _pages(client, "sort=score&")


def _shifting(client: Client, count: int) -> list[int]:
    client.fetch("/_mockpager/rules", {"insert": 1})
    return _pages(client, "")


def _seeking(client: Client, count: int) -> list[int]:
    windows = (f"/events?per_page={WINDOW_SIZE}&since={time_of(first)}" for first in range(1, count, WINDOW_SIZE))
    return [each for window in windows for each in ids(client.json(window))]


def _pages(client: Client, query: str) -> list[int]:
    held: list[int] = []
    number = 0
    while page := ids(client.json(f"/events?{query}per_page={PAGE_SIZE}&page={(number := number + 1)}")):
        held += page
    return held


def _cost(walk: Walk, count: int, effort: Effort) -> tuple[float, float]:
    """The median milliseconds, and the megabytes that the first verdict added."""
    with serve_events(count) as (server, client):
        held = [each for each in dict.fromkeys(walk(client, count)) if each % 100]
        body, pid = encode({"ids": held, "lists": "all"}), server.process.pid
        # This resets the peak, so that the walk's is not counted.
        Path(f"/proc/{pid}/clear_refs").write_text("5")
        before, times, peaks = resident_megabytes(pid), [], []
        for _ in range(effort.rounds):
            # The walk has used up most of its own connection's patience.
            with connect(server.url) as asker:
                began = time.perf_counter()
                findings = asker.json(VERDICT, body)["findings"]
                times.append((time.perf_counter() - began) * 1000)
            peaks.append(peak_megabytes(pid))
    found = [(finding["code"], finding["count"]) for finding in findings if finding["severity"] == "violation"]
    require(found == [("dropped-item", count // 100)], f"the verdict found {findings}")
    return median(times), peaks[0] - before
