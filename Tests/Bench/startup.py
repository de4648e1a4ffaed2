"""The time from starting a process to holding its first page. Nothing is pinned: a JVM starts faster on all cores."""

import time
from collections.abc import Iterator

from harness import BINARY

from .effort import Effort
from .peers import Command, free_port, launch, wiremock_command
from .report import Figure, ratios, summary
from .workload import ITEMS


def first_reply(effort: Effort) -> Iterator[Figure]:
    """Start to first reply, against WireMock"""
    ours, theirs = [], []
    for _ in range(1 + effort.rounds):
        port = free_port()
        milliseconds, body = _time([BINARY, "serve", "--quiet", "--port", str(port), "--items", str(ITEMS)], port)
        ours.append(milliseconds)
        port = free_port()
        with wiremock_command(body, port) as command:
            theirs.append(_time(command, port)[0])
    # The first round only brings the files into the page cache.
    ours, theirs = ours[1:], theirs[1:]

    yield Figure("Start to first reply", summary(ours, " ms", 1))
    measured = f"{summary(ratios(theirs, ours), '×')}: WireMock {summary(theirs, ' ms')}"
    yield Figure("The same, as times faster than WireMock", measured)


def _time(command: Command, port: int) -> tuple[float, bytes]:
    began = time.perf_counter()
    with launch(command, port) as (_, body):
        return (time.perf_counter() - began) * 1000, body
