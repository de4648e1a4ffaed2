"""The event loop of a feed check, which is to its feeds what the main thread is to an app."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any, TypeVar

_Value = TypeVar("_Value")
# Seconds for a run's cancelled tasks to end, and for the loop to. What takes longer is left behind.
_GRACE: float = 1
_CLOSING: float = 5
# A held reply keeps a thread of `asyncio.to_thread` waiting, and with the usual few the other feeds would starve.
_THREADS: int = 1024


@contextmanager
def own_loop(resource: AbstractAsyncContextManager[_Value]) -> Iterator[tuple[asyncio.AbstractEventLoop, _Value]]:
    """Runs a loop on a thread of its own, as the caller's may have one already, with `resource` entered on it."""
    entered: Future[tuple[asyncio.AbstractEventLoop, _Value]] = Future()
    left: Future[None] = Future()

    async def hold() -> None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(_THREADS, "mockpager"))
        try:
            async with resource as value:
                entered.set_result((loop, value))
                await asyncio.wrap_future(left)
        except BaseException as error:
            if not entered.done():
                entered.set_exception(error)

    thread = threading.Thread(target=asyncio.run, args=(hold(),), name="mockpager feeds", daemon=True)
    thread.start()
    try:
        yield entered.result()
    finally:
        left.set_result(None)
        thread.join(_CLOSING)


async def in_daemon(function: Callable[..., _Value], *arguments: object) -> _Value:
    """Like `asyncio.to_thread`, but a function that never returns does not keep Python from exiting."""
    outcome: Future[tuple[Any, BaseException | None]] = Future()
    outcome.set_running_or_notify_cancel()

    def call() -> None:
        try:
            outcome.set_result((function(*arguments), None))
        except BaseException as error:  # Handed over as a value, since asyncio's futures refuse a StopIteration.
            outcome.set_result((None, error))

    threading.Thread(target=call, name="mockpager gesture", daemon=True).start()
    value: _Value
    value, error = await asyncio.wrap_future(outcome)
    if error:
        raise error
    return value


async def cancel(tasks: set[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=_GRACE)
