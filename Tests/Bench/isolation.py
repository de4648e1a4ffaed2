"""How long one test's heavy work keeps another test waiting. Nothing is pinned, so the work may use a spare core."""

import json
import struct
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from harness import serve

from .bystander import Bystander
from .client import connect, encode
from .effort import Effort
from .events import CHANGES, LARGEST_PAGE, VERDICT, ids, line, serve_events, write_events
from .report import Figure, attempt, require, summary

ITEMS: int = 1_000_000
SANDBOXES: int = 5000
BATCH: int = 40_000
IMAGE_SIDE: int = 4096

_SETTINGS: dict = {
    "scenarios": ["insert-few", "delete-behind", "server-error"],
    "rules": [{"when": {"page": page}, "insert": {"items": [{"name": "New"}]}} for page in range(2, 12)],
}


def bystander_waits(effort: Effort) -> Iterator[Figure]:
    """The wait for a plain page while another sandbox does heavy work"""
    jobs = {
        f"{ITEMS:,} items are sorted": _sort,
        f"{ITEMS:,} ids are judged": _verdict,
        f"`--watch` reloads {ITEMS:,} rows and {SANDBOXES:,} sandboxes with scenarios and rules": _reload,
        f"a batch of {BATCH:,} changes is applied": _batch,
        f"an image of {IMAGE_SIDE:,} by {IMAGE_SIDE:,} pixels is drawn": _image,
        f"a page of {LARGEST_PAGE:,} items is made": _large_page,
    }
    for name, job in jobs.items():
        yield attempt(f"A plain page while {name}", partial(_waits, job, effort))


def _waits(job: Callable[[], Bystander], effort: Effort) -> str:
    rounds = [job() for _ in range(effort.rounds)]
    p99s = [quantiles(each.waits_ms, n=100, method="inclusive")[-1] for each in rounds]
    worst, busy = max(max(each.waits_ms) for each in rounds), median(each.busy_seconds for each in rounds)
    return f"p99 {summary(p99s, ' ms', 1)}; worst {worst:,.1f} ms; the work took {busy:.2f} s"


def _beside(path: str, body: bytes | None = None) -> tuple[Bystander, bytes]:
    with serve_events(ITEMS) as (server, client):
        bystander = Bystander(server.url)
        with bystander.asking():
            reply = client.fetch(path, body)
    return bystander, reply


def _sort() -> Bystander:
    bystander, reply = _beside("/events?sort=score")
    scores = [item["score"] for item in json.loads(reply)["items"]]
    # The lowest of a million draws from a billion are in the thousands.
    require(scores == sorted(scores) and scores[-1] < 100_000, f"the lowest scores are {scores}")
    return bystander


def _verdict() -> Bystander:
    body = encode({"ids": list(range(1, ITEMS + 1))})
    with serve_events(ITEMS) as (server, client):
        for page in range(1, ITEMS // LARGEST_PAGE + 1):
            client.fetch(f"/events?per_page={LARGEST_PAGE}&page={page}")
        bystander = Bystander(server.url)
        with bystander.asking():
            verdict = client.json(VERDICT, body)
    require(verdict["result"] == "pass", f"the verdict is {verdict}")
    return bystander


def _reload() -> Bystander:
    with tempfile.TemporaryDirectory() as folder:
        config = write_events(Path(folder), ITEMS)
        with serve("--config", config, "--watch") as server, connect(server.url) as client:
            for number in range(SANDBOXES):
                client.fetch(f"/_sandbox/s{number}/_mockpager/sandbox", _SETTINGS, "PUT")
                client.fetch(f"/_sandbox/s{number}/events")
            bystander = Bystander(server.url)
            with bystander.asking():
                with Path(folder, "events.jsonl").open("a") as file:
                    file.write(line(ITEMS + 1))
                while client.json("/events?per_page=1")["total"] == ITEMS:
                    time.sleep(0.02)
                # The sandboxes are visited after the new config is in force.
                time.sleep(1)
            kept = client.json(f"/_sandbox/s{SANDBOXES - 1}/_mockpager/sandbox")
    require(kept["scenarios"] == _SETTINGS["scenarios"], "a sandbox lost its scenarios")
    require(len(kept["rules"]) == len(_SETTINGS["rules"]), "a sandbox lost its rules")
    require(not any(kept["acted"]), "a sandbox was not reset")
    return bystander


def _batch() -> Bystander:
    changes = [
        {"insert": {"at": "random"}},
        {"delete": {"at": "random"}},
        {"move": {"from": "random", "to": "head"}},
        {"update": {"at": "random", "set": {"score": -1}}},
    ]
    bystander, reply = _beside(CHANGES, encode(changes * (BATCH // len(changes))))
    outcome = json.loads(reply)
    # An update that meets an item a second time changes nothing.
    require(outcome["total"] == ITEMS and len(outcome["actions"]) > BATCH * 0.99, f"the batch gave {reply[:80]!r}")
    return bystander


def _image() -> Bystander:
    bystander, reply = _beside(f"/_images/{IMAGE_SIDE}x{IMAGE_SIDE}/a5b361/3.png")
    require(reply[12:24] == struct.pack(">4sII", b"IHDR", IMAGE_SIDE, IMAGE_SIDE), f"the image began {reply[:24]!r}")
    return bystander


def _large_page() -> Bystander:
    bystander, reply = _beside(f"/articles?per_page={LARGEST_PAGE}")
    require(ids(json.loads(reply)) == list(range(1, LARGEST_PAGE + 1)), "the page has the wrong items")
    return bystander
