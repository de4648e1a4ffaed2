import asyncio
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest
from feeds import AsyncModel, ThreadedModel
from mockpager import Error, Feed, Screen, Server, WebFeed


def threaded(url):
    return ThreadedModel(url).feed()


def results(report):
    return {scenario.name: scenario.result for scenario in report.scenarios}


def client_error(mockpager, make):
    baseline = mockpager.check_feed(make, endpoint="items", scenarios="baseline").scenarios[0]
    assert (baseline.result, baseline.findings[0].code) == ("fail", "client-error")
    return baseline.error


def test_a_threaded_model_passes(mockpager):
    scripts = ["more-thrice", "refresh-over-page", "retry-page"]
    report = mockpager.check_feed(threaded, endpoint="items", scenarios=[*scripts, "leave-and-return"])
    assert results(report) == dict.fromkeys(["baseline", *scripts], "pass") | {"leave-and-return": "inconclusive"}
    assert "the feed has no disappear" in report.text


def test_an_asyncio_model_passes_from_inside_a_running_loop():
    scripts = ["more-thrice", "refresh-over-page", "search-twice", "delete-then-more"]
    loops, models = set(), []

    async def make(url):
        loops.add(asyncio.get_running_loop())
        models.append(AsyncModel(url))
        return models[-1].feed()

    async def test():
        with Server("--config", Path(__file__).with_name("notes.yaml")) as server, server.sandbox() as sandbox:
            return sandbox.check_feed(make, scenarios=scripts)

    report = asyncio.run(test())
    assert results(report) == dict.fromkeys(["baseline", *scripts], "pass"), report
    assert any(model.deleted for model in models) and any(model.query for model in models)
    assert [loop.is_closed() for loop in loops] == [True]


def test_a_missing_guard_is_caught(mockpager):
    def make(url):
        return ThreadedModel(url, is_guarded=False).feed()

    report = mockpager.check_feed(make, endpoint="items", scenarios="more-thrice")
    assert results(report) == {"baseline": "pass", "more-thrice": "fail"}
    assert [finding.code for finding in report.scenarios[1].findings] == ["skipped-item"]
    assert 'replay: check_feed(..., scenarios=["more-thrice"])' in str(report)


def test_patience_is_how_long_a_feed_may_be_busy_with_no_request(mockpager):
    def make(url):
        feed, ready = threaded(url), time.monotonic() + 1.5
        return replace(feed, screen=lambda: replace(feed.screen(), busy=feed.screen().busy or time.monotonic() < ready))

    assert mockpager.check_feed(make, endpoint="items", scenarios="baseline").passed
    hasty = mockpager.check_feed(make, endpoint="items", scenarios="baseline", patience=0.1)
    assert hasty.scenarios[0].findings[0].code == "stuck-spinner"


def divide(*_):
    return 1 / 0


async def divide_later():
    await asyncio.sleep(0.01)
    divide()


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ({"more": divide}, "ZeroDivisionError"),
        ({"more": divide_later}, "in divide_later"),
        ({"more": lambda: divide_later()}, "in divide_later"),
        ({"more": lambda: sys.exit(3)}, "SystemExit: 3"),
        ({"more": lambda: next(iter([]))}, "StopIteration"),
        ({"screen": divide}, "ZeroDivisionError"),
        ({"screen": lambda: [1, 2]}, "to return a mockpager.Screen, not list"),
        ({"screen": lambda: Screen(None)}, "not NoneType"),
        ({"more": None}, "a Feed's more is a function, not NoneType"),
    ],
)
def test_a_feed_that_raises_is_a_client_error(mockpager, part, words):
    assert words in client_error(mockpager, lambda url: replace(threaded(url), **part))


def test_a_traceback_starts_in_the_feeds_own_code(mockpager):
    assert client_error(mockpager, divide).splitlines()[1].endswith("in divide")
    assert "to return a mockpager.Feed, not ThreadedModel" in client_error(mockpager, ThreadedModel)


def test_a_gesture_that_never_ends_is_cancelled_or_left_behind(mockpager):
    never, cancelled = threading.Event(), []

    async def wait_for_ever():
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.append(True)

    def make(url):
        feed = threaded(url)
        return replace(feed, appear=lambda: (feed.appear(), never.wait()), disappear=wait_for_ever)

    report = mockpager.check_feed(make, endpoint="items", scenarios="leave-and-return")
    never.set()
    assert report.passed and cancelled, report


def test_wrong_arguments_are_errors_and_no_report(mockpager):
    with pytest.raises(Error, match='did you mean "more-thrice"'):
        mockpager.check_feed(threaded, endpoint="items", scenarios="more-trice")
    with pytest.raises(TypeError, match="a function from a base URL to a Feed, not Feed"):
        mockpager.check_feed(Feed(screen=print, appear=print, more=print), endpoint="items")
    with pytest.raises(ValueError, match="would not call the mock"):
        WebFeed("http://localhost/", rows="li")
    with pytest.raises(ValueError, match="api begins with http"):
        WebFeed("http://localhost/", rows="li", api="localhost/api")
    with pytest.raises(TypeError, match="refresh is a str, not bool"):
        WebFeed("http://localhost/?api={url}", rows="li", refresh=True)


def test_a_web_feed_says_that_it_needs_playwright(mockpager, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(Error, match="pip install playwright"):
        mockpager.check_feed(WebFeed("http://localhost/?api={url}", rows="li"), endpoint="items")


def test_importing_the_package_loads_nothing_slow():
    code = "import sys, mockpager; print({'asyncio', 'playwright'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
