"""Whether the limits on memory hold in resident bytes, each filled with what its estimate is likeliest to miss."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from .client import Client, connect, encode
from .effort import Effort
from .events import CHANGES, LARGEST_PAGE, VERDICT, serve_events
from .filling import JOURNAL_MIB, REPLIES_MIB, SANDBOXES_MIB, UPDATES_MIB, fill
from .report import Figure, attempt, require

Steps = Callable[[Client], Iterator[bool]]

ITEMS: int = 1_000_000
# It leaves room for the rest of a request's head, which may have 32 KiB.
LONG_TEXT: int = 30_000
# As many as libmicrohttpd has room to list.
SMALL_HEADERS: int = 400


def filled(_: Effort) -> Iterator[Figure]:
    """Growth in memory when each limit on it is reached"""
    stores: list[tuple[str, int, str, Steps]] = [
        ("the journal, of long URLs", JOURNAL_MIB, "requests", partial(_journal, _long_url)),
        ("the journal, of large headers", JOURNAL_MIB, "requests", partial(_journal, _large_header)),
        ("the journal, of many small headers", JOURNAL_MIB, "requests", partial(_journal, _small_headers)),
        ("a list's updated fields, of tiny values", UPDATES_MIB, "updates", _updates),
        ("all sandboxes, of rules with many `insert.items`", SANDBOXES_MIB, "sandboxes", _rules),
        ("all sandboxes, of scattered edits", SANDBOXES_MIB, "sandboxes", _edits),
        ("all sandboxes, of walks over scattered items", SANDBOXES_MIB, "walks", _walks),
        ("all sandboxes, of `vary_by` lists with long values", SANDBOXES_MIB, "lists", _varied_lists),
        ("the replies that wait, of pages that nobody reads", REPLIES_MIB, "pages", _unread_pages),
    ]
    for name, limit, unit, steps in stores:
        yield attempt(f"Growth in memory on filling {name} ({limit:,} MiB)", partial(_measure, limit, unit, steps))


def _measure(limit: int, unit: str, steps: Steps) -> str:
    with serve_events(ITEMS) as (server, client):
        # The code that serves a page should be resident before the count begins.
        client.fetch("/_sandbox/warm-up/events")
        return fill(server, limit, unit, steps(client))


def _journal(request: Callable[[int], tuple[str, dict]], client: Client) -> Iterator[bool]:
    """A journal refuses nothing, so this goes on until it has been dropping entries for a while."""
    for number in itertools.count(1):
        path, headers = request(number)
        client.fetch(path, headers=headers)
        yield True
        if number % 500 == 0 and client.json("/_mockpager/requests?last=1")["dropped"] >= 2000:
            return


def _long_url(number: int) -> tuple[str, dict]:
    return f"/events?note={number:0{LONG_TEXT}}", {}


def _large_header(number: int) -> tuple[str, dict]:
    return "/events", {"Note": f"{number:0{LONG_TEXT}}"}


def _small_headers(number: int) -> tuple[str, dict]:
    return "/events", {f"h{header}": str(number) for header in range(SMALL_HEADERS)}


def _updates(client: Client) -> Iterator[bool]:
    tags = encode([0] * 50_000)
    for number in itertools.count(1):
        yield client.fits(CHANGES, b'{"update":{"id":%d,"set":{"tags":%b}}}' % (number, tags))


def _rules(client: Client) -> Iterator[bool]:
    settings = encode({"rules": [{"insert": {"items": [{"score": number} for number in range(50_000)]}}]})
    for number in itertools.count():
        yield client.fits(f"/_sandbox/s{number}/_mockpager/sandbox", settings, "PUT")


def _edits(client: Client) -> Iterator[bool]:
    for number in itertools.count():
        yield client.fits(f"/_sandbox/s{number}{CHANGES}", {"insert": {"count": 45_000, "at": "random"}})


def _walks(client: Client) -> Iterator[bool]:
    """Neighbours in this order are far apart in the list. A server that keeps less for them need not fill up."""
    for number in range(2000):
        base = f"/_sandbox/s{number}"
        yield all(client.fits(f"{base}/events?sort=score&per_page={LARGEST_PAGE}&page={page}") for page in (1, 3, 5))
        if number == 0:
            codes = [finding["code"] for finding in client.json(base + VERDICT, {})["findings"]]
            require("skipped-item" in codes, f"the gaps in a walk were not noticed: {codes}")


def _varied_lists(client: Client) -> Iterator[bool]:
    """A server that keeps only a digest of each value need not fill up."""
    padding = b"x" * 250_000
    for number in range(5000):
        yield client.fits(f"/_sandbox/s{number // 500}/search", b'{"query":"%d%b"}' % (number, padding))


def _unread_pages(client: Client) -> Iterator[bool]:
    url = f"http://{client.connection.host}:{client.connection.port}"
    with ExitStack() as stack:
        # A page that is asked for twice could share its bytes, so each has another size.
        for number in range(400):
            connection = stack.enter_context(connect(url)).connection
            connection.request("GET", f"/articles?per_page={LARGEST_PAGE - number}&page=2")
            reply = stack.enter_context(connection.getresponse())
            require(reply.status == 200 or b'"over-limit"' in reply.read(), f"a page got {reply.status}")
            yield reply.status == 200
