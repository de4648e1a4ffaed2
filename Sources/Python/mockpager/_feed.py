"""What a feed check needs of a feed: its gestures, and a way to see its screen."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Union

GESTURES: tuple[str, ...] = (
    "appear", "more", "refresh", "retry", "previous", "search", "delete", "open_gap", "disappear"
)  # fmt: skip


@dataclass(frozen=True)
class Screen:
    """What a feed shows now: the ids of its rows in order, and whether it has a spinner on or work pending.

    `failed` is whether it shows an error or a retry button. `gaps` counts its "load the missing rows" markers.
    """

    ids: Iterable[object]
    busy: bool = False
    failed: bool = False
    gaps: int = 0


@dataclass(frozen=True)
class Feed:
    """A screen that a person scrolls. A script that needs a gesture which is left out does not apply.

    A gesture is started and never awaited. An `async def`, or an awaitable that a gesture returns, runs on the check's
    one event loop, as do `screen` and the function that makes the feed, so none of them may block. Any other gesture
    is called on a thread of its own, and may. A `windowed` feed drops rows that are far from the view.
    """

    screen: Callable[[], Screen | Awaitable[Screen]]
    appear: Callable[[], object]
    more: Callable[[], object]
    refresh: Callable[[], object] | None = None
    retry: Callable[[], object] | None = None
    previous: Callable[[], object] | None = None
    search: Callable[[str], object] | None = None
    delete: Callable[[Any], object] | None = None
    open_gap: Callable[[], object] | None = None
    disappear: Callable[[], object] | None = None
    windowed: bool = False

    def __post_init__(self) -> None:
        for name in ("screen", *GESTURES):
            value = getattr(self, name)
            if not callable(value) and (value is not None or name in ("screen", "appear", "more")):
                raise TypeError(f"a Feed's {name} is a function, not {type(value).__name__}")


Make = Callable[[str], Union[Feed, Awaitable[Feed]]]
