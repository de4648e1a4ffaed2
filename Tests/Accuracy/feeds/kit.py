"""What a view model would get from its platform, and the glue that puts it under `check --feed`."""

import asyncio
import json
import os
import sys
import traceback
from collections.abc import Coroutine, Iterable
from typing import Any
from urllib.parse import urlencode, urlsplit

__all__ = ["asyncio", "get", "idle", "ids_of", "run", "send", "spawn", "unique"]

_GESTURES: tuple[str, ...] = (
    "appear",
    "more",
    "refresh",
    "retry",
    "previous",
    "search",
    "delete",
    "open_gap",
    "disappear",
)
# The event loop holds its tasks only weakly.
_TASKS: set[asyncio.Task] = set()


async def send(method: str, url: str, **params: object) -> bytes | None:
    """The body of a good reply, or None. Parameters that are None are left out. Cancelling closes the socket."""
    address = urlsplit(os.environ["MOCKPAGER_URL"] + url if url.startswith("/") else url)
    query = address.query or urlencode({name: value for name, value in params.items() if value is not None})
    target = f"{address.path}?{query}" if query else address.path
    try:
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        try:
            writer.write(f"{method} {target} HTTP/1.0\r\nHost: {address.netloc}\r\n\r\n".encode())
            reply = await reader.read()
        finally:
            writer.close()
    except OSError:
        return None
    head, _, body = reply.partition(b"\r\n\r\n")
    return body if head.partition(b" ")[2].startswith(b"2") else None


async def get(url: str, **params: object) -> Any:
    """The JSON of a good reply, or None."""
    try:
        return json.loads(await send("GET", url, **params) or b"")
    except ValueError:
        return None


def ids_of(rows: list[dict], key: str = "id") -> list:
    return [row[key] for row in rows]


def unique(ids: Iterable) -> list:
    return list(dict.fromkeys(ids))


def idle() -> asyncio.Future:
    """Stands for a task before there is one."""
    future = asyncio.get_running_loop().create_future()
    future.set_result(None)
    return future


def spawn(work: Coroutine) -> asyncio.Task:
    task = asyncio.create_task(work)
    _TASKS.add(task)
    task.add_done_callback(_reap)
    return task


def _reap(task: asyncio.Task) -> None:
    """An exception ends the program, so that a slip that only crashes is not taken for the bug that it describes."""
    _TASKS.remove(task)
    if not task.cancelled() and (error := task.exception()):
        traceback.print_exception(error)
        os._exit(1)


def _say(**message: object) -> None:
    print(json.dumps(message), flush=True)


async def _converse(make: type) -> None:
    model, lines = make(), asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
    _say(gestures=[name for name in _GESTURES if hasattr(model, name)], windowed=hasattr(model, "WINDOW"))
    async for line in lines:
        order = json.loads(line)
        if (gesture := order.pop("do")) != "look":
            if asyncio.iscoroutine(work := getattr(model, gesture)(*order.values())):
                spawn(work)
            await asyncio.sleep(0)  # Lets the gesture run up to its first wait.
        gaps = {"gaps": len(model.gaps)} if hasattr(model, "gaps") else {}
        _say(ids=model.ids, busy=bool(model.busy), failed=bool(model.failed), **gaps)
    os._exit(0)


def run(make: type) -> None:
    """A model has `ids`, `busy` and `failed`, perhaps `gaps` or a `WINDOW`, and a method for each of its gestures."""
    asyncio.run(_converse(make))
