from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar
from urllib.parse import quote

from ._check import Check, Client, scenario_entry
from ._control import Control, Error, duration, given, kept, names
from ._feed import Make
from ._results import Report, Verdict, read_verdict
from ._sync import Connector, sync_runs
from ._web_feed import WebFeed

if TYPE_CHECKING:
    from typing_extensions import Unpack  # In `typing` from Python 3.11. Type checkers bring their own.

Scope = Literal["all", "forward", "backward", "visited"]
Lists = Literal["all", "latest"]
_Result = TypeVar("_Result", Verdict, Report)
# Not `None`, which is what a client gives that forgot to return its list.
_NOT_GIVEN: Iterable[object] = iter(())


class CheckOptions(TypedDict, total=False):
    """The keywords that `check` and `check_feed` share. One that is left out has the command's default."""

    endpoint: str | None
    scenarios: str | Iterable[str | os.PathLike[str]]
    skip: str | Iterable[str]
    ignore: str | Iterable[str]
    scope: Scope
    params: Mapping[str, str | Sequence[str]] | None
    strict: bool
    timeout: float | None
    jobs: int | None
    verbose: bool
    explore: int | None


class Sandbox:
    """One test's own settings, lists, rules and journal. It comes from the fixture, or from `Server.sandbox`."""

    def __init__(self, control: Control, on_failure: Callable[[str], None] | None = None) -> None:
        self._control = control
        self._on_failure = on_failure

    def __repr__(self) -> str:
        return f"<Sandbox {self.url}>"

    @property
    def url(self) -> str:
        """The base URL for the client. It has a path, so add to it: do not replace the path."""
        return self._control.url

    def configure(
        self,
        *,
        seed: int | None = None,
        items: int | None = None,
        page_size: int | None = None,
        latency: str | None = None,
        scenarios: Sequence[str] | None = None,
        rules: Sequence[Mapping[str, object]] | None = None,
    ) -> None:
        """Empties the sandbox and gives it settings. One that is left out has the server's value."""
        settings = given(seed=seed, items=items, page_size=page_size, latency=latency, scenarios=scenarios, rules=rules)
        self._control.call("PUT", "sandbox", settings)

    def add_rules(self, *rules: Mapping[str, object]) -> None:
        """Adds rules, for the requests that come from now on. If one is wrong, none is added."""
        self._control.call("POST", "rules", rules)

    def change(self, collection: str, *changes: Mapping[str, object], params: Mapping[str, str] | None = None) -> None:
        """Edits a collection now. `params` picks one of its `vary_by` lists, or as `parent` a list of children."""
        self._control.call("POST", f"collections/{quote(collection, safe='')}/changes", changes, params)

    def ids(self, collection: str, *, params: Mapping[str, str] | None = None, limit: int = 1000) -> list[int | str]:
        """The ids that a collection holds now, in order, up to `limit`."""
        query = {**(params or {}), "limit": limit}
        return list(self._control.call("GET", f"collections/{quote(collection, safe='')}", query=query)["ids"])

    def reset(self) -> None:
        """Undoes changes, clears the journal and the rules' counters, and releases holds. Settings and rules stay."""
        self._control.call("POST", "reset")

    def expect_refresh(self) -> None:
        """Says that the client is about to replace what it shows, as in a pull to refresh."""
        self._control.call("POST", "refresh")

    def wait_until_held(self, name: str, *, timeout: float = 10) -> int:
        """Returns as soon as a reply is held under `name`, with how many are. Raises `Error` at `timeout`."""
        count = int(self._control.call("GET", f"holds/{quote(name, safe='')}", wait=timeout)["held"])
        if not count:
            raise Error(f"no reply was held under {name!r} within {timeout:g} s")
        return count

    def release(self, name: str) -> int:
        """Lets go of the replies held under `name` now, and returns how many there were."""
        return int(self._control.call("POST", f"holds/{quote(name, safe='')}/release")["released"])

    def requests(self) -> list[dict[str, Any]]:
        """The journal, oldest first. What the client wrote is the text under `body`."""
        return list(self._control.call("GET", "requests")["requests"])

    def verdict(
        self,
        ids: Iterable[object] = _NOT_GIVEN,
        *,
        items: Iterable[object] = _NOT_GIVEN,
        scope: Scope = "all",
        lists: Lists = "latest",
        strict: bool = False,
        ignore: str | Iterable[str] = (),
        collection: str | None = None,
        params: Mapping[str, str | Sequence[str]] | None = None,
        sync: bool = False,
    ) -> Verdict:
        """Judges the client by the ids, or whole items, that it holds, in order; with neither, by its requests.

        With `sync`, `items` is a connector's destination, and is compared with the list as it is now.
        """
        request = given(
            ids=None if ids is _NOT_GIVEN else kept(ids),
            items=None if items is _NOT_GIVEN else kept(items),
            scope=scope,
            lists=lists,
            strict=strict,
            ignore=names(ignore),
            collection=collection,
            params=params,
            sync=sync or None,
        )
        return self._noted(read_verdict(self._control.call("POST", "verdict", request)))

    def check(
        self,
        client: Client | None = None,
        *,
        sync: Connector | None = None,
        lists: Lists = "all",
        **options: Unpack[CheckOptions],
    ) -> Report:
        """Calls `client(base_url)` for each scenario, on up to `jobs` threads at once.

        It returns the ids, or whole items, that it ends up with; raising is giving up. `timeout` is in seconds.
        In its place, `sync(run)` is called for each `SyncRun` of each scenario, and returns its whole destination.
        With `explore`, that many generated scenarios run in place of the battery, and each kind of failure is shrunk.
        The other options are `endpoint`, `scenarios`, `skip`, `ignore`, `scope`, `params`, `strict` and `verbose`.
        """
        if sync is not None and (client is not None or not callable(sync)):
            raise TypeError("a sync is checked as check(sync=function), with no other function")
        if sync is None and not callable(client):
            raise TypeError(f"check takes a function of a base URL, not {type(client).__name__}")
        request = _check_request("check", options, lists=lists)
        if client is not None:
            return self._noted(Check(self._control, client, itemgetter("url"), request).run())
        assert sync is not None
        with sync_runs() as run_of:
            return self._noted(Check(self._control, sync, run_of, {**request, "sync": True}).run())

    def check_feed(
        self, make: Make | WebFeed, *, patience: float | None = None, **options: Unpack[CheckOptions]
    ) -> Report:
        """Scrolls, pulls and searches a feed while its replies are on their way, and judges its screen.

        `make(base_url)` returns a new `Feed` for each script. A `WebFeed` in its place opens a page in Chromium.
        `patience` is how many seconds a feed may be busy with no request out. The other options are those of `check`.
        """
        if not callable(make) and not isinstance(make, WebFeed):
            raise TypeError(
                f"check_feed takes a WebFeed, or a function from a base URL to a Feed, not {type(make).__name__}"
            )
        request = _check_request(
            "check_feed", options, feed=True, patience=None if patience is None else duration(patience)
        )
        from ._feed_check import check_feed  # It needs asyncio, which is slow to import.

        return self._noted(check_feed(self._control, make, request))

    def _noted(self, result: _Result) -> _Result:
        if self._on_failure and not result.passed:
            self._on_failure(str(result))
        return result


def _check_request(method: str, options: CheckOptions, **own: object) -> dict[str, object]:
    """The body of `POST /checks`."""
    for name in options:
        if name not in CheckOptions.__annotations__:
            raise TypeError(f"{method}() got an unexpected keyword argument {name!r}")
    rest = options.copy()
    scenarios, params, timeout = rest.pop("scenarios", ()), rest.pop("params", None), rest.pop("timeout", None)
    return given(
        scenario=[scenario_entry(entry) for entry in ([scenarios] if isinstance(scenarios, str) else scenarios)],
        skip=names(rest.pop("skip", ())),
        ignore=names(rest.pop("ignore", ())),
        param=[f"{name}={value}" for name, values in (params or {}).items() for value in names(values)],
        timeout=None if timeout is None else duration(timeout),
        replay=method + "(..., scenarios=[{scenario}])",
        **rest,
        **own,
    )
