"""Calls a function for each run of a battery. The server plans, skips, judges and reports."""

from __future__ import annotations

import os
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Union

from ._control import Control, Error, encode, kept
from ._results import Report, read_report

Held = Union[Iterable[object], Awaitable[Iterable[object]]]
Client = Callable[[str], Held]
Event = dict[str, Any]


def scenario_entry(scenario: str | os.PathLike[str]) -> object:
    """The control API reads no files, so a scenario file is sent whole."""
    if isinstance(scenario, str) and "." not in scenario and "/" not in scenario:
        return scenario
    return {"name": os.fspath(scenario), "text": Path(scenario).read_text(encoding="utf-8")}


class Driver(ABC):
    """Follows the events of one check to its report. A subclass does the runs."""

    def __init__(self, control: Control, options: object) -> None:
        __tracebackhide__ = True
        self._control = control
        self._route = "checks/" + control.call("POST", "checks", options)["check"]
        self._undelivered: Error | None = None

    def run(self) -> Report:
        try:
            return self._follow()
        except Error as error:
            raise self._undelivered or error from None
        finally:
            self._close()

    @abstractmethod
    def _start(self, event: Event) -> None:
        """Begins a run, and returns at once."""

    @abstractmethod
    def _stop(self, run: int) -> None: ...

    def _follow(self) -> Report:
        seen = 0
        while True:
            for event in self._control.call("GET", self._route, query={"after": seen}, wait=30)["events"]:
                seen += 1
                if event["type"] == "start":
                    self._start(event)
                elif event["type"] == "stop":
                    self._stop(event["run"])
                elif event["type"] == "report":
                    return read_report(event)
                elif event["type"] == "error":
                    raise Error(event["message"])

    def _hand_in(self, result: object) -> None:
        try:
            self._control.call("POST", f"{self._route}/results", result)
        except Error as error:
            self._abandon(f"the function's result could not be handed in: {error}")

    def _abandon(self, reason: str) -> None:
        """Ends the check with no report, since the server would blame what it did not get on the client."""
        self._undelivered = self._undelivered or Error(reason)
        self._close()

    def _close(self) -> None:
        with suppress(Error):
            self._control.call("DELETE", self._route)


class Check(Driver):
    def __init__(
        self, control: Control, client: Callable[[Any], Held], argument: Callable[[Event], object], options: object
    ) -> None:
        """`argument` makes what the client is called with, from the event that starts a run."""
        __tracebackhide__ = True
        super().__init__(control, options)
        self._client = client
        self._argument = argument

    def _start(self, event: Event) -> None:
        name = f"mockpager {event['scenario']}"
        threading.Thread(target=self._call, args=(event["run"], self._argument(event)), name=name, daemon=True).start()

    def _stop(self, run: int) -> None:
        """A thread cannot be stopped, but the server refuses the run's requests.

        A function that goes on regardless is left behind, and as a daemon does not keep Python from exiting.
        """

    def _call(self, run: int, argument: object) -> None:
        try:
            values: object = self._client(argument)
            if isinstance(values, Coroutine):
                import asyncio  # Slow to import, and every pytest run imports this module.

                values = asyncio.run(values)
            result = encode({"run": run, "ids": kept(values)})
        except BaseException as error:  # pytest.fail, pytest.skip and sys.exit raise no Exception.
            result = encode({"run": run, "error": describe(error)})
        self._hand_in(result)


def describe(error: BaseException) -> str:
    """The traceback from the client's own frame on, with any lone surrogate escaped."""
    frames = error.__traceback__
    while frames and str(frames.tb_frame.f_globals.get("__name__")).startswith((f"{__package__}.", "contextlib")):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).encode(errors="backslashreplace").decode()
