"""Clients that do what an app or a job does around its paging."""

import time

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import ORIGIN, GaveUp, Task, Trail, send


@client("cursors/notes", mutate=False)
def refetch_loaded_pages(url: str) -> list:
    """As React Query does when the window regains focus: loads as many pages as it had, from the first."""

    def load(pages: list, count: float) -> list:
        trail = Trail()
        while len(pages) < count and (not pages or pages[-1]["next"]):
            position = pages[-1]["next"] if pages else None
            pages.append(get(url, cursor=trail.follow(position)).body)
        return pages

    pages = load([], 2)
    for _ in range(10):
        pages = load([], len(pages))
    return list(dict.fromkeys(row["id"] for page in load(pages, float("inf")) for row in page["data"] or []))


@client("pages/flagged", mutate=False)
def pull_to_refresh(url: str) -> list:
    """The user pulls while page 2 is on its way, so that reply is thrown away."""
    body = get(url, page=1).body
    stale = Task(get, url, page=2) if body["more"] else None
    time.sleep(0.02)
    body = get(url, page=1).body
    if stale:
        stale.result()
    held = {row["id"]: row for row in body["data"] or []}
    page = 1
    while body["more"]:
        page += 1
        body = get(url, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
    return list(held)


@client("pages/flagged", mutate=False)
def relaunch(url: str) -> list:
    """Ten short visits, and then one that scrolls to the end."""
    for depth in [2] * 10 + [float("inf")]:
        held = {}
        page, more = 1, True
        while more and page <= depth:
            body = get(url, page=page).body
            held.update((row["id"], row) for row in body["data"] or [])
            more = body["more"]
            page += 1
    return list(held)


@client("pages/flagged", mutate=False)
def poll_last_page(url: str) -> list:
    held = {}
    page, polls = 1, 0
    while polls < 12:
        body = get(url, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
        if body["more"]:
            page += 1
        else:
            polls += 1
            time.sleep(0.005)
    return list(held)


@client("pages/flagged", mutate=False)
def detail_per_item(url: str) -> list:
    details = {}
    page, more = 1, True
    while more:
        body = get(url, page=page).body
        for row in body["data"] or []:
            try:
                details[row["id"]] = get(f"{url}/{row['id']}").body
            except GaveUp as error:
                if error.status != 404:
                    raise
        more = body["more"]
        page += 1
    return list(details)


@client("pages/flagged")
def another_list_first(url: str) -> list:
    def read(address: str) -> list:
        held = {}
        page, more = 1, True
        while more:
            body = get(address, page=page).body
            held.update((row["id"], row) for row in body["data"] or [])
            more = body["more"]
            page += 1
        return list(held)

    if not read(ORIGIN + "/shelves"):
        raise GaveUp("there are no shelves to put books on")
    return read(url)


@client("pages/flagged", mutate=False)
def long_backoff(url: str) -> list:
    held = {}
    page, more = 1, True
    while more:
        body = get(url, attempts=3, pause=1.5, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
        more = body["more"]
        page += 1
    return list(held)


@client("pages/flagged")
def no_retries(url: str) -> list:
    rows = []
    page = 1
    while True:
        body = get(url, attempts=1, page=page).body
        rows += body["data"] or []
        if not body["more"]:
            return list({row["id"]: row for row in rows})
        page += 1


@client("pages/flagged", flag="--scope visited", mutate=False)
def first_few(url: str) -> list:
    wanted = 35
    ids = []
    page, more = 1, True
    while more and len(ids) < wanted:
        body = get(url, page=page).body
        ids += [row["id"] for row in body["data"] or [] if row["id"] not in ids]
        more = body["more"]
        page += 1
    return ids[:wanted]


@client("pages/flagged", mutate=False)
def rerun_the_job(url: str) -> list:
    """It retries no page. After a 503 it starts over, twice at most."""
    for _ in range(3):
        held = {}
        page, more = 1, True
        while more:
            reply = send(url, {"page": page})
            if reply.status == 503 and "retry-after" not in reply.headers:
                break
            if reply.status != 200:
                raise GaveUp(f"status {reply.status}")
            body = reply.parse().body
            held.update((row["id"], row) for row in body["data"] or [])
            more = body["more"]
            page += 1
        else:
            return list(held)
    raise GaveUp("the server keeps failing")
