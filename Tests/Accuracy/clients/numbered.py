"""Clients of numbered pages."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import SIZE, GaveUp, Trail


@client("pages/flagged")
def page_from_one(url: str) -> list:
    ids, seen = [], set()
    page = 1
    while True:
        body = get(url, page=page, limit=SIZE).body
        for row in body["data"] or []:
            if row["id"] not in seen:
                seen.add(row["id"])
                ids.append(row["id"])
        if not body["more"]:
            return ids
        page += 1


@client("pages/from-zero")
def page_from_zero(url: str) -> list:
    ids = []
    page, last = 0, False
    while not last:
        body = get(url, page=page).body
        ids += [row["id"] for row in body["content"] or [] if row["id"] not in ids]
        last = body["last"]
        page += 1
    return ids


@client("pages/counted")
def page_count(url: str) -> list:
    rows = {}
    page = pages = 1
    while page <= pages:
        body = get(url, page=page, limit=SIZE).body
        for row in body["data"] or []:
            rows.setdefault(row["id"], row)
        pages = body["pages"]
        page += 1
    return list(rows)


@client("pages/bare")
def until_short_page(url: str) -> list:
    ids = []
    page = 1
    while True:
        rows = get(url, page=page, limit=SIZE).body["data"] or []
        ids.extend(row["id"] for row in rows)
        if len(rows) < SIZE:
            break
        page += 1
    return list(dict.fromkeys(ids))


@client("pages/bare")
def until_empty_page(url: str) -> list:
    ids = []
    page = 1
    while rows := get(url, page=page).body["data"]:
        fresh = [row["id"] for row in rows if row["id"] not in ids]
        ids.extend(fresh)
        page += 1
    return ids


@client("pages/bounded")
def until_not_found(url: str) -> list:
    held = {}
    page = 1
    while True:
        try:
            rows = get(url, page=page).body["data"]
        except GaveUp as error:
            if error.status == 404:
                break
            raise
        if not rows:
            break
        held.update((row["id"], row) for row in rows)
        page += 1
    return list(held)


@client("pages/pointed")
def next_page_number(url: str) -> list:
    held = {}
    page = 1
    trail = Trail()
    while page is not None:
        body = get(url, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
        page = trail.follow(body["next"])
    return list(held)


@client("pages/linked")
def link_header(url: str) -> list:
    held, visited = {}, set()
    while url:
        if url in visited:
            raise GaveUp("the links go in a circle")
        visited.add(url)
        reply = get(url)
        for row in reply.body:
            held[row["id"]] = row
        url = reply.links().get("next")
    return list(held)


@client("pages/flagged")
def whole_items(url: str) -> list:
    rows, seen = [], set()
    page, more = 1, True
    while more:
        body = get(url, page=page).body
        for row in body["data"] or []:
            if row["id"] in seen:
                continue
            seen.add(row["id"])
            rows.append(row)
        more = body["more"]
        page += 1
    return rows


@client("pages/flagged")
def upsert(url: str) -> list:
    table = {}
    page, more = 1, True
    while more:
        body = get(url, page=page).body
        for row in body["data"] or []:
            table[row["id"]] = row
        more = body["more"]
        page += 1
    return list(table.values())
