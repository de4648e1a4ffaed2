"""Correct feeds that have a search box, or a picker that does the same."""

import asyncio

from Accuracy.feeds.kit import get, idle, ids_of, send, spawn, unique
from Accuracy.feeds.subject import feed


@feed("photos")
class Debouncing:
    """Waits for the typing to stop. The old rows stay until the new ones land."""

    def __init__(self) -> None:
        self.ids, self.query, self.next = [], "cars", None
        self.task, self.failed = idle(), False

    @property
    def busy(self) -> bool:
        return not self.task.done()

    def refresh(self, pause: float = 0) -> None:
        self.task.cancel()
        self.next, self.failed, self.task = None, False, spawn(self.load(pause))

    appear = refresh

    def search(self, text: str) -> None:
        self.query = text
        self.refresh(pause=0.2)

    def more(self) -> None:
        if self.next and not self.busy:
            self.retry()

    def retry(self) -> None:
        if not self.busy:
            self.failed, self.task = False, spawn(self.load(0))

    async def load(self, pause: float) -> None:
        await asyncio.sleep(pause)
        body = await (get(self.next) if self.next else get("/v1/search", query=self.query))
        if body is None:
            self.failed = True
            return
        self.ids = unique((self.ids if self.next else []) + ids_of(body["photos"]))
        self.next = body.get("next_page")


@feed("photos")
class Curated:
    """Opens on a list with no query. The first page and the later ones each have a task."""

    def __init__(self) -> None:
        self.ids, self.query, self.next, self.failed = [], None, None, False
        self.opening = self.paging = idle()

    @property
    def busy(self) -> bool:
        return not (self.opening.done() and self.paging.done())

    def appear(self) -> None:
        self.opening = spawn(self.load("/v1/curated", []))

    def search(self, text: str | None) -> None:
        self.opening.cancel()
        self.paging.cancel()
        self.ids, self.query, self.next = [], text, None
        self.opening = spawn(self.load("/v1/search" if text else "/v1/curated", [], query=text))

    def refresh(self) -> None:
        self.search(self.query)

    def more(self) -> None:
        if self.next and not self.busy:
            self.paging = spawn(self.load(self.next, self.ids))

    def retry(self) -> None:
        (self.more if self.next else self.refresh)()

    async def load(self, url: str, kept: list, **params: object) -> None:
        self.failed = False
        if (body := await get(url, **params)) is None:
            self.failed = True
            return
        self.ids, self.next = unique(kept + ids_of(body["photos"])), body.get("next_page")


@feed("category")
class Tabs:
    """Each category has a store of its own, which goes on loading when another is shown. A pull makes a new store."""

    class Store:
        def __init__(self, category: str) -> None:
            self.url, self.ids, self.page = f"/categories/{category}/products", [], 1
            self.busy = self.failed = False

        async def load(self) -> None:
            if self.busy or not self.page:
                return
            self.busy, self.failed = True, False
            body = await get(self.url, page=self.page)
            self.busy, self.failed = False, body is None
            if body:
                skus = ids_of(body["response"]["product_collection"], "sku")
                self.ids = unique(self.ids + skus)
                self.page = self.page + 1 if len(skus) == 10 else None

    def __init__(self) -> None:
        self.category = "1000"
        self.stores = {self.category: self.Store(self.category)}

    ids = property(lambda self: self.stores[self.category].ids)
    busy = property(lambda self: self.stores[self.category].busy)
    failed = property(lambda self: self.stores[self.category].failed)

    async def more(self) -> None:
        await self.stores[self.category].load()

    appear = retry = more

    async def refresh(self) -> None:
        self.stores[self.category] = self.Store(self.category)
        await self.more()

    async def search(self, text: str) -> None:
        self.category = text
        if text not in self.stores:
            await self.refresh()


@feed("feeds/mail")
class Mailbox:
    """By offset. Deleting moves the offsets, so a page on its way is given up, and none is asked for meanwhile."""

    def __init__(self) -> None:
        self.ids, self.query, self.offset, self.task = [], None, 0, idle()
        self.deleting = 0
        self.ended = self.failed = self.is_wanted = False

    @property
    def busy(self) -> bool:
        return self.deleting > 0 or not self.task.done()

    def appear(self) -> None:
        if not self.ids or self.is_wanted:
            self.more()

    def disappear(self) -> None:
        self.stop()

    def more(self) -> None:
        self.is_wanted = not self.ended
        if self.is_wanted and not self.busy:
            self.failed, self.task = False, spawn(self.load(self.offset))

    retry = more

    def refresh(self) -> None:
        self.stop()
        self.ids, self.offset, self.ended = [], 0, False
        self.more()

    def search(self, text: str) -> None:
        self.query = text
        self.refresh()

    async def delete(self, row: str) -> None:
        self.deleting += 1
        self.stop()  # The page may have been cut before the deletion, or after it.
        self.failed = await send("DELETE", f"/mail/{row}", q=self.query) is None
        self.deleting -= 1
        if not self.failed and row in self.ids:
            self.ids.remove(row)
            self.offset -= 1
        if self.is_wanted:
            self.more()

    def stop(self) -> None:
        self.task.cancel()
        self.task = idle()

    async def load(self, offset: int) -> None:
        body = await get("/mail", q=self.query, offset=offset)
        self.is_wanted, self.failed = False, body is None
        if body:
            self.ids = unique(self.ids + ids_of(body["data"]))
            self.offset, self.ended = offset + len(body["data"]), not body["more"]
