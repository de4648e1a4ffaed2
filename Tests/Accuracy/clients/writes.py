"""Clients that write to the list while they scroll, and two that read a list for each item of another."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import ORIGIN, Trail, send


@client("writes/feed", brief=True)
def like_and_post(url: str) -> list:
    """Likes the first item of each page, and posts after the first page."""
    ids = []
    offset, more = 0, True
    while more:
        body = get(url, offset=offset).body
        rows = body["data"] or []
        ids += [row["id"] for row in rows if row["id"] not in ids]
        if rows:
            send(f"{ORIGIN}/likes/{rows[0]['id']}", {}, method="POST")
        if rows and not offset:
            ids.insert(0, send(url, {}, json={"text": "hello"}).parse().body["id"])
        offset += len(rows)
        more = body["more"]
    return ids


@client("writes/feed", brief=True)
def delete_while_scrolling(url: str) -> list:
    held = {}
    offset, more = 0, True
    while more:
        body = get(url, offset=offset).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        offset += len(rows)
        if rows and send(f"{url}/{rows[0]['id']}", {}, method="DELETE").status == 204:
            del held[rows[0]["id"]]
            offset -= 1
        more = body["more"]
    return list(held)


@client("writes/tickets", brief=True)
def mark_as_read(url: str) -> list:
    held = {}
    page, more = 1, True
    while more:
        body = get(url, state="open", page=page).body
        for row in body["data"] or []:
            send(f"{url}/{row['id']}", {}, json={"read": True}, method="PATCH")
            held[row["id"]] = {**row, "read": True}
        more = body["more"]
        page += 1
    return list(held.values())


@client("writes/tickets", brief=True)
def close_each_ticket(url: str) -> list:
    """What it closes leaves the list, so it stays on a page for as long as that has rows."""
    held = {}
    page, more = 1, True
    while more:
        body = get(url, state="open", page=page).body
        rows = body["data"] or []
        for row in rows:
            send(f"{url}/{row['id']}", {}, json={"state": "closed"}, method="PATCH")
            held[row["id"]] = row
        more = body["more"]
        page += not rows
    return list(held)


@client("writes/tickets", brief=True)
def reload_before_each_page(url: str) -> list:
    """As SWR does, it loads page 1 again before each new page, and the rest too if that has changed."""
    pages = []
    while not pages or pages[-1]["more"]:
        first = get(url, page=1).body
        pages = pages if pages[:1] == [first] else [first]
        if pages[-1]["more"]:
            pages.append(get(url, page=len(pages) + 1).body)
    return list(dict.fromkeys(row["id"] for page in pages for row in page["data"] or []))


@client("writes/tickets", brief=True)
def small_pages_of_each_kind(url: str) -> list:
    held = {}
    for kind in "abc":
        page, more = 1, True
        while more:
            body = get(url, kind=kind, limit=3, page=page).body
            held.update((row["id"], row) for row in body["data"] or [])
            more = body["more"]
            page += 1
    return list(held)


@client("writes/lines", mutate=False)
def lines_of_every_order(_: str) -> list:
    def read(address: str) -> list:
        held = {}
        page, more = 1, True
        while more:
            body = get(address, page=page).body
            held.update((row["id"], row) for row in body["data"] or [])
            more = body["more"]
            page += 1
        return list(held)

    lines = []
    for order in read(ORIGIN + "/orders"):
        lines += read(f"{ORIGIN}/orders/{order}/lines")
    return lines


@client("writes/comments", mutate=False)
def comments_as_threads_come(_: str) -> list:
    """Opens each thread before it has the next page of threads."""

    def read(address: str) -> object:
        seen, position = set(), None
        trail = Trail()
        while True:
            body = get(address, cursor=position).body
            for row in body["data"] or []:
                if row["id"] not in seen:
                    seen.add(row["id"])
                    yield row["id"]
            if body["next"] is None:
                return
            position = trail.follow(body["next"])

    return [comment for thread in read(ORIGIN + "/threads") for comment in read(f"{ORIGIN}/threads/{thread}/comments")]
