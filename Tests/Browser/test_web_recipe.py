"""A `WebFeed` of the page in docs/examples/web passes, as do its variants, and fails without its in-flight guard."""

import importlib
import os
import shlex
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsing import CHROMIUM, FLAGS

from harness import BINARY, ROOT

EXAMPLE = ROOT / "docs/examples/web"
SELECTORS = {"rows": "#items li", "busy": ".spinner", "failed": ".error", "refresh": "#refresh", "retry": "#retry"}

# Unlike Playwright's own, Debian's Chromium draws an address bar for each context, which doubles the cost of one.
LAUNCHER = f"""#!/bin/bash
features=--disable-features=
exec {shlex.join([CHROMIUM, *FLAGS])} "${{@/#$features/${{features}}WebUIOmniboxPopup,WebUIOmniboxAimPopup,}}"
"""

# Each variant of the page is a list of replacements.
UNGUARDED = [("if (loading) return;", "")]
INNER_SCROLLER = [("<ul ", '<main style="height: 300px; overflow: auto"><ul '), ("<script", "</main><script")]
OBSERVING = 'observer.observe($("#end"));'
SCROLL_EVENTS = [(OBSERVING, '$("main").onscroll = () => $("#end").getBoundingClientRect().top < 400 && loadMore();')]
BUTTON = [(OBSERVING, '$("#end").onclick = loadMore;'), ('<hr id="end">', '<button id="end">More</button>')]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The package as the wheel has it, without the time that building one takes, and a Chromium kept to loopback."""
    folder = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "Sources/Python/mockpager", folder / "mockpager")
    (folder / "mockpager/mockpager").symlink_to(BINARY)
    (folder / "chromium").write_text(LAUNCHER)
    (folder / "chromium").chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def package(site):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        return importlib.import_module("mockpager")


@pytest.fixture
def app(tmp_path):
    """Serves `tmp_path`, and notes the `paths` that it is asked for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            self.server.paths.add(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.paths, server.url = set(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def check(package, site, app, tmp_path):
    def run(scenarios, variant=(), url="/?api={url}", **options):
        page = (EXAMPLE / "index.html").read_text()
        for old, new in variant:
            assert page.count(old) == 1, old
            page = page.replace(old, new)
        (tmp_path / "index.html").write_text(page)
        feed = package.WebFeed(app.url + url, **{"chromium": site / "chromium", **SELECTORS, **options})
        with package.Server() as server, server.sandbox() as sandbox:
            return sandbox.check_feed(feed, endpoint="items", scenarios=scenarios)

    return run


def outcomes(report):
    return {
        s.name: [finding.code for finding in s.findings] if s.result == "fail" else s.result for s in report.scenarios
    }


def test_the_example_passes(site):
    environment = os.environ | {"PYTHONPATH": str(site), "CHROMIUM": str(site / "chromium")}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "mockpager.pytest_plugin"]
    result = subprocess.run(command, cwd=EXAMPLE, env=environment, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("variant", [[], INNER_SCROLLER + SCROLL_EVENTS], ids=["observer", "inner scroll events"])
def test_the_page_fails_without_its_guard(check, variant):
    report = check("more-thrice", variant + UNGUARDED)
    assert outcomes(report) == {"baseline": "pass", "more-thrice": ["skipped-item"]}, report


def test_a_button_is_clicked_in_place_of_scrolling(check):
    assert outcomes(check("baseline", BUTTON, more="#end")) == {"baseline": "pass"}


@pytest.mark.parametrize("api", ["https://api.example.test/v1", "{app}/api"])
def test_the_mock_answers_for_a_fixed_api_address(check, app, api, browser):
    """`browser` has Playwright's sync API running on this thread."""
    api = api.format(app=app.url)
    variant = [("http://localhost:8080", api), *INNER_SCROLLER]
    report = check("retry-page", variant, url="/", api=api, id="row => Number(row.dataset.id)")
    assert outcomes(report) == {"baseline": "pass", "retry-page": "pass"}, report
    assert app.paths == {"/"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"busy": "text=Loading"}, 'busy="text=Loading" is not a CSS selector'),
        ({"refresh": "#reload"}, 'refresh="#reload" matches nothing'),
        ({"id": "data-key"}, 'id="data-key" gives no id for the row <li data-id="1">Item 1</li>'),
        ({"url": "/missing?api={url}"}, "the page did not load: status 404"),
    ],
)
def test_a_wrong_description_of_the_page_is_named(check, options, words):
    assert words in str(check("refresh-burst", **options))


def test_a_missing_browser_is_an_error(check, package, tmp_path):
    with pytest.raises(package.Error, match="Chromium did not start"):
        check("baseline", chromium=tmp_path / "none")
