"""The cost of judging an incremental sync."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import mockpager, serve

from .client import connect, encode
from .effort import Effort
from .events import VERDICT
from .machine import peak_megabytes, resident_megabytes
from .report import Figure, ratios, require, summary

ROWS: int = 1_000_000

_CONFIG: Path = Path(__file__).with_name("sync.yaml")
_CLIENT: Path = Path(__file__).with_name("sync_client.py")
_PAGE_SIZE: int = 10_000


def whole_battery(effort: Effort) -> Iterator[Figure]:
    """Every scenario of `check --sync`, for a client that starts quickly"""
    seconds = []
    for _ in range(effort.rounds):
        began = time.perf_counter()
        done = mockpager("check", "--sync", "--config", _CONFIG, "--format=json", "--", sys.executable, "-IS", _CLIENT)
        seconds.append(time.perf_counter() - began)
        require(done.stdout, f"check gave no report: {' '.join(done.stderr.split())}")
        # The client reads no windows.
        scenarios = [each for each in json.loads(done.stdout)["scenarios"] if each["name"] != "window-edge"]
        others = [scenario["name"] for scenario in scenarios if scenario["result"] != "pass"]
        require(not others, f"the client did not pass {', '.join(others)}")
    work = f"`check --sync` with a Python client, {len(scenarios)} scenarios (all but `window-edge`)"
    yield Figure(work, summary(seconds, " s", 1))


def verdict(effort: Effort) -> Iterator[Figure]:
    """Time and memory of the sync verdict, for a million rows and for a tenth of them"""
    rounds = [(_verdict(ROWS // 10), _verdict(ROWS)) for _ in range(effort.rounds)]
    for index, (cost, unit) in enumerate((("Time", " ms"), ("Growth in peak memory", " MB"))):
        tenths, wholes = zip(*((tenth[index], whole[index]) for tenth, whole in rounds), strict=True)
        factors = ratios(wholes, tenths)
        measured = f"{summary(factors, '×', 1)}: {summary(wholes, unit)}; a tenth {summary(tenths, unit)}"
        yield Figure(f"{cost} for the sync verdict on {ROWS:,} rows", measured)


def _verdict(count: int) -> tuple[float, float]:
    """Milliseconds and megabytes. One row in a hundred has changed, and the destination has missed one more change."""
    changed = count // 100
    with serve("--config", _CONFIG, "--items", str(count)) as server, connect(server.url) as client:
        changes = "/_mockpager/collections/orders/changes"
        client.fetch(changes, {"touch": changed})
        rows, url = [], f"/orders?limit={_PAGE_SIZE}"
        while url:
            page = client.json(url.removeprefix(server.url))
            rows += page["items"]
            url = page["next"]
        require(len(rows) == count, f"the walk met {len(rows)} rows")
        client.fetch(changes, {"touch": {"ids": [count]}})
        body = encode({"sync": True, "items": rows})

        # This resets the peak, so that the walk's is not counted.
        Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")
        before, began = resident_megabytes(server.process.pid), time.perf_counter()
        findings = client.json(VERDICT, body)["findings"]
        milliseconds = (time.perf_counter() - began) * 1000
        megabytes = peak_megabytes(server.process.pid) - before
    found = [(finding["code"], finding["ids"]) for finding in findings]
    require(found == [("stale-row", [count])], f"the verdict found {found}")
    return milliseconds, megabytes
