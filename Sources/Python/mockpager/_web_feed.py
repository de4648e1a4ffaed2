"""Describes a web page to a feed check. Playwright is imported only when one is checked."""

from __future__ import annotations

import os
from dataclasses import dataclass

SELECTORS: tuple[str, ...] = ("rows", "busy", "failed", "more", "refresh", "retry", "search", "gaps")


@dataclass(frozen=True)
class WebFeed:
    """A page that `check_feed` opens in Chromium, and scrolls by itself.

    `url` is the page's address, in which `{url}` stands for the mock's base URL. If the page's API address is fixed,
    give that as `api`, and the mock answers the requests under it.

    The rest are CSS selectors: for the `rows`; for what is visible while the page is `busy`, or has `failed`; for the
    `refresh` and `retry` buttons, the `search` box, and the markers of `gaps`, which are clicked; and for a `more`
    button, which is clicked in place of scrolling down.

    `id` is the attribute that holds a row's id, or a JavaScript function of the row. With `previous`, the page is
    scrolled up as well. A `windowed` page drops rows that are far from the view. `chromium` is the executable, by
    default the one that `CHROMIUM` names, or else Playwright's own.
    """

    url: str
    rows: str
    busy: str | None = None
    failed: str | None = None
    more: str | None = None
    refresh: str | None = None
    retry: str | None = None
    search: str | None = None
    gaps: str | None = None
    id: str = "data-id"
    previous: bool = False
    windowed: bool = False
    api: str | None = None
    chromium: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        for name in ("url", "id", "api", *SELECTORS):
            value = getattr(self, name)
            if not isinstance(value, str) and (value is not None or name in ("url", "id", "rows")):
                raise TypeError(f"a WebFeed's {name} is a str, not {type(value).__name__}")
        if self.api is None and "{url}" not in self.url:
            raise ValueError(
                f"the page at {self.url} would not call the mock: put {{url}} in its address, as in ?api={{url}}, "
                "or give the address that it calls as api="
            )
        if self.api is not None and not self.api.startswith(("http://", "https://")):
            raise ValueError(f"a WebFeed's api begins with http:// or https://, and {self.api!r} does not")
