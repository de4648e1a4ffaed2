"""Clients that read a span of time in windows."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import Task, Trail

# The configs' lists start at 1735689600, which is 2025-01-01, and have an item an hour.


@client("filters/events")
def windows_forward(url: str) -> list:
    start, hour = 1735689600, 3600
    edges = [None, start + 15 * hour, start + 30 * hour, None]
    held = {}
    for since, until in zip(edges, edges[1:], strict=False):
        position = None
        trail = Trail()
        while True:
            body = get(url, since=since, until=until, cursor=position).body
            held.update((row["id"], row) for row in body["data"] or [])
            if body["next"] is None:
                break
            position = trail.follow(body["next"])
    return list(held)


@client("filters/news")
def windows_backward(url: str) -> list:
    """Steps back a day at a time for as long as anything is older."""
    now, day = 1735689600, 86400
    held = {}
    since, until = now - day, None
    while until is None or get(url, until=until, limit=1).body["total"]:
        position = None
        trail = Trail()
        while True:
            body = get(url, since=since, until=until, cursor=position).body
            held.update((row["id"], row) for row in body["data"] or [])
            if body["next"] is None:
                break
            position = trail.follow(body["next"])
        since, until = since - day, since
    return list(held)


@client("filters/events")
def windows_at_once(url: str) -> list:
    def read(since: int | None, until: int | None) -> list:
        rows, position = [], None
        trail = Trail()
        while True:
            body = get(url, attempts=8, since=since, until=until, cursor=position).body
            rows += body["data"] or []
            if body["next"] is None:
                return rows
            position = trail.follow(body["next"])

    middle = 1735689600 + 24 * 3600
    tasks = [Task(read, None, middle), Task(read, middle, None)]
    return list(dict.fromkeys(row["id"] for task in tasks for row in task.result()))


@client("filters/events")
def windows_overlapping(url: str) -> list:
    """Each window reaches three hours back into the one before, for events that were recorded late."""
    start, hour = 1735689600, 3600
    ids = []
    for since, until in [(None, start + 22 * hour), (start + 19 * hour, None)]:
        position = None
        trail = Trail()
        while True:
            body = get(url, since=since, until=until, cursor=position).body
            ids += [row["id"] for row in body["data"] or [] if row["id"] not in ids]
            if body["next"] is None:
                break
            position = trail.follow(body["next"])
    return ids


@client("filters/events")
def windows_mostly_empty(url: str) -> list:
    start, year = 1735689600, 365 * 86400
    edges = [None, start - year, start, start + year, None]
    held = {}
    for since, until in zip(edges, edges[1:], strict=False):
        body = get(url, since=since, until=until).body
        trail = Trail()
        held.update((row["id"], row) for row in body["data"] or [])
        while position := body["next"]:
            body = get(url, since=since, until=until, cursor=trail.follow(position)).body
            held.update((row["id"], row) for row in body["data"] or [])
    return list(held)
