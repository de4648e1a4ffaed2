"""Clients with more than one thing going on."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import Task, Trail


@client("cursors/notes")
def prefetch(url: str) -> list:
    held = {}
    trail = Trail()
    pending = Task(get, url)
    while pending:
        body = pending.result().body
        position = trail.follow(body["next"])
        pending = Task(get, url, cursor=position) if position else None
        held.update((row["id"], row) for row in body["data"] or [])
    return list(held)


@client("pages/counted", mutate=False)
def parallel_pages(url: str) -> list:
    """Fetches three pages at once. After a change of total the rest may be out of step, so they are fetched again."""
    body = get(url, page=1).body
    rows, spare = body["data"] or [], []
    page, pages, total = 1, body["pages"], body["total"]
    while page < pages:
        tasks = [Task(get, url, page=number) for number in range(page + 1, min(page + 3, pages) + 1)]
        in_step = True
        for body in [task.result().body for task in tasks]:
            if in_step:
                rows += body["data"] or []
                in_step = body["total"] == total
                page, pages, total = page + 1, body["pages"], body["total"]
            else:
                spare += body["data"] or []
    ids = list(dict.fromkeys(row["id"] for row in rows))
    # An item that only a spare page had goes in front of the one that followed it there.
    place = len(ids)
    for row in reversed(spare):
        if row["id"] in ids:
            place = ids.index(row["id"])
        else:
            ids.insert(place, row["id"])
    return ids


@client("filters/search")
def parallel_searches(url: str) -> list:
    def search(term: str) -> list:
        found = {}
        page, more = 1, True
        while more:
            body = get(url, attempts=8, q=term, page=page).body
            found.update((row["id"], row) for row in body["data"] or [])
            more = body["more"]
            page += 1
        return list(found)

    tasks = [Task(search, term) for term in ("cats", "dogs")]
    return [found for task in tasks for found in task.result()]
