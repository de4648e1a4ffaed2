"""Clients whose position is in a header or a body, or is made of an item's values."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import SIZE, Trail


@client("positions/continued", brief=True)
def token_in_a_header(url: str) -> list:
    held = {}
    token = None
    trail = Trail()
    while True:
        reply = get(url, headers={"X-Continuation": token})
        held.update((row["id"], row) for row in reply.body)
        if "x-continuation" not in reply.headers:
            return list(held)
        token = trail.follow(reply.headers["x-continuation"])


@client("positions/ranged", brief=True)
def range_header(url: str) -> list:
    held = {}
    start = 0
    while True:
        reply = get(url, headers={"Range": f"{start}-{start + SIZE - 1}"})
        held.update((row["id"], row) for row in reply.body)
        span, total = reply.headers["content-range"].split("/")
        if span == "*":
            return list(held)
        start = int(span.split("-")[1]) + 1
        if start >= int(total):
            return list(held)


@client("positions/grouped", brief=True)
def filter_in_an_array(url: str) -> list:
    held = {}
    query = {"groups": [{"filters": [{"name": "kind", "value": "bolt"}]}]}
    offset, more = 0, True
    while more:
        body = get(url, json={**query, "offset": offset}).body
        held.update((row["id"], row) for row in body["data"] or [])
        offset += len(body["data"] or [])
        more = body["more"]
    return list(held)


@client("positions/ranking", demands="--strict", mutate=False)
def sort_with_a_tiebreak(url: str) -> list:
    held = {}
    offset = 0
    while True:
        body = get(url, sort="score,id", offset=offset, limit=SIZE).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        offset += len(rows)
        if not rows or offset >= body["total"]:
            return list(held)


@client("timeline/home", brief=True)
def catch_up_by_value(url: str) -> list:
    def read(since_id: int) -> list:
        posts = {}
        max_id = None
        while True:
            rows = get(url, since_id=since_id or None, max_id=max_id, limit=SIZE).body["data"] or []
            posts.update((row["id"], row) for row in rows)
            if len(rows) < SIZE:
                return list(posts)
            max_id = rows[-1]["id"]

    older = read(0)
    return read(max(older, default=0)) + older


@client("positions/hits", brief=True)
def search_after(url: str) -> list:
    held = {}
    after = None
    while True:
        hits = get(url, json={"size": SIZE, "search_after": after}).body["hits"] or []
        held.update((hit["id"], hit) for hit in hits)
        if len(hits) < SIZE:
            return list(held)
        after = hits[-1]["sort"]


@client("positions/scan", brief=True)
def key_as_an_object(url: str) -> list:
    held = {}
    key = None
    trail = Trail()
    while True:
        body = get(url, json={"start_key": key}).body
        held.update((row["sk"], row) for row in body["data"] or [])
        if "last_key" not in body:
            return list(held)
        key = trail.follow(body["last_key"])


@client("positions/gaps", brief=True)
def fill_the_gap(url: str) -> list:
    """Shows both ends of a thread, and then loads what is hidden between them."""
    body = get(url, first=SIZE).body
    rows, after = body["data"] or [], body["next"]
    trail = Trail()
    end = get(url, last=SIZE).body if after else {"data": []}
    while after:
        body = get(url, first=SIZE, after=after, before=end["prev"]).body
        rows += body["data"] or []
        after = trail.follow(body["next"])
    return list(dict.fromkeys(row["id"] for row in rows + (end["data"] or [])))
