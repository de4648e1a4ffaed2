"""Requests a second, beside nginx and WireMock.

A sandbox lets its history go once that is full, and then a request costs less. So random pages are
measured twice: in one sandbox, and moving on to a fresh sandbox often enough that every request is tracked.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import median

from harness import Server

from . import peers
from .effort import Effort
from .report import Figure, ratios, require, summary
from .workload import ITEMS, MIDDLE_PAGE, serve_billion
from .wrk import Contender, Load, race

EDITS: int = 10_000
PAGES_PER_SANDBOX: int = 25_000

_SCATTERED_EDITS: list[dict] = [{verb: {"count": EDITS // 2, "at": "random"}} for verb in ("insert", "delete")]
_ARRANGEMENTS: dict[int | None, str] = {
    None: "in one sandbox",
    PAGES_PER_SANDBOX: f"a fresh sandbox every {PAGES_PER_SANDBOX:,}",
}
# More than one core can serve; it only decides how many sandboxes are made ready.
_HIGHEST_RATE: int = 200_000


def one_page(effort: Effort) -> Iterator[Figure]:
    """One 6 KB page, against nginx and WireMock"""
    with ExitStack() as stack:
        server = stack.enter_context(serve_billion())
        body = server.fetch(MIDDLE_PAGE)
        ours = Contender("mockpager", Load(server))
        nginxes = _nginxes(stack, body, is_random=False)
        wiremock = Contender("WireMock", Load(stack.enter_context(peers.wiremock(body))))
        wiremock.load.run(effort.jvm_warm_up_seconds, allows_errors=True)
        voids = race([ours, *nginxes, wiremock], effort)
    work = f"One page of {len(body):,} bytes, repeatedly"
    yield _compare(work, ours, _fastest(nginxes), voids)
    yield _compare(work, ours, wiremock, voids)


def random_pages(effort: Effort) -> Iterator[Figure]:
    """Random 6 KB pages of a billion generated items, against nginx"""
    with ExitStack() as stack:
        ours = [_random_reader("mockpager", stack, effort, limit, is_edited=False) for limit in _ARRANGEMENTS]
        # nginx gets the same script, so that wrk has the same work to do.
        nginxes = _nginxes(stack, ours[0].load.server.fetch(MIDDLE_PAGE), is_random=True)
        voids = race([*ours, *nginxes], effort)
        for reader in ours:
            work = f"Random pages of a billion items, {_circumstances(reader)}"
            yield _compare(work, reader, _fastest(nginxes), voids)


def edited_pages(effort: Effort) -> Iterator[Figure]:
    """The same after 10,000 scattered edits, against the unedited list"""
    for limit in _ARRANGEMENTS:
        with ExitStack() as stack:
            edited = _random_reader("edited", stack, effort, limit, is_edited=True)
            unedited = _random_reader("unedited", stack, effort, limit, is_edited=False)
            voids = race([edited, unedited], effort)
            require(_is_tracked(edited) == _is_tracked(unedited), "the verdict gave up on only one of the two lists")
            work = f"Random pages after {EDITS:,} scattered edits, {_circumstances(edited)}"
            yield _compare(work, edited, unedited, voids)


def _compare(work: str, ours: Contender, peer: Contender, voids: Sequence[str]) -> Figure:
    measured = ratios(ours.rates, peer.rates)
    details = "; ".join([str(ours), str(peer), *voids])
    return Figure(work, f"{summary(measured, f'× {peer.name.split()[0]}', 2)}: {details}")


def _nginxes(stack: ExitStack, body: bytes, *, is_random: bool) -> list[Contender]:
    return [
        Contender(name, Load(stack.enter_context(peers.nginx(body, sendfile=sendfile)), is_random))
        for name, sendfile in (("nginx with sendfile", True), ("nginx without sendfile", False))
    ]


def _fastest(contenders: Sequence[Contender]) -> Contender:
    return max(contenders, key=lambda contender: median(contender.rates))


def _random_reader(name: str, stack: ExitStack, effort: Effort, limit: int | None, *, is_edited: bool) -> Contender:
    server = stack.enter_context(serve_billion())
    reader = Contender(name, Load(server, is_random=True, pages_per_sandbox=limit))
    if limit:
        sandboxes = [f"s{number}" for number in range(_HIGHEST_RATE * effort.round_seconds // limit)]
        reader.prepare = partial(_start_afresh, server, sandboxes, is_edited)
        return reader
    _start_afresh(server, ["default"], is_edited)
    # The rounds should show a long run, not its first moments.
    for _ in range(10):
        reader.run(1)
        if not _is_tracked(reader):
            break
    return reader


def _start_afresh(server: Server, sandboxes: Sequence[str], is_edited: bool) -> None:
    for name in sandboxes:
        control = f"/_sandbox/{name}/_mockpager"
        server.fetch(f"{control}/reset", {})
        if is_edited:
            outcome = server.json(f"{control}/collections/products/changes", _SCATTERED_EDITS)
            require(outcome["total"] == ITEMS and len(outcome["actions"]) == 2, f"the edits gave {outcome}")


def _is_tracked(reader: Contender) -> bool:
    sandbox = "s0" if reader.load.pages_per_sandbox else "default"
    verdict = reader.load.server.json(f"/_sandbox/{sandbox}/_mockpager/verdict", {})
    codes = [finding["code"] for finding in verdict["findings"]]
    require("no-requests" not in codes, f"no page was recorded in the sandbox {sandbox}")
    return "too-much-to-track" not in codes


def _circumstances(reader: Contender) -> str:
    tracking = "tracks them all" if _is_tracked(reader) else "has given up: `too-much-to-track`"
    return f"{_ARRANGEMENTS[reader.load.pages_per_sandbox]} (the verdict {tracking})"
