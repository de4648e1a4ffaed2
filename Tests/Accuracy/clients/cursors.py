"""Clients of cursors and keysets."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import SIZE, GaveUp, Trail


@client("cursors/notes")
def cursor(url: str) -> list:
    ids, seen = [], set()
    position, used = None, set()
    while True:
        body = get(url, cursor=position, limit=SIZE).body
        for row in body["data"] or []:
            if row["id"] not in seen:
                seen.add(row["id"])
                ids.append(row["id"])
        if body["next"] is None:
            return ids
        if body["next"] in used:
            raise GaveUp("the cursors go in a circle")
        position = body["next"]
        used.add(position)


@client("cursors/tokens")
def token_until_blank(url: str) -> list:
    held = {}
    token = None
    trail = Trail()
    while token != "":
        body = get(url, token=token).body
        held.update((row["id"], row) for row in body["data"] or [])
        token = trail.follow(body["token"])
    return list(held)


@client("cursors/accounts")
def required_parameter(url: str) -> list:
    held = {}
    params = {"tenant": "acme"}
    trail = Trail()
    while True:
        body = get(url, **params).body
        held.update((row["id"], row) for row in body["data"] or [])
        if "next" not in body:
            return list(held)
        params["cursor"] = trail.follow(body["next"])


@client("cursors/relay")
def relay(url: str) -> list:
    nodes = {}
    after = None
    trail = Trail()
    while True:
        body = get(url, first=SIZE, after=after).body
        for edge in body["edges"] or []:
            nodes[edge["node"]["id"]] = edge["node"]
        info = body["pageInfo"]
        if not info["hasNextPage"]:
            return list(nodes)
        if info["endCursor"] is None:
            raise GaveUp("there is more, but no cursor")
        after = trail.follow(info["endCursor"])


@client("cursors/relay")
def backward(url: str) -> list:
    ids = []
    before = None
    trail = Trail()
    while True:
        body = get(url, last=SIZE, before=before).body
        ids = [edge["node"]["id"] for edge in body["edges"] or [] if edge["node"]["id"] not in ids] + ids
        info = body["pageInfo"]
        if not info["hasPreviousPage"]:
            return ids
        if info["startCursor"] is None:
            raise GaveUp("there is more, but no cursor")
        before = trail.follow(info["startCursor"])


@client("cursors/thread")
def from_the_middle(url: str) -> list:
    body = get(url).body
    rows = body["data"] or []
    after, before = body["next"], body["prev"]
    onward, back = Trail(), Trail()
    while after:
        body = get(url, after=onward.follow(after)).body
        rows = rows + (body["data"] or [])
        after = body["next"]
    while before:
        body = get(url, before=back.follow(before)).body
        rows = (body["data"] or []) + rows
        before = body["prev"]
    return list(dict.fromkeys(row["id"] for row in rows))


@client("cursors/keyset")
def keyset(url: str) -> list:
    held = {}
    after = None
    while True:
        body = get(url, after=after, limit=SIZE).body
        for row in body["data"] or []:
            held[row["id"]] = row
            after = row["id"]
        if not body["more"]:
            return list(held)


@client("cursors/notes")
def restart_on_expiry(url: str) -> list:
    for _ in range(3):
        held, position = {}, None
        trail = Trail()
        try:
            while True:
                body = get(url, cursor=position).body
                held.update((row["id"], row) for row in body["data"] or [])
                if body["next"] is None:
                    return list(held)
                position = trail.follow(body["next"])
        except GaveUp as error:
            if error.status != 400:
                raise
    raise GaveUp("the cursors keep expiring")


@client("cursors/files", flag="--ignore wrong-order")
def sorted_set(url: str) -> list:
    ids, used = set(), set()
    position = None
    while position not in used:
        used.add(position)
        body = get(url, cursor=position).body
        ids.update(row["id"] for row in body["data"] or [])
        position = body["next"]
        if position is None:
            return sorted(ids)
    raise GaveUp("the cursors go in a circle")
