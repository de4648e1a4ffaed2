"""Relays lines between the server, which plans and judges, and a new feed for each run."""

from __future__ import annotations

import asyncio
import concurrent.futures
import inspect
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any

from ._check import Driver, Event, describe
from ._control import Control, Error, encode, kept
from ._feed import GESTURES, Feed, Make, Screen
from ._loop import cancel, in_daemon, own_loop
from ._results import Report
from ._web_feed import WebFeed

Line = dict[str, Any]
# Gives the feed for a base URL, for the length of a run.
Opener = Callable[[str], AbstractAsyncContextManager[Feed]]


def check_feed(control: Control, make: Make | WebFeed, options: object) -> Report:
    __tracebackhide__ = True
    with own_loop(_web_feeds(make) if isinstance(make, WebFeed) else _made_feeds(make)) as (loop, opener):
        return _FeedCheck(control, options, loop, opener).run()


def _web_feeds(web: WebFeed) -> AbstractAsyncContextManager[Opener]:
    try:
        from ._browser import web_feeds
    except ModuleNotFoundError as error:
        raise Error(
            f"a WebFeed needs Playwright ({error}): pip install playwright; playwright install chromium"
        ) from None
    return web_feeds(web)


@asynccontextmanager
async def _made_feeds(make: Make) -> AsyncIterator[Opener]:
    @asynccontextmanager
    async def opener(url: str) -> AsyncIterator[Feed]:
        yield await _settled(make(url))

    yield opener


class _FeedCheck(Driver):
    def __init__(self, control: Control, options: object, loop: asyncio.AbstractEventLoop, opener: Opener) -> None:
        __tracebackhide__ = True
        super().__init__(control, options)
        self._loop = loop
        self._opener = opener
        self._runs: dict[int, _Run] = {}

    def _start(self, event: Event) -> None:
        asyncio.run_coroutine_threadsafe(self._play(event["run"], event["url"]), self._loop)

    def _stop(self, run: int) -> None:
        async def stop() -> None:
            if run in self._runs:
                self._runs[run].end()

        asyncio.run_coroutine_threadsafe(stop(), self._loop)

    async def _play(self, number: int, url: str) -> None:
        run = self._runs[number] = _Run()
        async with AsyncExitStack() as opened:
            opened.callback(self._runs.pop, number)
            run.start(self._relay(run, number, url, opened))
            error = await run.ending
            if error:
                await asyncio.to_thread(self._hand_in, {"run": number, "error": error})
            await cancel(run.tasks)
        if not error:
            await asyncio.to_thread(self._hand_in, {"run": number})

    async def _relay(self, run: _Run, number: int, url: str, opened: AsyncExitStack) -> None:
        try:
            feed = await opened.enter_async_context(self._opener(url))
            if not isinstance(feed, Feed):
                raise TypeError(f"expected the function to return a mockpager.Feed, not {type(feed).__name__}")
            control = opened.enter_context(self._control.connected())
            line = {"gestures": [name for name in GESTURES if getattr(feed, name)], "windowed": bool(feed.windowed)}
            while order := await asyncio.to_thread(self._exchange, control, run, encode({"run": number, "line": line})):
                line = await run.answer(feed, order)
        except BaseException as error:
            run.end(error)
        run.end()

    def _exchange(self, control: Control, run: _Run, body: bytes) -> Line | None:
        try:
            order: Line | None = control.call("POST", f"{self._route}/lines", body)["line"]
        except Error as error:
            if not run.ending.done():
                self._abandon(f"the feed's screen could not be handed in: {error}")
            return None
        return order


class _Run:
    """What one run has started. `ending` gives the traceback that ended it, if any."""

    def __init__(self) -> None:
        self.ending: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self.tasks: set[asyncio.Task[None]] = set()
        self._shown: list[object] = []

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    def end(self, error: BaseException | None = None) -> None:
        """Only the first call counts: a gesture may well raise once its requests are refused."""
        if not self.ending.done():
            self.ending.set_result(None if error is None else describe(error))

    async def answer(self, feed: Feed, order: Line) -> Line:
        if order["do"] != "look":
            self.start(self._perform(getattr(feed, order["do"]), self._arguments(order)))
            await asyncio.sleep(0)  # The gesture runs up to its first wait.
        screen = await _settled(feed.screen())
        if not isinstance(screen, Screen):
            raise TypeError(f"expected screen() to return a mockpager.Screen, not {type(screen).__name__}")
        self._shown = kept(screen.ids)
        return {"ids": self._shown, "busy": bool(screen.busy), "failed": bool(screen.failed), "gaps": screen.gaps}

    def _arguments(self, order: Line) -> list[object]:
        if "id" in order:
            # JSON has made text of an id such as a UUID.
            sent = json.loads(encode(self._shown))
            return [self._shown[sent.index(order["id"])] if order["id"] in sent else order["id"]]
        return [order["text"]] if "text" in order else []

    async def _perform(self, gesture: Callable[..., object], arguments: list[object]) -> None:
        try:
            is_async = inspect.iscoroutinefunction(gesture)
            await _settled(gesture(*arguments) if is_async else await in_daemon(gesture, *arguments))
        except (asyncio.CancelledError, concurrent.futures.CancelledError):
            pass  # A feed may cancel its own load.
        except BaseException as error:  # pytest.fail, pytest.skip and sys.exit raise no Exception.
            self.end(error)


async def _settled(value: object) -> Any:
    return await value if isinstance(value, Awaitable) else value
