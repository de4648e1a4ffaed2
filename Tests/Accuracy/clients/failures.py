"""Clients of APIs that report failures inside a 200, or have a quota."""

import time

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import GaveUp, Trail


@client("failures/graphql", demands="--strict", mutate=False)
def graphql(url: str) -> list:
    """Asks again after a reply with errors, or one that has more to come and no cursor."""
    held = {}
    after, stalls = None, 0
    trail = Trail()
    while stalls < 3:
        body = get(url, json={"variables": {"after": after}}).body
        if body.get("errors"):
            stalls += 1
            continue
        issues = body["data"]["issues"]
        held.update((row["id"], row) for row in issues["nodes"] or [])
        if not issues["pageInfo"]["hasNextPage"]:
            return list(held)
        if cursor := issues["pageInfo"]["endCursor"]:
            after, stalls = trail.follow(cursor), 0
        else:
            stalls += 1
    raise GaveUp("the page will not load")


@client("failures/chat", brief=True)
def ok_flag(url: str) -> list:
    held = {}
    position = None
    trail = Trail()
    while position != "":
        body = get(url, cursor=position).body
        if not body["ok"]:
            raise GaveUp(body["error"])
        held.update((row["id"], row) for row in body.get("data") or [])
        position = trail.follow(body.get("next", ""))
    return list(held)


@client("failures/unmetered", mutate=False)
def quota_if_there_is_one(url: str) -> list:
    """Its API's paid plan has a quota, with four headers. This plan sends none of them."""
    held = {}
    page, more = 1, True
    while more:
        reply = get(url, page=page)
        if "x-ratelimit-remaining" in reply.headers:
            _quota = [reply.headers[f"x-ratelimit-{name}"] for name in ("limit", "remaining", "reset", "used")]
        held.update((row["id"], row) for row in reply.body["data"] or [])
        more = reply.body["more"]
        page += 1
    return list(held)


@client("failures/metered", mutate=False)
def waits_for_its_quota(url: str) -> list:
    held = {}
    page, more = 1, True
    while more:
        reply = get(url, page=page)
        held.update((row["id"], row) for row in reply.body["data"] or [])
        more = reply.body["more"]
        if more and reply.headers["x-ratelimit-remaining"] == "0":
            time.sleep(max(0, int(reply.headers["x-ratelimit-reset"]) - time.time()))
        page += 1
    return list(held)
