"""The timed work of the `growth` benchmark. Each takes a size, and gives milliseconds."""

import json
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from harness import serve

from .client import Client, connect, encode
from .events import CHANGES, VERDICT, ids, serve_events, time_of, write_events
from .report import require

PAGE_SIZE: int = 20
SINCE_PAGES: int = 11
SHORT_LIST: int = 100
WRITE_ROUNDS: int = 50


def since_generated(query: str, count: int) -> float:
    with serve_events(count) as (_, client):
        return _since(client, query, count)


def since_in_file(query: str, count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        with serve("--config", write_events(Path(folder), count)) as server, connect(server.url) as client:
            return _since(client, query, count)


def updates(count: int) -> float:
    changes = [{"update": {"id": number, "set": {"score": -number}}} for number in range(1, count + 1)]
    with serve_events(count) as (_, client):
        milliseconds, outcome = _timed(client, CHANGES, encode(changes))
        last = client.json(f"/events?per_page=1&page={count}")["items"][0]
    require(len(outcome["actions"]) == count and last["score"] == -count, f"the last item is {last}")
    return milliseconds


def reversed_page(insertions: int) -> float:
    with serve_events(SHORT_LIST) as (_, client):
        client.fetch(CHANGES, {"insert": {"count": insertions, "at": "random"}})
        milliseconds, page = _timed(client, "/reversible?order=desc")
        end = client.json(f"/_mockpager/collections/events?offset={SHORT_LIST + insertions - PAGE_SIZE}")["ids"]
    require(len(end) == PAGE_SIZE and ids(page) == end[::-1], f"the page has {ids(page)}, and the list ends with {end}")
    return milliseconds


def writes(count: int) -> dict[str, float]:
    """The median for each method. The items written to are spread over the whole list."""
    times: dict[str, list[float]] = {"POST": [], "PATCH": [], "DELETE": []}
    with serve_events(count) as (_, client):
        for number in random.Random(1).sample(range(1, count + 1), WRITE_ROUNDS):
            for method, path, body, status in (
                ("POST", "/editable", b'{"score":-1}', 201),
                ("PATCH", f"/editable/{number}", b'{"score":-2}', 200),
                ("DELETE", f"/editable/{number}", None, 204),
            ):
                began = time.perf_counter()
                client.fetch(path, body, method, {"Content-Type": "application/json"}, status)
                times[method].append((time.perf_counter() - began) * 1000)
        page = client.json(f"/editable?per_page={WRITE_ROUNDS}")
    scores = {item["score"] for item in page["items"]}
    require(page["total"] == count and scores == {-1}, f"the writes left {page['total']} items, led by {scores}")
    return {method: median(each) for method, each in times.items()}


def write_read_pairs(count: int) -> float:
    scores = random.Random(1).sample(range(1, 10**9), count)
    with serve_events(SHORT_LIST) as (_, client):
        began = time.perf_counter()
        for score in scores:
            client.fetch("/editable", {"score": score}, expected=201)
            page = client.json("/editable?above=0&sort=score")
        milliseconds = (time.perf_counter() - began) * 1000
    shown = [item["score"] for item in page["items"]]
    is_right = page["total"] == SHORT_LIST + count and shown == sorted(shown) and min(scores) in shown
    require(is_right, f"the last page has {shown}, of {page['total']}")
    return milliseconds


def child_with_own_id(parents: int) -> float:
    """The median of posts under parents that are spread over the whole list."""
    children = {"path": "/posts/{post}/notes", "item_path": "/notes/{id}", "parent": "post", "paging": "page"}
    config = {
        "collections": {"posts": {"count": parents}, "notes": {"parent": "posts", "count": 3}},
        "endpoints": {"notes": children | {"writes": ["create"]}},
    }
    times = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "notes.json")
        file.write_text(json.dumps(config))
        with serve("--config", file) as server, connect(server.url) as client:
            for parent in random.Random(1).sample(range(2, parents + 1), WRITE_ROUNDS):
                began = time.perf_counter()
                client.fetch(f"/posts/{parent}/notes", {"id": 500_000_000 + parent}, expected=201)
                times.append((time.perf_counter() - began) * 1000)
            client.fetch("/posts/1/notes", {"id": parents * 1000 + 1}, expected=409)
    return median(times)


def sorted_walk(count: int) -> tuple[str, float]:
    """Also gives the verdict, with the codes of its findings unless it is `pass`."""
    size = 1000
    with serve_events(count) as (_, client):
        began = time.perf_counter()
        pages = [client.json(f"/events?sort=score&per_page={size}&page={n + 1}") for n in range(count // size)]
        items = [item for page in pages for item in page["items"]]
        verdict = client.json(VERDICT, {"ids": [item["id"] for item in items]})
        milliseconds = (time.perf_counter() - began) * 1000
    keys = [(item["score"], item["id"]) for item in items]
    require(len(keys) == count and keys == sorted(set(keys)), "the walk did not meet each item once, in order")
    codes = ", ".join(finding["code"] for finding in verdict["findings"])
    return "pass" if verdict["result"] == "pass" else f"{verdict['result']}: {codes}", milliseconds


def _since(client: Client, query: str, count: int) -> float:
    times = []
    for first in random.Random(1).sample(range(1, count - PAGE_SIZE), 1 + SINCE_PAGES):
        milliseconds, page = _timed(client, f"/events?since={time_of(first)}{query}")
        require(ids(page) == list(range(first, first + PAGE_SIZE)), f"the page from {first} has {ids(page)}")
        require(page["total"] == count - first + 1, f"the total from {first} is {page['total']}")
        times.append(milliseconds)
    # The first page may pay for an index.
    return median(times[1:])


def _timed(client: Client, path: str, body: bytes | None = None) -> tuple[float, dict]:
    began = time.perf_counter()
    reply = client.fetch(path, body)
    return (time.perf_counter() - began) * 1000, json.loads(reply)
