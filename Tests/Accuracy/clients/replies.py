"""Clients of replies with parts that come and go, values in unusual forms, and validators."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import ORIGIN, SIZE, GaveUp, Trail


@client("replies/contacts", brief=True)
def paging_object(url: str) -> list:
    held = {}
    after = None
    trail = Trail()
    while True:
        body = get(url, after=after).body
        held.update((row["id"], row) for row in body["results"] or [])
        if "paging" not in body:
            return [row["id"] for row in held.values()]
        after = trail.follow(body["paging"]["next"]["after"])


@client("replies/linked", brief=True)
def relative_href(url: str) -> list:
    held = {}
    address = url
    trail = Trail()
    while True:
        body = get(address).body
        held.update((row["id"], row) for row in body["data"] or [])
        if body["next"] is None:
            return list(held)
        address = trail.follow(ORIGIN + body["next"]["href"])


@client("replies/cached", brief=True)
def revalidate(url: str) -> list:
    """A short visit fills the cache, and a second one scrolls to the end."""
    cache = {}

    def load(page: int) -> dict:
        tag = cache[page].headers["etag"] if page in cache else None
        try:
            cache[page] = get(url, headers={"If-None-Match": tag}, page=page)
        except GaveUp as error:
            if error.status != 304:
                raise
        return cache[page].body

    for depth in (2, float("inf")):
        held = {}
        page, more = 1, True
        while more and page <= depth:
            body = load(page)
            held.update((row["id"], row) for row in body["data"] or [])
            more = body["more"]
            page += 1
    return list(held)


@client("replies/samples", brief=True)
def seek_by_zoned_time(url: str) -> list:
    held = {}
    since = None
    while True:
        rows = get(url, since=since, limit=SIZE).body["data"] or []
        held.update((row["id"], row) for row in rows)
        if len(rows) < SIZE:
            return list(held)
        since = rows[-1]["at"]
