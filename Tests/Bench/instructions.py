"""The instructions that a request takes in user space. Unlike a rate, the count does not drift with the machine.

Two runs differ only in their number of requests, so starting, warming up and stopping cancel out.
"""

import random
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import BINARY

from .client import connect
from .effort import Effort
from .machine import tool
from .report import Figure, require
from .workload import ANY_PAGE, FULL_PAGES, ITEMS, PAGE_SIZE, products

WARM_UP: int = 100
REQUESTS: int = 1000


@dataclass(frozen=True)
class Count:
    total: float
    outside_memset: float
    """libmicrohttpd clears its buffer with `rep stosb`, which Callgrind counts once for each byte."""


# Names are written in full on every line, so that a line can be read without those before it.
_CALLGRIND_OPTIONS: tuple[str, ...] = ("--tool=callgrind", "--compress-strings=no", "--compress-pos=no")


def per_request(_: Effort) -> Iterator[Figure]:
    """Instructions for one request, counted by Callgrind"""
    yield from _figures("one 6 KB page, repeatedly", _per_request(is_random=False))
    yield from _figures("random pages of a billion items", _per_request(is_random=True))


def profiles(*, is_random: bool) -> tuple[str, str]:
    """Callgrind's output for the warm-up alone, and for the warm-up and the requests."""
    count = WARM_UP + REQUESTS
    pages = random.Random(1).sample(range(1, FULL_PAGES + 1), count) if is_random else [FULL_PAGES // 2] * count
    return _profile(pages[:WARM_UP]), _profile(pages)


def _per_request(*, is_random: bool) -> Count:
    short, long = map(_count, profiles(is_random=is_random))
    return Count((long.total - short.total) / REQUESTS, (long.outside_memset - short.outside_memset) / REQUESTS)


def _profile(pages: Sequence[int]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "callgrind.out")
        command = [
            *(tool("valgrind"), *_CALLGRIND_OPTIONS, f"--callgrind-out-file={output}", f"--log-file={folder}/log"),
            *(BINARY, "serve", "--port", "0", "--quiet", "--items", str(ITEMS)),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                url = re.search(r"http://\S+", process.stdout.readline())
                require(url, "mockpager did not start under Valgrind")
                _read(url[0], pages)
            finally:
                process.terminate()
        return output.read_text()


def _read(url: str, pages: Sequence[int]) -> None:
    with connect(url) as client:
        for page in pages:
            last = products(client.json(f"{ANY_PAGE}{page}"))[-1]["name"]
            require(last == f"Product {page * PAGE_SIZE}", f"page {page} ended with {last}")


def _count(profile: str) -> Count:
    total = re.search(r"^totals: (\d+)", profile, re.MULTILINE)
    require(total, "Callgrind wrote no total")
    library = "".join(part for part in profile.split("\nob=") if "libmicrohttpd" in part.partition("\n")[0])
    cleared = re.findall(r"^cfn=.*memset.*\ncalls=.*\n\d+ (\d+)", library, re.MULTILINE)
    return Count(int(total[1]), int(total[1]) - sum(map(int, cleared)))


def _figures(work: str, count: Count) -> Iterator[Figure]:
    yield Figure(f"Instructions a request, {work}", f"{count.total:,.0f}")
    yield Figure("The same outside libmicrohttpd's `memset`", f"{count.outside_memset:,.0f}")
