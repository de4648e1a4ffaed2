"""Makes feeds of a web page, through Playwright."""

from __future__ import annotations

import asyncio
import json
import os
import re
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from playwright.async_api import Browser, Page, Route, async_playwright
from playwright.async_api import Error as PlaywrightError

from ._control import Error
from ._feed import Feed, Screen
from ._page_script import page_script
from ._web_feed import WebFeed

# How many seconds a look waits for a gesture to take effect. It is well within the server's patience.
_GESTURE_TIME: float = 0.5


@asynccontextmanager
async def web_feeds(web: WebFeed) -> AsyncIterator[Callable[[str], AbstractAsyncContextManager[Feed]]]:
    executable = os.fspath(web.chromium or os.environ.get("CHROMIUM", "")) or None
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(executable_path=executable)
        except PlaywrightError as error:
            raise Error(f"Chromium did not start; CHROMIUM or chromium= can name one. {error.message}") from None
        async with browser:
            yield partial(_open, browser, web)


@asynccontextmanager
async def _open(browser: Browser, web: WebFeed, url: str) -> AsyncIterator[Feed]:
    context = await browser.new_context(
        # Low, so that one page of rows can be scrolled.
        viewport={"width": 1024, "height": 480},
        # The mock's certificate may be self-signed, and a service worker's requests would get past `api`.
        ignore_https_errors=True,
        service_workers="block",
    )
    try:
        page = await context.new_page()
        # With its cache on, Chromium sends equal GETs one after another, which hides a page asked for twice.
        devtools = await context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
        if web.api:
            prefix = web.api.rstrip("/")
            under_prefix = re.compile(f"^{re.escape(prefix)}(?=[/?]|$)", re.IGNORECASE)
            await context.route(under_prefix, lambda route: _forward(route, url + route.request.url[len(prefix) :]))
        tab = _Tab(page, web, web.url.replace("{url}", url))
        await tab.ask("validate")
        yield Feed(
            screen=tab.screen,
            appear=tab.load,
            more=partial(tab.act, "click", "more") if web.more else partial(tab.act, "scroll", 1),
            previous=partial(tab.act, "scroll", -1) if web.previous else None,
            refresh=partial(tab.act, "click", "refresh") if web.refresh else None,
            retry=partial(tab.act, "click", "retry") if web.retry else None,
            open_gap=partial(tab.act, "click", "gaps") if web.gaps else None,
            search=tab.search if web.search else None,
            windowed=web.windowed,
        )
    finally:
        with suppress(PlaywrightError):
            await context.close()


async def _forward(route: Route, url: str) -> None:
    # Playwright can rewrite a request's URL only within its scheme.
    try:
        await route.fulfill(response=await route.fetch(url=url, timeout=0))
    except PlaywrightError:
        with suppress(PlaywrightError):
            await route.abort()


class PageError(Exception):
    """The page does not load, or is not as its WebFeed says."""


class _Tab:
    def __init__(self, page: Page, web: WebFeed, address: str) -> None:
        self._page = page
        self._web = web
        self._address = address
        self._script = page_script(web)
        # A person does one thing at a time.
        self._turn = asyncio.Lock()
        self._last = Screen([])
        self._scrolled_past: deque[Screen] = deque()

    async def screen(self) -> Screen:
        # The server takes a screen that stands still for one on which the last gesture has had its effect.
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._gestures_done(), _GESTURE_TIME)
        if self._scrolled_past:
            self._last = self._scrolled_past.popleft()
        elif not self._turn.locked() and (seen := await self.ask("look")):
            self._last = Screen(**seen)
        else:
            return replace(self._last, busy=True)
        return self._last

    async def load(self) -> None:
        async with self._turn:
            try:
                reply = await self._page.goto(self._address, wait_until="domcontentloaded")
            except PlaywrightError as error:
                raise PageError(f"the page did not load: {_reason(error)}") from None
            if reply and not reply.ok:
                raise PageError(f"the page did not load: status {reply.status} at {self._address}")

    async def act(self, action: str, argument: object) -> None:
        async with self._turn:
            self._scrolled_past.extend(Screen(**seen) for seen in await self.ask(action, argument) or [])

    async def search(self, text: str) -> None:
        async with self._turn:
            await self.ask("expect", "search")
            box = self._page.locator(f"css={self._web.search}").locator("visible=true").first
            await box.fill(text)
            await self._page.keyboard.press("Enter")

    async def ask(self, action: str, argument: object = None) -> Any:
        """Calls a function of the page script. Gives None if the page is on its way to another address."""
        try:
            # Playwright is slow to carry a long list, and quick with text.
            return json.loads(await self._page.evaluate(self._script, [action, argument]))
        except PlaywrightError as error:
            if "Execution context was destroyed" in error.message:
                return None
            raise PageError(_reason(error)) from None

    async def _gestures_done(self) -> None:
        async with self._turn:
            pass


def _reason(error: PlaywrightError) -> str:
    """Without the name of Playwright's method, or its log."""
    return re.sub(r"^Page\.\w+: (Error: )?", "", error.message.partition("\n")[0])
