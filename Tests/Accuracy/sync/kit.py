"""What a connector would get from its libraries. Like `wire`, it avoids the modules that are slow to import."""

import marshal
import posix
import sys
import time
from _datetime import UTC, datetime

from Accuracy.wire import SIZE, GaveUp, Task, from_json, send, to_json

__all__ = [
    "DAY",
    "LAG",
    "SIZE",
    "START",
    "GaveUp",
    "Task",
    "emit",
    "fetch",
    "given_state",
    "instant",
    "iso",
    "load",
    "pages",
    "path",
    "run",
    "save",
    "time",
    "to_json",
]

DAY: int = 86_400
# The commit_lag of the collections that have one.
LAG: int = 2


def _variable(name: str) -> str:
    return posix.environ.get(f"MOCKPAGER_CHECK_{name}".encode(), b"").decode()


START: str = _variable("START")


def instant(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


def iso(seconds: float) -> str:
    """Cut to the second."""
    return datetime.fromtimestamp(int(seconds), UTC).isoformat().replace("+00:00", "Z")


def path(name: str) -> str:
    return f"{_variable('STATE_DIR')}/{name}"


def load(name: str, default: object) -> object:
    try:
        with open(path(name), "rb") as file:
            return marshal.load(file)
    except FileNotFoundError:
        return default


def save(name: str, value: object) -> None:
    """A kill leaves the old value or the new one."""
    with open(path("draft"), "wb") as file:
        marshal.dump(value, file)
    posix.replace(path("draft"), path(name))


def fetch(url: str, json: object = None, **params: object) -> dict:
    reply = send(url, params, json=json)
    if reply.status != 200:
        raise GaveUp(f"status {reply.status}: {reply.text}", reply.status)
    return reply.parse().body


def pages(url: str, **params: object) -> object:
    """Yields the rows of each page of a cursor list."""
    cursor = None
    while True:
        body = fetch(url, cursor=cursor, **params)
        if body["data"]:
            yield body["data"]
        if not (cursor := body["next"]):
            return


def given_state() -> object:
    with open(_variable("STATE_FILE")) as file:
        return from_json(file.read())


def emit(**message: object) -> None:
    print(to_json(message), flush=True)


def run(connector: object) -> None:
    """Prints the destination that the connector returns. A tap or source has none."""
    try:
        rows = connector(_variable("URL").partition("?")[0])
    except GaveUp as error:
        sys.exit(f"gave up: {error}")
    if rows is not None:
        print(to_json(rows))
