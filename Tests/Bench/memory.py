"""Resident memory, with the pages of the binary and of shared libraries counted in."""

import json
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from harness import serve

from .effort import Effort
from .machine import peak_megabytes, resident_megabytes
from .report import Figure, require, summary
from .workload import ANY_PAGE, FULL_PAGES, ITEMS, products, serve_billion
from .wrk import Load

SANDBOXES: int = 5000


def idle(effort: Effort) -> Iterator[Figure]:
    """Memory of a server that has just started"""
    sizes = []
    for _ in range(effort.rounds):
        with serve() as server:
            server.fetch("/_mockpager/health")
            sizes.append(resident_megabytes(server.process.pid))
    yield Figure("Memory, idle", summary(sizes, " MB", 1))


def last_page(effort: Effort) -> Iterator[Figure]:
    """Peak memory for the last page of a billion items"""
    sizes = []
    for _ in range(effort.rounds):
        with serve_billion() as server:
            last = products(server.json(f"{ANY_PAGE}{FULL_PAGES + 1}"))[-1]
            require(last["name"] == f"Product {ITEMS}", f"the last item is {last['name']}")
            sizes.append(peak_megabytes(server.process.pid))
    yield Figure("Peak memory, the last page of a billion items", summary(sizes, " MB", 1))


def sustained_load(effort: Effort) -> Iterator[Figure]:
    """Memory after a minute of random pages at full load, and through another minute"""
    seconds, slices = effort.full_load_seconds, 3
    with serve_billion() as server:
        load, pid = Load(server, is_random=True), server.process.pid
        rate = load.run(seconds).rate
        sizes, peak = [resident_megabytes(pid)], peak_megabytes(pid)
        for _ in range(slices):
            load.run(seconds // slices)
            sizes.append(resident_megabytes(pid))

    measured = f"{sizes[0]:.1f} MB, with a peak of {peak:.1f} MB, at {rate:,.0f}/s"
    yield Figure(f"Memory after {seconds} s of random pages at full load", measured)
    growth, course = max(sizes[1:]) - sizes[0], ", ".join(f"{size:.1f}" for size in sizes)
    yield Figure(
        f"Growth in another {seconds} s",
        f"{growth:+.1f} MB: {course} MB at intervals of {seconds // slices} s",
    )


def sandboxes(effort: Effort) -> Iterator[Figure]:
    """Peak memory for 5,000 sandboxes, each with a walk and a change"""
    sizes = []
    for _ in range(effort.rounds):
        with serve("--insert", "2", "--after-page", "1") as server:
            with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as connection:
                for number in range(SANDBOXES):
                    count = sum(_page_length(connection, f"test-{number}", page) for page in range(1, 5))
                    require(count == 36, f"a walk met {count} products, not 34 and the 2 that an insertion repeats")
            sizes.append(peak_megabytes(server.process.pid))
            kept = [each for each in server.json("/_mockpager/sandboxes")["sandboxes"] if each["requests"] == 4]
            require(len(kept) == SANDBOXES, f"{len(kept)} sandboxes were kept")
    work = f"Peak memory, {SANDBOXES:,} sandboxes, each with a walk of 4 pages and an insertion"
    yield Figure(work, summary(sizes, " MB", 1))


def _page_length(connection: HTTPConnection, sandbox: str, page: int) -> int:
    connection.request("GET", f"/_sandbox/{sandbox}/products/{page}")
    reply = connection.getresponse()
    require(reply.status == 200, f"page {page} in {sandbox} got {reply.status}")
    return len(products(json.load(reply)))
