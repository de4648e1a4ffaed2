"""Correct connectors. Each becomes a program of its own, so it may use only the kit."""

import inspect
import time
from collections.abc import Callable

from Accuracy.subject import Subject
from Accuracy.sync.kit import (
    DAY,
    LAG,
    SIZE,
    START,
    GaveUp,
    Task,
    emit,
    fetch,
    given_state,
    instant,
    iso,
    load,
    pages,
    path,
    save,
    to_json,
)

CORRECT: dict[str, Subject] = {}


def connector(endpoint: str, protocol: str = "rows") -> Callable[[Callable], Callable]:
    def register(function: Callable) -> Callable:
        name = "sync." + function.__name__.replace("_", "-")
        source = inspect.getsource(function).partition("\n")[2]
        demands = f"--protocol {protocol}"
        CORRECT[name] = Subject(name, function.__name__, source, "sync", endpoint, demands=demands, is_sync=True)
        return function

    return register


@connector("orders")
def look_back(url: str) -> list:
    """Oldest first, from a little before the bookmark, with a checkpoint after each page."""
    held, bookmark = load("rows", {}), load("bookmark", START)
    for page in pages(url, since=iso(instant(bookmark) - LAG)):
        for row in page:
            held[row["id"]] = row
        save("rows", held)
        save("bookmark", page[-1]["updated_at"])
    return list(held.values())


@connector("notes")
def skips_what_it_has(url: str) -> list:
    """Asks from the bookmark inclusively, and remembers which rows it has loaded with that very stamp."""

    def key(row: dict) -> object:
        return row["id"], row["version"]

    held, bookmark, seen = load("state", ({}, START, set()))
    boundary = set(seen)
    for page in pages(url, since=bookmark):
        for row in page:
            if instant(row["updated_at"]) > instant(bookmark):
                bookmark, boundary = row["updated_at"], set()
            boundary.add(key(row))
            if key(row) not in seen:
                seen.add(key(row))
                held[row["id"]] = row
    save("state", (held, bookmark, boundary))
    return list(held.values())


@connector("tickets")
def clock_at_the_start(url: str) -> list:
    """Reads in order of id, so no stamp that it sees can be the bookmark."""
    held, bookmark = load("state", ({}, START))
    began = iso(time.time())
    for page in pages(url, since=bookmark, sort="id"):
        held.update((row["id"], row) for row in page)
    save("state", (held, began))
    return list(held.values())


@connector("tickets")
def windows(url: str) -> list:
    """Whole days up to now, and more of them at a time while they are empty."""
    held, low = load("state", ({}, instant(START)))
    now, days = int(time.time()), 1
    while low < now:
        high = min(now, (low // DAY + days) * DAY)
        rows = [row for page in pages(url, since=iso(low), until=iso(high)) for row in page]
        held.update((row["id"], row) for row in rows)
        low, days = high, 1 if rows else days * 4
        save("state", (held, low))
    return list(held.values())


@connector("orders")
def concurrent_windows(url: str) -> list:
    def read(low: float, high: float) -> list:
        return [row for page in pages(url, since=iso(low), until=iso(high)) for row in page]

    held, bookmark = load("state", ({}, instant(START)))
    now, edges, width = int(time.time()), [bookmark - LAG], DAY // 4
    while edges[-1] < now:
        edges.append(min(now, edges[-1] + width))
        width *= 4
    for task in [Task(read, low, high) for low, high in zip(edges, edges[1:], strict=False)]:
        for row in task.result():
            if row["version"] >= held.get(row["id"], row)["version"]:
                held[row["id"]] = row
    save("state", (held, now))
    return list(held.values())


@connector("orders")
def newest_first(url: str) -> list:
    """Sends no filter, and stops at the first page that reaches back past the bookmark."""
    held, bookmark = load("rows", {}), load("bookmark", instant(START))
    newest = bookmark
    try:
        for page in pages(url, sort="-updated_at"):
            held.update((row["id"], row) for row in page)
            newest = max(newest, instant(page[0]["updated_at"]))
            if instant(page[-1]["updated_at"]) < bookmark - LAG:
                break
    finally:
        save("rows", held)
    save("bookmark", newest)
    return list(held.values())


@connector("events")
def seeks_by_stamp_and_id(url: str) -> list:
    held, bookmark = load("state", ({}, int(instant(START))))
    position = [bookmark - LAG, 0]
    while rows := fetch(url, json={"search_after": position})["hits"]:
        held.update((row["id"], row) for row in rows)
        position = [rows[-1]["at"], rows[-1]["id"]]
        save("state", (held, rows[-1]["at"]))
    return list(held.values())


@connector("tickets")
def seeks_by_stamp(url: str) -> list:
    """Moves `since` along, and takes a cursor only to get through a page of one stamp."""
    held, since = load("state", ({}, START))
    cursor = None
    while rows := (body := fetch(url, since=since, cursor=cursor))["data"]:
        held.update((row["id"], row) for row in rows)
        if rows[-1]["updated_at"] == since:
            cursor = body["next"]
        else:
            since, cursor = rows[-1]["updated_at"], None
        save("state", (held, since))
        if not body["next"]:
            break
    return list(held.values())


@connector("orders")
def trails_the_clock(url: str) -> list:
    """Reads each span of time once, when nothing more can be committed in it."""
    held, low = load("state", ({}, START))
    high = iso(time.time() - LAG)
    if low < high:
        for page in pages(url, since=low, until=high):
            held.update((row["id"], row) for row in page)
        save("state", (held, high))
    return list(held.values())


@connector("numbered")
def offsets_by_id(url: str) -> list:
    """No update changes this order. Its pages overlap by a row, and it steps back if a deletion has closed that up."""
    held, bookmark = load("state", ({}, START))
    began, offset, last = iso(time.time()), 0, 0
    while True:
        rows = fetch(url, since=bookmark, sort="id", offset=offset)["data"]
        if offset and not (rows and rows[0]["id"] <= last):
            offset = max(0, offset - SIZE)
            continue
        held.update((row["id"], row) for row in rows)
        if len(rows) < SIZE:
            save("state", (held, began))
            return list(held.values())
        offset, last = offset + SIZE - 1, rows[-1]["id"]


@connector("paged")
def pages_by_number(url: str) -> list:
    """After each page it looks at the one before, and goes back if a deletion has moved a new row there."""

    def read(number: int) -> dict:
        return fetch(url, since=bookmark, sort="id", page=number)

    held, bookmark = load("state", ({}, START))
    began, page, last, more = iso(time.time()), 1, 0, True
    while more:
        body = read(page)
        if page > 1 and any(row["id"] > last for row in read(page - 1)["data"]):
            page -= 1
            continue
        held.update((row["id"], row) for row in body["data"])
        page, last, more = page + 1, max([last, *(row["id"] for row in body["data"])]), body["more"]
    save("state", (held, began))
    return list(held.values())


@connector("notes")
def full_refresh(url: str) -> list:
    return list({row["id"]: row for page in pages(url, sort="id") for row in page}.values())


@connector("tickets")
def resumes_its_cursor(url: str) -> list:
    """After a kill it goes on from the very page, which is safe in any order."""
    held, since, began, cursor = load("state", ({}, START, None, None))
    began = began or iso(time.time())
    while True:
        body = fetch(url, since=since, sort="-id", cursor=cursor)
        held.update((row["id"], row) for row in body["data"] or [])
        if not (cursor := body["next"]):
            save("state", (held, began, None, None))
            return list(held.values())
        save("state", (held, since, began, cursor))


@connector("tickets")
def resumes_after_its_id(url: str) -> list:
    """It keeps the time at which the interrupted run began, since the rows before that id may have changed since."""
    held, since, began, last = load("state", ({}, START, None, None))
    began = began or iso(time.time())
    for page in pages(url, since=since, sort="id", id_gt=last):
        held.update((row["id"], row) for row in page)
        save("state", (held, since, began, page[-1]["id"]))
    save("state", (held, began, None, None))
    return list(held.values())


@connector("tickets")
def two_pages_a_run(url: str) -> list:
    held, since, began, cursor = load("state", ({}, START, None, None))
    began = began or iso(time.time())
    for _ in range(2):
        body = fetch(url, since=since, sort="id", cursor=cursor)
        held.update((row["id"], row) for row in body["data"] or [])
        if not (cursor := body["next"]):
            since, began = began, None
            break
    save("state", (held, since, began, cursor))
    return list(held.values())


@connector("notes")
def swaps_in_a_full_copy(url: str) -> list:
    """It shows its destination after a failure too."""
    fresh = {}
    try:
        for page in pages(url, sort="id"):
            fresh.update((row["id"], row) for row in page)
    except GaveUp:
        print(to_json(list(load("rows", {}).values())))
        raise
    save("rows", fresh)
    return list(fresh.values())


@connector("charges")
def opens_changed_parents(url: str) -> list:
    parents, _, children = url.rsplit("/", 2)
    held, bookmark = load("state", ({}, START))
    began = iso(time.time())
    for parent in [row["id"] for page in pages(parents, since=bookmark, sort="id") for row in page]:
        held[parent] = {row["id"]: row for page in pages(f"{parents}/{parent}/{children}", sort="id") for row in page}
    save("state", (held, began))
    return [row for rows in held.values() for row in rows.values()]


@connector("tickets")
def stages_and_merges(url: str) -> list:
    held, bookmark = load("state", ({}, START))
    staged = [row for page in pages(url, since=bookmark) for row in page]
    for row in sorted(staged, key=lambda row: row["version"]):
        held[row["id"]] = row
    save("state", (held, staged[-1]["updated_at"] if staged else bookmark))
    return list(held.values())


@connector("contacts")
def soft_deletes(url: str) -> list:
    held, bookmark = load("state", ({}, int(instant(START)) * 1000))
    for page in pages(url, since=bookmark):
        for row in page:
            if row["archived"]:
                held.pop(row["id"], None)
            else:
                held[row["id"]] = row
        save("state", (held, page[-1]["modified"]))
    return list(held.values())


@connector("files")
def retypes_in_sqlite(url: str) -> list:
    """Its bookmark is the largest stamp in the table. With no version, only a respelled stamp shows a row's age."""
    import sqlite3

    table = sqlite3.connect(path("files.db"))
    table.execute("pragma synchronous = off")
    table.execute("create table if not exists files (id text primary key, title, updated_at, _loaded_at)")
    (bookmark,) = table.execute("select max(updated_at) from files").fetchone()
    for page in pages(url, since=bookmark.replace(" ", "T") if bookmark else START):
        with table:
            for row in page:
                stamp = row["updated_at"].replace("T", " ").replace("Z", "000+00:00")
                table.execute("replace into files values (?, ?, ?, ?)", (row["id"], row["name"], stamp, time.time()))
    rows = table.execute("select * from files order by title")
    return [{column[0]: value for column, value in zip(rows.description, row, strict=True)} for row in rows]


@connector("orders", protocol="singer")
def singer_tap(url: str) -> None:
    def checkpoint(page: list) -> None:
        emit(type="STATE", value={"bookmarks": {"orders": {"updated_at": page[-1]["updated_at"]}}})

    bookmark = given_state().get("bookmarks", {}).get("orders", {}).get("updated_at", START)
    emit(type="SCHEMA", stream="orders", schema={"type": "object"}, key_properties=["id"])
    for page in pages(url, since=iso(instant(bookmark) - LAG)):
        for row in page:
            emit(type="RECORD", stream="orders", record={**row, "version": str(row["version"])})
        checkpoint(page)


@connector("notes", protocol="airbyte")
def airbyte_source(url: str) -> None:
    """Newest first, so its one state comes at the end. A second stream has a state of its own."""

    def checkpoint(name: str, value: dict) -> None:
        stream = {"stream_descriptor": {"name": name}, "stream_state": value}
        emit(type="STATE", state={"type": "STREAM", "stream": stream})

    states = {each["stream"]["stream_descriptor"]["name"]: each["stream"]["stream_state"] for each in given_state()}
    newest = since = states.get("notes", {}).get("updated_at", START)
    emit(type="LOG", log={"level": "INFO", "message": f"reading from {since}"})
    for page in pages(url, since=since, sort="-updated_at"):
        for row in page:
            emit(type="RECORD", record={"stream": "notes", "data": row, "emitted_at": int(time.time() * 1000)})
        newest = max(newest, page[0]["updated_at"], key=instant)
    checkpoint("notes", {"updated_at": newest})
    emit(type="RECORD", record={"stream": "account", "data": {"id": "me"}, "emitted_at": 0})
    checkpoint("account", {"done": True})
