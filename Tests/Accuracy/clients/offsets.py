"""Clients of offsets."""

import time

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import SIZE, Trail


@client("pages/offsets")
def offset_to_total(url: str) -> list:
    held = {}
    offset = 0
    while True:
        body = get(url, offset=offset, limit=SIZE).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        offset += len(rows)
        if not rows or offset >= body["total"]:
            return list(held)


@client("pages/flagged-offsets")
def offset_while_more(url: str) -> list:
    ids = []
    offset, more = 0, True
    while more:
        body = get(url, offset=offset, limit=SIZE).body
        rows = body["data"] or []
        ids += [row["id"] for row in rows if row["id"] not in ids]
        offset += len(rows)
        more = body["more"]
    return ids


@client("pages/next-urls")
def next_url(url: str) -> list:
    held = {}
    trail = Trail()
    while url is not None:
        body = get(url).body
        for row in body["results"] or []:
            held.setdefault(row["id"], row)
        url = trail.follow(body["next"])
    return list(held)


@client("pages/offsets")
def probe_for_total(url: str) -> list:
    total = get(url, limit=1).body["total"]
    held = {}
    offset = 0
    while offset < total:
        body = get(url, offset=offset, limit=SIZE).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        total = body["total"]
        offset += len(rows) or SIZE
    return list(held)


@client("pages/flagged-offsets")
def adaptive_size(url: str) -> list:
    held = {}
    offset, limit = 0, SIZE
    while True:
        started = time.monotonic()
        body = get(url, offset=offset, limit=limit).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        if not body["more"]:
            return list(held)
        offset += len(rows)
        limit = min(limit + 2, 2 * SIZE) if time.monotonic() - started < 0.1 else max(limit - 2, SIZE)


@client("pages/offsets")
def overlapping_offsets(url: str) -> list:
    """Reads two rows again each time, so that a small deletion hides nothing."""
    held = {}
    offset = 0
    while True:
        body = get(url, offset=offset, limit=SIZE).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        if not rows or offset + len(rows) >= body["total"]:
            return list(held)
        offset += max(1, len(rows) - 2)


@client("pages/flagged-offsets")
def large_first_page(url: str) -> list:
    body = get(url, limit=2 * SIZE).body
    rows = body["data"] or []
    while body["more"]:
        body = get(url, offset=len(rows), limit=SIZE).body
        rows.extend(body["data"] or [])
    return list(dict.fromkeys(row["id"] for row in rows))


@client("pages/sifted", mutate=False)
def offset_by_whole_pages(url: str) -> list:
    """The server cuts a page and then hides some of its rows."""
    held = {}
    offset, more = 0, True
    while more:
        body = get(url, offset=offset).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        offset += SIZE
        more = body["more"]
    return list(held)
