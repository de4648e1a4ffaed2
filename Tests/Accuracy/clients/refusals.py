"""Clients of APIs that cap the depth, forget deleted items, seal their cursors or want a token."""

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import ORIGIN, SIZE, GaveUp, Trail


@client("refusals/capped", mutate=False)
def reopen_at_the_cap(url: str) -> list:
    held = {}
    window, offset = {}, 0
    while True:
        body = get(url, offset=offset, limit=min(SIZE, 100 - offset), **window).body
        rows = body["data"] or []
        held.update((row["id"], row) for row in rows)
        if not body["more"]:
            return list(held)
        offset += len(rows)
        if offset == 100:
            window, offset = {"id_gt": rows[-1]["id"]}, 0


@client("refusals/cut-off", brief=True)
def reopen_at_a_quiet_cap(url: str) -> list:
    held = {}
    id_gt, page = None, 1
    while True:
        body = get(url, id_gt=id_gt, page=page).body
        held.update((row["id"], row) for row in body["data"] or [])
        if body["more"]:
            page += 1
        elif body["total"] > 100 and body["data"]:
            id_gt, page = body["data"][-1]["id"], 1
        else:
            return list(held)


@client("refusals/anchored", brief=True)
def step_back_from_a_deleted_anchor(url: str) -> list:
    held, anchors = {}, []
    more = True
    while more:
        try:
            body = get(url, after=anchors[-1] if anchors else None).body
        except GaveUp as error:
            if error.status != 400 or not anchors:
                raise
            anchors.pop()
            continue
        held.update((row["id"], row) for row in body["data"] or [])
        anchors += [row["id"] for row in body["data"] or []]
        more = body["more"]
    return list(held)


@client("refusals/sealed", brief=True)
def cursor_alone(url: str) -> list:
    held = {}
    params = {"status": "open"}
    trail = Trail()
    while True:
        body = get(url, **params).body
        held.update((row["id"], row) for row in body["data"] or [])
        if body["next"] is None:
            return list(held)
        params = {"page_info": trail.follow(body["next"])}


@client("refusals/carried", brief=True)
def cursor_with_its_filter(url: str) -> list:
    held = {}
    trail = Trail()
    since, position = 1735689600 + 2 * 3600, None
    while True:
        body = get(url, since=since, cursor=position).body
        held.update((row["id"], row) for row in body["data"] or [])
        if body["next"] is None:
            return list(held)
        position = trail.follow(body["next"])


@client("refusals/private", demands="--strict", mutate=False)
def log_in_again(url: str) -> list:
    def log_in() -> dict:
        return {"Authorization": "Bearer " + get(ORIGIN + "/login", json={"user": "guest"}).body["token"]}

    held = {}
    trail = Trail()
    session, position = log_in(), None
    while True:
        try:
            body = get(url, headers=session, cursor=position).body
        except GaveUp as error:
            if error.status != 401:
                raise
            session = log_in()
            body = get(url, headers=session, cursor=position).body
        held.update((row["id"], row) for row in body["data"] or [])
        if body["next"] is None:
            return list(held)
        position = trail.follow(body["next"])
