"""Correct feeds over cursors and keysets."""

import asyncio

from Accuracy.feeds.kit import get, idle, ids_of, spawn, unique
from Accuracy.feeds.subject import feed


@feed("feeds/posts")
class Prefetching:
    """Fetches a page ahead with no spinner, and shows it at the next scroll. A prefetch fails in silence."""

    def __init__(self) -> None:
        self.ids, self.cursor, self.failed = [], None, False
        self.task = self.ahead = idle()

    @property
    def busy(self) -> bool:
        return not self.task.done()

    def refresh(self) -> None:
        self.task.cancel()
        self.ahead.cancel()
        self.cursor, self.ahead, self.task = None, idle(), spawn(self.turn())

    appear = refresh

    def more(self) -> None:
        if self.cursor:
            self.retry()

    def retry(self) -> None:
        if not self.busy:
            self.task = spawn(self.turn())

    async def turn(self) -> None:
        self.failed = False
        body = await self.ahead or await get("/posts", cursor=self.cursor)
        if body is None:
            self.failed = True
            return
        self.ids = unique((self.ids if self.cursor else []) + ids_of(body["data"]))
        self.cursor = body["next"]
        self.ahead = spawn(get("/posts", cursor=self.cursor)) if self.cursor else idle()


@feed("feeds/posts")
class Prepending:
    """A pull reads down from the top until it meets the rows shown, and puts what is new above them."""

    def __init__(self) -> None:
        self.ids, self.cursor, self.failed = [], None, None
        self.newer = self.older = idle()

    @property
    def busy(self) -> bool:
        return not (self.newer.done() and self.older.done())

    def refresh(self) -> None:
        self.newer.cancel()
        self.failed, self.newer = None, spawn(self.catch_up())

    appear = refresh

    def more(self) -> None:
        if self.cursor and self.older.done():
            self.failed, self.older = None, spawn(self.go_on())

    def retry(self) -> None:
        if self.failed:
            self.failed()

    async def catch_up(self) -> None:
        fresh, cursor = [], None
        while body := await get("/posts", cursor=cursor):
            fresh += ids_of(body["data"])
            cursor = body["next"]
            if not self.ids:
                self.cursor = cursor
            if not self.ids or not cursor or self.ids[0] in fresh:
                self.ids = unique(fresh + self.ids)
                return
        self.failed = self.refresh

    async def go_on(self) -> None:
        if body := await get("/posts", cursor=self.cursor):
            self.ids, self.cursor = unique(self.ids + ids_of(body["data"])), body["next"]
        else:
            self.failed = self.more


@feed("feeds/posts")
class Refetching:
    """As React Query does: a pull loads as many pages as it had, one after another, and swaps them in at once."""

    def __init__(self) -> None:
        self.pages, self.task, self.failed = [], idle(), None

    @property
    def ids(self) -> list:
        return unique(row["id"] for page in self.pages for row in page["data"])

    @property
    def busy(self) -> bool:
        return not self.task.done()

    def refresh(self) -> None:
        self.task.cancel()
        self.task = spawn(self.load([], max(len(self.pages), 1), self.refresh))

    appear = refresh

    def more(self) -> None:
        if self.pages and self.pages[-1]["next"] and not self.busy:
            self.task = spawn(self.load(self.pages, len(self.pages) + 1, self.more))

    def retry(self) -> None:
        if self.failed:
            self.failed()

    async def load(self, pages: list, count: int, gesture: object) -> None:
        self.failed = None
        while len(pages) < count and (not pages or pages[-1]["next"]):
            if (body := await get("/posts", cursor=pages[-1]["next"] if pages else None)) is None:
                self.failed = gesture
                return
            pages = [*pages, body]
        self.pages = pages


@feed("feeds/posts")
class Windowed:
    """Keeps three pages, and fetches again what it has dropped when the user turns round."""

    WINDOW = 3

    def __init__(self) -> None:
        self.pages, self.task, self.failed = [], idle(), None

    @property
    def ids(self) -> list:
        return unique(row["id"] for page in self.pages for row in page["data"])

    @property
    def busy(self) -> bool:
        return not self.task.done()

    def refresh(self) -> None:
        self.task.cancel()
        self.task = spawn(self.load(self.refresh))

    appear = refresh

    def more(self) -> None:
        if self.pages and self.pages[-1]["next"] and not self.busy:
            self.task = spawn(self.load(self.more, cursor=self.pages[-1]["next"]))

    def previous(self) -> None:
        if self.pages and self.pages[0]["prev"] and not self.busy:
            self.task = spawn(self.load(self.previous, before=self.pages[0]["prev"]))

    def retry(self) -> None:
        if self.failed:
            self.failed()

    async def load(self, gesture: object, **position: str) -> None:
        self.failed = None
        if (body := await get("/posts", **position)) is None:
            self.failed = gesture
        elif "cursor" in position:
            self.pages.append(body)
            del self.pages[: -self.WINDOW]
        elif "before" in position:
            self.pages.insert(0, body)
            del self.pages[self.WINDOW :]
        else:
            self.pages = [body]


@feed("feeds/timeline")
class GapMarkers:
    """As Mastodon's apps do: a pull fetches one page of newer rows, with a marker below it if there are more."""

    def __init__(self) -> None:
        self.ids, self.gaps, self.oldest = [], [], None
        self.busy, self.failed = False, None

    async def refresh(self) -> None:
        top = self.ids[0] if self.ids else None
        if body := await self.load(self.refresh, since_id=top):
            if top is None:
                self.oldest = body["next"]
            else:
                self.mark(body, top)

    appear = refresh

    async def more(self) -> None:
        if self.oldest is not None and (body := await self.load(self.more, max_id=self.oldest)):
            self.oldest = body["next"]

    async def open_gap(self) -> None:
        if self.gaps and (body := await self.load(self.open_gap, **self.gaps[0])):
            self.mark(body, self.gaps.pop(0)["since_id"])

    async def retry(self) -> None:
        if self.failed:
            await self.failed()

    def mark(self, body: dict, since_id: int) -> None:
        if body["next"] is not None:
            self.gaps.append({"max_id": body["next"], "since_id": since_id})

    async def load(self, gesture: object, **bounds: object) -> dict | None:
        if self.busy:
            return None
        self.busy, self.failed = True, None
        body = await get("/timeline", **bounds)
        self.busy = False
        if body is None:
            self.failed = gesture
        else:
            self.ids = sorted({*self.ids, *ids_of(body["data"])}, reverse=True)
        return body


@feed("feeds/log")
class Queued:
    """Drops no gesture and cancels none: each waits for its turn, so three scrolls load three pages."""

    def __init__(self) -> None:
        self.ids, self.after, self.turn = [], None, asyncio.Lock()
        self.busy, self.ended, self.failed = 0, False, False

    async def refresh(self) -> None:
        await self.enqueue(is_pull=True)

    async def more(self) -> None:
        await self.enqueue(is_pull=False)

    appear = retry = more

    async def enqueue(self, is_pull: bool) -> None:
        self.busy += 1
        async with self.turn:
            if is_pull or not self.ended:
                await self.load(None if is_pull else self.after)
        self.busy -= 1

    async def load(self, after: int | None) -> None:
        self.failed = False
        if (body := await get("/log", after=after)) is None:
            self.failed = True
            return
        ids = ids_of(body["data"])
        self.ids = unique(([] if after is None else self.ids) + ids)
        self.after, self.ended = ids[-1] if ids else after, not body["more"]


@feed("feeds/log")
class ScrollOnly:
    """Has no refresh. Only the last row's coming into view loads more, so an empty screen needs its retry button."""

    def __init__(self) -> None:
        self.ids, self.after = [], None
        self.busy = self.ended = self.failed = False

    async def more(self) -> None:
        if self.ids:
            await self.load()

    async def load(self) -> None:
        if self.busy or self.ended:
            return
        self.busy, self.failed = True, False
        body = await get("/log", after=self.after)
        self.busy, self.failed = False, body is None
        if body:
            ids = ids_of(body["data"])
            self.ids = unique(self.ids + ids)
            self.after, self.ended = ids[-1] if ids else self.after, not body["more"]

    appear = load
    retry = load
