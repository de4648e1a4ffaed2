"""The time and memory that a large data file takes, from the start of the process to its last row being served."""

import json
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from harness import serve

from .effort import Effort
from .machine import MEGABYTE, peak_megabytes
from .report import Figure, ratios, require, summary

ROWS: int = 1_000_000

_CITIES: tuple[str, ...] = ("Lisbon", "São Paulo", "Kraków", "Nairobi", "Osaka", "Québec", "Tromsø")


@dataclass
class DataFile:
    path: Path
    rows: int
    seconds: list[float] = field(default_factory=list)
    peaks: list[float] = field(default_factory=list)

    def write(self) -> None:
        with self.path.open("w", encoding="utf-8") as file:
            file.writelines(_line(number) for number in range(1, self.rows + 1))

    def load(self) -> None:
        began = time.perf_counter()
        with serve("--data", self.path) as server:
            page = server.json(f"/{self.path.stem}?per_page=1&page={self.rows}")
            self.seconds.append(time.perf_counter() - began)
            self.peaks.append(peak_megabytes(server.process.pid))
        require(page["data"] == [json.loads(_line(self.rows))], f"the last row is {page['data']}")


def json_lines(effort: Effort) -> Iterator[Figure]:
    """Loading a million rows of JSON Lines, and a tenth of them"""
    with tempfile.TemporaryDirectory() as folder:
        whole, tenth = DataFile(Path(folder, "whole.jsonl"), ROWS), DataFile(Path(folder, "tenth.jsonl"), ROWS // 10)
        whole.write()
        tenth.write()
        for _ in range(effort.rounds):
            whole.load()
            tenth.load()
        size = whole.path.stat().st_size / MEGABYTE

    work, multiples = f"{ROWS:,} rows of JSON Lines ({size:.0f} MB)", [peak / size for peak in whole.peaks]
    yield Figure(f"Time to load {work}", summary(whole.seconds, " s", 2))
    measured = f"{summary(multiples, '×', 2)}: {summary(whole.peaks, ' MB')}"
    yield Figure(f"Peak memory for {work}", measured)
    yield _tenth("Time to load", ratios(tenth.seconds, whole.seconds), summary(tenth.seconds, " s", 2))
    yield _tenth("Peak memory for", ratios(tenth.peaks, whole.peaks), summary(tenth.peaks, " MB"))


def _tenth(cost: str, shares: list[float], raw: str) -> Figure:
    return Figure(f"{cost} a tenth of those rows", f"{summary(shares, '×', 2)}: {raw}")


def _line(number: int) -> str:
    # Ids in no order, so that an index cannot be had for free.
    identifier = number * 2_654_435_761 % 2**32
    return (
        f'{{"id":{identifier},"name":"Customer {number}","email":"customer{number}@example.com",'
        f'"city":"{_CITIES[number % len(_CITIES)]}","balance":{identifier % 100_000 / 100},'
        f'"active":{"true" if number % 3 else "false"}}}\n'
    )
