"""Clients that move a filter along in place of a position."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import SIZE


@client("filters/readings")
def seek_by_time(url: str) -> list:
    held = {}
    since, offset = None, 0
    while True:
        rows = get(url, since=since, offset=offset, limit=SIZE).body["data"] or []
        held.update((row["id"], row) for row in rows)
        if len(rows) < SIZE:
            return list(held)
        # A whole page of one time can only be passed with an offset.
        offset = offset + SIZE if rows[-1]["at"] == since else 0
        since = rows[-1]["at"]


@client("filters/ledger")
def seek_by_id(url: str) -> list:
    ids = []
    last = None
    while rows := get(url, id_gt=last, limit=SIZE).body["data"]:
        ids.extend(row["id"] for row in rows)
        last = rows[-1]["id"]
    return ids


@client("filters/timeline")
def timeline(url: str) -> list:
    """Reads back to the oldest post, and then catches up with what has come since the newest."""

    def read(since_id: int | None) -> list:
        posts = {}
        max_id = None
        while True:
            rows = get(url, since_id=since_id, max_id=max_id, limit=SIZE).body["data"] or []
            posts.update((row["id"], row) for row in rows)
            if len(rows) < SIZE:
                return list(posts)
            max_id = rows[-1]["id"]

    older = read(None)
    return read(max(older)) + older if older else []


@client("ties/visits", mutate=False)
def seek_past_its_ties(url: str) -> list:
    """Asks from the last time again, and skips the rows that it has of that time but one, in case one has gone."""
    held = {}
    since, offset = None, 0
    while True:
        rows = get(url, since=since, offset=offset).body["data"] or []
        held.update((row["id"], row) for row in rows)
        if len(rows) < SIZE:
            return list(held)
        since = rows[-1]["at"]
        offset = max(0, sum(row["at"] == since for row in held.values()) - 1)


@client("ties/ticks", brief=True)
def seek_by_a_unique_time(url: str) -> list:
    held = {}
    after = None
    while rows := get(url, after=after).body["data"]:
        held.update((row["id"], row) for row in rows)
        after = rows[-1]["at"]
    return list(held)


@client("ties/keyed", brief=True)
def seek_by_time_and_id(url: str) -> list:
    held = {}
    after = None
    while rows := get(url, after=after).body["data"]:
        held.update((row["id"], row) for row in rows)
        after = f"{rows[-1]['at']},{rows[-1]['id']}"
    return list(held)
