"""Models of a screen: one on threads, and one on asyncio."""

import asyncio
import threading
from urllib.request import Request

from clients import DIRECT, get
from mockpager import Feed, Screen


class ThreadedModel:
    """Reads the items endpoint by page number, in gestures that block."""

    def __init__(self, url: str, is_guarded: bool = True) -> None:
        self.url, self.is_guarded, self.lock = url, is_guarded, threading.Lock()
        self.ids, self.page, self.generation = [], 0, 0
        self.is_loading = self.has_failed = self.is_at_end = False

    def feed(self) -> Feed:
        return Feed(screen=self.screen, appear=self.refresh, more=self.load, refresh=self.refresh)

    def screen(self) -> Screen:
        with self.lock:
            return Screen(self.ids, busy=self.is_loading, failed=self.has_failed)

    def refresh(self) -> None:
        self.load(is_refresh=True)

    def load(self, is_refresh: bool = False) -> None:
        with self.lock:
            if not is_refresh and (self.is_at_end or (self.is_guarded and self.is_loading)):
                return
            self.generation += is_refresh
            self.is_loading, self.has_failed = True, False
            generation, page = self.generation, 1 if is_refresh else self.page + 1
        try:
            rows = get(f"{self.url}/items?page={page}")
        except OSError:
            rows = None
        with self.lock:
            if generation != self.generation:
                return
            self.is_loading, self.has_failed = False, rows is None
            if rows is not None:
                if is_refresh:
                    self.ids, self.page = [], 0
                self.ids = list(dict.fromkeys(self.ids + [row["id"] for row in rows]))
                self.page, self.is_at_end = self.page + 1, not rows


class AsyncModel:
    """Reads a list of notes by cursor, and cancels a load that a newer one replaces. It holds its ids as objects."""

    class Id:
        def __init__(self, number: int) -> None:
            self.number = number

        def __str__(self) -> str:
            return str(self.number)

    def __init__(self, url: str) -> None:
        self.url, self.query, self.next = url, "", None
        self.ids, self.deleted, self.loading = [], set(), None

    def feed(self) -> Feed:
        return Feed(
            screen=lambda: Screen([id for id in self.ids if id.number not in self.deleted], busy=self.is_loading),
            appear=self.refresh,
            more=lambda: self.more(),
            refresh=self.refresh,
            search=self.search,
            delete=self.delete,
        )

    @property
    def is_loading(self) -> bool:
        return self.loading is not None and not self.loading.done()

    async def search(self, text: str) -> None:
        self.query = f"?q={text}"
        await self.refresh()

    async def refresh(self) -> None:
        if self.loading:
            self.loading.cancel()
        self.loading = asyncio.create_task(self.load(f"{self.url}/notes{self.query}", []))
        await self.loading

    async def more(self) -> None:
        if self.next and not self.is_loading:
            self.loading = asyncio.create_task(self.load(self.next, self.ids))
            await self.loading

    async def load(self, url: str, kept: list[Id]) -> None:
        body = await asyncio.to_thread(get, url)
        self.ids, self.next = kept + [self.Id(row["id"]) for row in body["data"]], body["next"]

    async def delete(self, id: Id) -> None:
        self.deleted.add(id.number)
        request = Request(f"{self.url}/notes/{id.number}{self.query}", method="DELETE")
        await asyncio.to_thread(lambda: DIRECT.open(request, timeout=10).close())
