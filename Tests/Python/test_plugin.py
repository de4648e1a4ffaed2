"""Runs pytest in projects of its own, as a user would."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlsplit

import pytest

from harness import ROOT


@pytest.fixture
def run_pytest(tmp_path):
    def run(tests, *options, args="", cwd=tmp_path, **variables):
        shutil.copy(Path(__file__).with_name("clients.py"), tmp_path)
        (tmp_path / "pytest.ini").write_text(f"[pytest]\nmockpager_args = {args}\n")
        (tmp_path / "test_it.py").write_text("from clients import *\n" + dedent(tests))
        # With CI set, pytest cuts less short than it does on a desk.
        inherited = {name: value for name, value in os.environ.items() if name not in ("CI", "BUILD_NUMBER")}
        command = [sys.executable, "-m", "pytest", "-q", tmp_path, *options]
        return subprocess.run(command, cwd=cwd, env=inherited | variables, capture_output=True, text=True, timeout=60)

    return run


def assert_stops(url):
    for _ in range(100):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", urlsplit(url).port)):
                return
        time.sleep(0.05)
    pytest.fail(f"{url} still answers")


@pytest.mark.parametrize("workers", [0, 2])
def test_each_test_has_its_own_sandbox_and_no_server_stays(run_pytest, tmp_path, workers):
    tests = """
        import pytest

        @pytest.mark.parametrize("n", range(8))
        def test(mockpager, n):
            open(f"{n}.url", "w").write(mockpager.url)
            mockpager.change("users", {"delete": 1})
            assert fetch_ids(mockpager.url) == [2, 3]
            assert mockpager.check(fetch_ids, endpoint="users", scenarios="one-over").passed
    """
    run = run_pytest(tests, f"--numprocesses={workers}", args="--items 3")
    assert "8 passed" in run.stdout, run.stdout
    urls = {file.read_text() for file in tmp_path.glob("*.url")}
    assert (len(urls), len({urlsplit(url).port for url in urls})) == (8, workers or 1)
    for url in urls:
        assert_stops(url)


def test_the_server_ends_when_pytest_is_killed(run_pytest, tmp_path):
    tests = """
        import os, pathlib

        def test(mockpager):
            pathlib.Path("url").write_text(mockpager.url)
            os.kill(os.getpid(), 9)
    """
    assert run_pytest(tests).returncode == -9
    assert_stops((tmp_path / "url").read_text())


def test_no_server_starts_unless_it_is_used(run_pytest, tmp_path):
    assert run_pytest("def test(): pass", args="--port-file port").returncode == 0
    assert not (tmp_path / "port").exists()


def test_files_are_found_beside_the_ini_file(run_pytest, tmp_path):
    (tmp_path / "my data").mkdir()
    (tmp_path / "my data" / "rows.json").write_text('[{"id": "a"}]')
    tests = "def test(mockpager): assert mockpager.ids('rows') == ['a']"
    run = run_pytest(tests, args="--data 'my data/rows.json'", cwd=tmp_path / "my data")
    assert run.returncode == 0, run.stdout


def test_wrong_arguments_show_the_servers_own_error(run_pytest):
    run = run_pytest("def test(mockpager): pass", args="--latancy 1s")
    assert run.returncode == 1
    assert 'unknown option "--latancy"; did you mean "--latency"?' in run.stdout
    assert "_server.py" not in run.stdout


def test_proxy_variables_are_ignored(run_pytest):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        tests = "def test(mockpager): assert mockpager.verdict(fetch_ids(mockpager.url)).passed"
        run = run_pytest(tests, http_proxy=proxy, HTTP_PROXY=proxy, all_proxy=proxy, no_proxy="", NO_PROXY="")
    assert run.returncode == 0, run.stdout


def test_a_function_that_never_returns_is_reported_in_full_and_left_behind(run_pytest):
    tests = """
        import threading

        def stuck(url):
            fetch_ids(url)
            threading.Event().wait()

        def test_stuck(mockpager):
            report = mockpager.check(stuck, endpoint="users", scenarios="baseline", timeout=0.5)
            assert report.passed, report

        def test_next(mockpager):
            assert mockpager.verdict(fetch_ids(mockpager.url)).passed
    """
    run = run_pytest(tests)
    assert "1 failed, 1 passed" in run.stdout, run.stdout
    assert "AssertionError: <Report fail: timeout in baseline>" in run.stdout
    assert "was left behind" in run.stdout


def test_the_manuals_examples():
    files = [ROOT / "docs/examples" / name for name in ("test_users.py", "test_users_battery.py", "test_feed.py")]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *files]
    run = subprocess.run(command, env=os.environ | {"no_proxy": "*"}, capture_output=True, text=True, timeout=120)
    assert "7 passed" in run.stdout, run.stdout
