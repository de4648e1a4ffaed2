"""The work of the `growth` benchmark whose cost is memory."""

import json
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness import BINARY

from .client import PATIENCE_SECONDS, Client
from .events import CHANGES, CONFIG, LARGEST_PAGE, ids, serve_events
from .filling import SANDBOXES_MIB, fill
from .machine import MEBIBYTE, MEGABYTE, peak_megabytes, resident_megabytes
from .report import InvalidRun, TooSlow, require

OWN_IDS: int = 1000
MOVING_SANDBOXES: int = 3

_MOVE: dict = {"move": {"from": "head", "to": "tail"}}
_PRINTER: Path = Path(__file__).with_name("printing_client.py")


def own_ids(pages: int) -> float:
    """Growth in MiB. The journal cannot work these ids out from the items' numbers."""
    given = [str(uuid.UUID(int=number)) for number in range(OWN_IDS)]
    path = f"/events?per_page={OWN_IDS}"
    with serve_events(100) as (server, client):
        client.fetch(CHANGES, {"insert": {"items": [{"id": each} for each in given]}})
        first = client.fetch(path)
        before = resident_megabytes(server.process.pid)
        require(all(client.fetch(path) == first for _ in range(pages)), "the page changed")
        growth = resident_megabytes(server.process.pid) - before
        entry = client.json("/_mockpager/requests?last=1")["requests"][0]
    require(ids(json.loads(first)) == given == entry["ids"], "the page or the journal lacks the given ids")
    return growth * MEGABYTE / MEBIBYTE


def walks_between_moves(moves: int, walks: int) -> str:
    """Each walk begins on another version of the list, which the history must not keep."""
    with serve_events(100) as (server, client):
        return fill(server, SANDBOXES_MIB, "walks", _walks(client, moves, walks))


def check_distinct(size: int) -> float:
    """Peak in MB, for a correct client of a long list."""
    # Most ids have six digits, and each has its line.
    count = size // 7
    return _check(count, "".join(f"{number}\n" for number in range(1, count + 1)), "pass")


def check_repeated(size: int) -> float:
    """Peak in MB, for a client that prints one short id again and again."""
    return _check(1, "1\n" * (size // 2), "fail")


def _walks(client: Client, moves: int, walks: int) -> Iterator[bool]:
    for number in range(MOVING_SANDBOXES):
        base = f"/_sandbox/s{number}"
        if not client.fits(base + CHANGES, [_MOVE] * moves):
            yield False
        for walk in range(walks):
            yield client.fits(f"{base}/events?above={walk}") and client.fits(base + CHANGES, _MOVE)
        head = client.json(f"{base}/_mockpager/collections/events?limit=1")
        require(head["ids"] == [(moves + walks) % head["total"] + 1], f"the moves left {head}")


def _check(count: int, printed: str, expected: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        output, report = Path(folder, "ids"), Path(folder, "report.json")
        output.write_text(printed)
        peak = _own_peak(
            *(BINARY, "check", "--config", CONFIG, "--endpoint", "events", "--scenario", "baseline"),
            *("--items", str(count), "--page-size", str(LARGEST_PAGE), "--format", "json", "--output", report),
            *("--", sys.executable, "-IS", _PRINTER, str(-(-count // LARGEST_PAGE)), output),
        )
        require(report.exists(), "check gave no report")
        baseline = json.loads(report.read_text())["scenarios"][0]
    codes = [finding["code"] for finding in baseline["findings"]]
    require(baseline["result"] == expected and set(codes) <= {"duplicate-item"}, f"check found {codes}")
    return peak


def _own_peak(*command: str | Path) -> float:
    """Polled, because the peak that the kernel reports at exit counts other processes in."""
    peak, deadline = 0.0, time.monotonic() + PATIENCE_SECONDS
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            if time.monotonic() > deadline:
                process.kill()
                raise TooSlow(f"given up after {PATIENCE_SECONDS} s")
            with suppress(InvalidRun):
                peak = peak_megabytes(process.pid)
            time.sleep(0.001)
    return peak
