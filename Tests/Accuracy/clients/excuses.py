"""Clients that are right to lack an item which they were sent. slips/excuses.toml has a wrong twin of each."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import GaveUp


@client("excuses/peeked", brief=True)
def peek_for_a_banner(url: str) -> list:
    """After page 2 it looks at the first page, only to tell whether there are new posts."""
    held = {}
    page, more = 1, True
    while more:
        body = get(url, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
        if page == 2:
            get(url, page=1)
        more = body["more"]
        page += 1
    return list(held)


@client("excuses/detailed", brief=True)
def details_after_the_list(url: str) -> list:
    held = {}
    page, more = 1, True
    while more:
        body = get(url, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
        more = body["more"]
        page += 1
    for key in list(held)[:3]:
        try:
            get(f"{url}/{key}")
        except GaveUp as error:
            if error.status != 404:
                raise
            del held[key]
    return list(held)


@client("excuses/shrinking", brief=True)
def fetch_a_page_ahead(url: str) -> list:
    """It has page 5 ready early, and never shows it if the list ends before that."""
    ready = {}
    held = {}
    page, more = 1, True
    while more:
        body = ready.get(page) or get(url, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
        if page == 1 and body["more"]:
            ready[5] = get(url, page=5).body
        more = body["more"]
        page += 1
    return list(held)
