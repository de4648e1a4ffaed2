"""Correct feeds over numbered pages."""

import asyncio

from Accuracy.feeds.kit import get, idle, ids_of, spawn, unique
from Accuracy.feeds.subject import feed


@feed("items")
class Cancelling:
    """One load at a time. A pull cancels it, and so does leaving the screen."""

    def __init__(self) -> None:
        self.ids, self.page, self.wanted, self.task = [], 0, 1, idle()
        self.ended = self.failed = False

    @property
    def busy(self) -> bool:
        return not self.task.done()

    def appear(self) -> None:
        if not self.ids:
            self.refresh()

    def disappear(self) -> None:
        self.task.cancel()

    def more(self) -> None:
        if not self.busy and not self.ended:
            self.start(self.page + 1)

    def refresh(self) -> None:
        self.start(1)

    def retry(self) -> None:
        self.start(self.wanted)

    def start(self, page: int) -> None:
        self.task.cancel()
        self.wanted, self.failed, self.task = page, False, spawn(self.load(page))

    async def load(self, page: int) -> None:
        rows = await get("/items", page=page)
        if rows is None:
            self.failed = True
            return
        kept = self.ids if page > 1 else []
        self.ids = unique(kept + ids_of(rows))
        self.page, self.ended = page, not rows


@feed("users")
class Generations:
    """Cancels nothing. A page may load during a refresh, and is dropped if the list has been replaced since."""

    def __init__(self) -> None:
        self.ids, self.page, self.pages = [], 0, 1
        self.pulls = self.generation = 0
        self.refreshing = self.paging = False
        self.failed = None

    @property
    def busy(self) -> bool:
        return self.refreshing or self.paging

    async def refresh(self) -> None:
        pull = self.pulls = self.pulls + 1
        self.refreshing, self.failed = True, None
        body = await get("/api/users")
        if pull != self.pulls:
            return
        self.refreshing = False
        if body is None:
            self.failed = self.refresh
            return
        self.generation += 1
        self.paging, self.failed = False, None
        self.ids, self.page, self.pages = ids_of(body["data"]), 1, body["total_pages"]

    appear = refresh

    async def more(self) -> None:
        if self.paging or not 0 < self.page < self.pages:
            return
        generation, page = self.generation, self.page + 1
        self.paging, self.failed = True, None
        body = await get("/api/users", page=page)
        if generation != self.generation:
            return
        self.paging = False
        if body is None:
            self.failed = self.more
            return
        self.ids = unique(self.ids + ids_of(body["data"]))
        self.page, self.pages = page, body["total_pages"]

    async def retry(self) -> None:
        if self.failed:
            await self.failed()


@feed("products")
class IgnoresPull:
    """One flag guards everything, so a pull does nothing while it loads. It has no retry button."""

    def __init__(self) -> None:
        self.ids, self.page = [], 0
        self.busy = self.ended = self.failed = False

    async def refresh(self) -> None:
        if not self.busy:
            await self.load(1)

    appear = refresh

    async def more(self) -> None:
        if not self.busy and not self.ended:
            await self.load(self.page + 1)

    async def load(self, page: int) -> None:
        self.busy, self.failed = True, False
        body = await get(f"/products/{page}")
        self.busy = False
        if body is None:
            self.failed = True
            return
        skus = ids_of(body["response"]["product_collection"], "sku")
        self.ids = unique(self.ids + skus) if page > 1 else skus
        self.page = page
        self.ended = len(skus) < 10


@feed("users")
class BacksOff:
    """Tries three more times by itself, under the spinner, before it shows an error."""

    def __init__(self) -> None:
        self.ids, self.page, self.task = [], 0, idle()
        self.ended = self.failed = False

    @property
    def busy(self) -> bool:
        return not self.task.done()

    def refresh(self) -> None:
        self.task.cancel()
        self.ids, self.page, self.ended, self.task = [], 0, False, idle()
        self.retry()

    appear = refresh

    def more(self) -> None:
        if not self.busy and not self.ended and not self.failed:
            self.task = spawn(self.load())

    def retry(self) -> None:
        self.failed = False
        self.more()

    async def load(self) -> None:
        pauses = [0.1, 0.2, 0.4]
        while (body := await get("/api/users", page=self.page + 1, per_page=8)) is None:
            if not pauses:
                self.failed = True
                return
            await asyncio.sleep(pauses.pop(0))
        self.ids = unique(self.ids + ids_of(body["data"]))
        self.page += 1
        self.ended = self.page >= body["total_pages"]


@feed("elements")
class DrawsLate:
    """The spinner stops when a page lands, and the rows follow after an animation."""

    def __init__(self) -> None:
        self.ids, self.rows, self.next = [], [], 1
        self.busy = self.failed = None

    async def refresh(self) -> None:
        await self.load(1)

    appear = refresh

    async def more(self) -> None:
        if self.next and not self.busy:
            await self.load(self.next)

    async def retry(self) -> None:
        if self.failed:
            await self.load(self.failed)

    async def load(self, page: int) -> None:
        ticket = self.busy = object()
        self.failed = None
        body = await get("/elements", page_number=page)
        if self.busy is not ticket:
            return
        self.busy = None
        if body is None:
            self.failed = page
            return
        self.rows = unique((self.rows if page > 1 else []) + ids_of(body["data"]))
        self.next = page + 1 if len(body["data"]) == body["per_page"] else None
        await asyncio.sleep(0.08)
        self.ids = self.rows


@feed("elements-start")
class OpensInMiddle:
    """Grows at both ends at once, as a chat does."""

    def __init__(self) -> None:
        self.pages, self.first, self.last = {}, 0, 0
        self.opening = self.up = self.down = idle()
        self.ended, self.failed = False, set()

    @property
    def ids(self) -> list:
        """Insertions push rows on to later pages, so a row that is on two belongs where it comes last."""
        rows = [each for _, page in sorted(self.pages.items()) for each in page]
        return unique(rows[::-1])[::-1]

    @property
    def busy(self) -> bool:
        return not (self.opening.done() and self.up.done() and self.down.done())

    def refresh(self) -> None:
        for task in (self.opening, self.up, self.down):
            task.cancel()
        self.pages, self.failed, self.opening = {}, set(), spawn(self.open())

    appear = refresh

    def previous(self) -> None:
        if self.pages and self.up.done() and self.first > 1:
            self.up = spawn(self.extend(self.first - 1, self.previous))

    def more(self) -> None:
        if self.pages and self.down.done() and not self.ended:
            self.down = spawn(self.extend(self.last + 1, self.more))

    def retry(self) -> None:
        for gesture in list(self.failed):
            gesture()

    async def open(self) -> None:
        if (body := await get("/elements/start")) is None:
            self.failed.add(self.refresh)
            return
        self.first = self.last = body["first_page"]
        self.pages, self.ended = {self.first: ids_of(body["data"])}, False

    async def extend(self, page: int, gesture: object) -> None:
        self.failed.discard(gesture)
        body = await get("/elements", page_number=page)
        if body is None:
            self.failed.add(gesture)
            return
        self.pages = self.pages | {page: ids_of(body["data"])}
        if page < self.first:
            self.first = page
        else:
            self.last, self.ended = page, len(body["data"]) < body["per_page"]
