import json
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import clients
import pytest
from clients import fetch_ids, fetch_naively, fetch_rows
from mockpager import Error

COMMAND = Path(sys.executable).with_name("mockpager")


def test_the_command_and_pytest_give_one_report(mockpager):
    command = [COMMAND, "check", "--endpoint", "users", "--format", "json"]
    run = subprocess.run([*command, "--", sys.executable, clients.__file__, "fetch_naively"], capture_output=True)
    expected = json.loads(run.stdout)
    report = mockpager.check(fetch_naively, endpoint="users")

    assert (run.returncode, expected["result"], report.result) == (1, "fail", "fail")
    assert {scenario.result for scenario in report.scenarios} == {"pass", "fail", "gave-up", "skipped"}
    assert [(s.name, s.result, s.reason, [asdict(finding) for finding in s.findings]) for s in report.scenarios] == [
        (s["name"], s["result"], s.get("reason"), s["findings"]) for s in expected["scenarios"]
    ]


def test_a_report_says_what_is_wrong_and_how_to_see_it_again(mockpager):
    report = mockpager.check(fetch_rows, endpoint="users", scenarios=["insert-few", "insert-page"])
    assert not report.passed and not report
    assert repr(report) == "<Report fail: duplicate-item in insert-few, insert-page>"
    assert 'replay: check(..., scenarios=["insert-few"])' in str(report)
    assert mockpager.check(fetch_rows, endpoint="users", scenarios="insert-few", ignore="duplicate-item").passed


def test_a_scenario_file(mockpager, tmp_path):
    (tmp_path / "busy.yaml").write_text("rules: [{insert: 1}]")
    report = mockpager.check(fetch_naively, endpoint="users", scenarios=[tmp_path / "busy.yaml"])
    assert [(s.name, s.result) for s in report.scenarios] == [("baseline", "pass"), ("busy", "fail")]


def test_exploring_gives_a_small_scenario_that_fails_again(mockpager, tmp_path):
    report = mockpager.check(fetch_naively, endpoint="users", explore=20)
    baseline, failure = report.scenarios
    assert (report.result, sum(report.explored.values())) == ("fail", 20)
    assert (baseline.scenario, failure.flaky, len(failure.scenario["rules"])) == (None, False, 1)

    (tmp_path / "found.yaml").write_text(json.dumps(failure.scenario))
    again = mockpager.check(fetch_naively, endpoint="users", scenarios=[tmp_path / "found.yaml"])
    assert again.scenarios[1].findings == failure.findings
    assert again.explored is None


def test_exploring_passes_a_correct_client(mockpager):
    assert mockpager.check(fetch_ids, endpoint="users", explore=20).passed
    with pytest.raises(Error, match="makes its own scenarios"):
        mockpager.check(fetch_ids, endpoint="users", explore=20, scenarios="append")


def test_the_sandboxs_settings_apply(mockpager):
    mockpager.configure(items=7)
    lengths = []

    def client(url):
        ids = fetch_ids(url)
        lengths.append(len(ids))
        return ids

    assert mockpager.check(client, endpoint="users", scenarios="baseline").passed
    assert lengths == [7]


def test_generators_and_coroutines(mockpager):
    def generator(url):
        yield from fetch_ids(url)

    async def coroutine(url):
        return fetch_ids(url)

    for client in (generator, coroutine):
        assert mockpager.check(client, endpoint="users", scenarios="baseline").passed


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (lambda: pytest.fail("no good"), "Failed: no good"),
        (lambda: pytest.skip("not today"), "Skipped: not today"),
        (lambda: sys.exit(3), "SystemExit: 3"),
        (lambda: sys.exit("\udcff"), r"SystemExit: \udcff"),
        (lambda: None, "not NoneType"),
        (lambda: {"data": []}, "not dict"),
        (lambda: [float("nan")], "ValueError"),
    ],
)
def test_any_other_ending_is_giving_up(mockpager, ending, words):
    def client(url):
        fetch_ids(url)
        return ending()

    baseline = mockpager.check(client, endpoint="users", scenarios="baseline").scenarios[0]
    assert (baseline.result, baseline.findings[0].code) == ("fail", "client-error")
    assert words in baseline.error


def test_a_limit_ends_a_function_that_keeps_asking(mockpager):
    def client(url):
        while True:
            clients.get(f"{url}/api/users?page=2")

    report = mockpager.check(client, endpoint="users", scenarios="baseline")
    assert report.scenarios[0].findings[0].code == "loop"
    assert "left behind" not in report.text


def test_a_wrong_option_is_an_error_and_no_report(mockpager):
    with pytest.raises(Error, match=re.escape('did you mean "users"?')):
        mockpager.check(fetch_ids, endpoint="user")
    with pytest.raises(TypeError, match="takes a function"):
        mockpager.check([1, 2], endpoint="users")
    with pytest.raises(TypeError, match="unexpected keyword argument 'scenario'"):
        mockpager.check(fetch_ids, endpoint="users", scenario="baseline")
