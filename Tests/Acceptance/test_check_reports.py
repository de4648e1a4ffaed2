"""What `check` says about a client that runs properly, right or wrong."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import CLIENT, CLIENT_LINE, check, outcomes, violations

from harness import mockpager

HOSTILE = '<b a="1">&amp;]]>\x1b[31m\x07\ufffe'


def test_a_correct_client_passes_every_scenario_that_fits():
    result = check("--jobs", "8", "--verbose", "--", *CLIENT)
    results = {name: word for word, name, *_ in map(str.split, result.stdout.split("\n\n")[0].splitlines())}
    assert result.returncode == 0
    assert list(results) == [line.split()[0] for line in mockpager("list", "scenarios").stdout.splitlines()]
    assert set(results.values()) == {"pass", "skipped", "gave-up"}
    gave_up = [name for name in results if results[name] == "gave-up"]
    assert gave_up == ["outage", "forbidden", "not-found", "rate-limit-forever", "reset-forever", "bad-json-forever"]
    assert result.stderr.startswith(f"Running {len(results)} scenarios ")


def test_a_failure_shows_its_finding_its_timeline_and_a_replay_command():
    result = check("--scenario", "insert-few", "--", *CLIENT, "keeps-duplicates")
    assert result.returncode == 1
    assert "duplicate-item: 3 and 4 appear twice. Request 2 repeated them" in result.stdout
    assert "200 GET /api/users?page=1&per_page=4  rows 1-4 of 18  insert 2 at the head" in result.stdout
    assert " check --scenario insert-few --endpoint users -- " in result.stdout
    assert result.stdout.endswith("1 passed, 1 failed\n")
    assert "\x1b" not in result.stdout + result.stderr


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh"])
def test_the_replay_command_can_be_pasted_into_a_shell(shell):
    awkward = ["", "two words", "it's", '"', "$HOME", "`id`", "*", "~", "=ls", "a\\b", "#", "!", "é", "a\nb", "--help"]
    script = f'printf "%s\\0" "$@" > arguments; {CLIENT_LINE} keeps-duplicates'
    environment = os.environ | {"MOCKPAGER_SEED": "7"}
    report = check("--scenario", "insert-few", "--", "sh", "-c", script, "sh", *awkward, env=environment).stdout
    replay = report.partition("replay: ")[2].rpartition("\n\n")[0]
    Path("arguments").unlink()

    again = subprocess.run([shell, "-c", replay], capture_output=True, text=True)
    assert "--seed 7" in replay
    assert (again.returncode, "duplicate-item" in again.stdout) == (1, True)
    assert Path("arguments").read_text().split("\0")[:-1] == awkward


def test_the_json_report_is_all_that_is_printed():
    result = check("--format", "json", "--scenario", "insert-few", "--", *CLIENT, "keeps-duplicates")
    report = json.loads(result.stdout)
    assert (report["result"], result.returncode, result.stderr) == ("fail", 1, "")
    assert [(each["name"], each["class"], each["result"]) for each in report["scenarios"]] == [
        ("baseline", "legal", "pass"),
        ("insert-few", "legal", "fail"),
    ]
    assert report["scenarios"][1]["findings"][0]["ids"] == [3, 4]


def test_the_junit_report_has_a_case_for_each_scenario():
    scenarios = ["--scenario", "insert-few", "--scenario", "overlap", "--scenario", "outage"]
    scenarios += ["--scenario", "append", "--skip", "append"]
    result = check("--format", "junit", "--output", "report.xml", *scenarios, "--", *CLIENT, "keeps-duplicates")
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert (result.returncode, result.stdout) == (1, "")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["5", "1", "1", "1"]
    assert {case.get("name"): [part.tag for part in case] for case in suite} == {
        "baseline": [],
        "insert-few": ["failure"],
        "overlap": ["error"],
        "append": ["skipped"],
        "outage": ["system-out"],
    }


@pytest.mark.parametrize(
    ("form", "read"),
    [
        ("text", str),
        ("json", lambda report: "".join(map(str, json.loads(report)["scenarios"][0].values()))),
        ("junit", lambda report: "".join(ElementTree.fromstring(report).itertext())),
    ],
)
def test_markup_and_control_characters_stay_text(form, read):
    script = f"{CLIENT_LINE}; printenv HOSTILE; printenv HOSTILE >&2"
    report = check("--format", form, "--", "sh", "-c", script, env=os.environ | {"HOSTILE": HOSTILE}).stdout
    assert '<b a="1">&amp;]]>' in read(report)
    assert not set(report) & set("\x1b\x07")


@pytest.mark.parametrize("form", ["items", "id-array", "item-array"])
def test_ids_may_be_printed_in_any_form(form):
    found = outcomes("--scenario", "empty-list", "--", *CLIENT, form)
    assert [each["result"] for each in found.values()] == ["pass", "pass"]


def test_with_an_ids_file_the_command_may_print_anything():
    Path("scratch").mkdir()
    script = f'echo "{{noise"; {CLIENT_LINE} > "$MOCKPAGER_CHECK_IDS_FILE"'
    environment = os.environ | {"TMPDIR": str(Path("scratch").resolve())}
    assert check("--ids-file", "--scenario", "append", "--", "sh", "-c", script, env=environment).returncode == 0
    assert list(Path("scratch").iterdir()) == []


def test_a_scenario_file_is_sized_in_the_pages_of_the_client(write):
    file = write("late.yaml", "version: 1\nclass: legal\npages: 6\nrules: [{when: {page: 5}, times: 1, insert: 1}]")
    outcome = outcomes("--scenario", file, "--", *CLIENT, "keeps-duplicates")["late"]
    assert violations(outcome)["duplicate-item"].startswith("20 appears twice.")
    assert "--scenario late.yaml" in outcome["replay"]


def test_a_rule_that_never_acts_is_inconclusive(write):
    file = write("far.yaml", "version: 1\nclass: legal\nrules: [{when: {page: 50}, insert: 1}]")
    result = check("--format", "json", "--scenario", file, "--", *CLIENT)
    assert (json.loads(result.stdout)["result"], result.returncode) == ("inconclusive", 1)


def test_every_skipped_scenario_gives_its_reason(write):
    write("users.csv", "id\n1\n2\n3\n4\n5\n")
    found = outcomes("--data", "users.csv", "--skip", "empty-list", "--", *CLIENT)
    assert "--skip" in found["empty-list"]["reason"]
    assert "needs 18 rows, and the data has 5" in found["append"]["reason"]
    assert (found["append"]["result"], found["overlap"]["skip"]) == ("inconclusive", "does-not-apply")
    assert "cursor" in found["overlap"]["reason"]
    assert "only when named" in found["hang"]["reason"]


@pytest.mark.parametrize(
    ("scenario", "usual", "strict"),
    [("server-error", "gave-up", "fail"), ("delete-behind", "pass", "fail"), ("outage", "gave-up", "gave-up")],
)
def test_strict_asks_for_recovery_and_for_every_item(scenario, usual, strict):
    arguments = ["--scenario", scenario, "--", *CLIENT, "never-retries"]
    assert outcomes(*arguments)[scenario]["result"] == usual
    assert outcomes("--strict", *arguments)[scenario]["result"] == strict


def test_a_finding_can_be_waived():
    assert check("--scenario=insert-few", "--ignore=duplicate-item", "--", *CLIENT, "keeps-duplicates").returncode == 0


def test_one_job_runs_the_scenarios_in_turn():
    script = f"mkdir busy || exit; echo $MOCKPAGER_CHECK_SCENARIO >> order; {CLIENT_LINE}; rmdir busy"
    result = check("--jobs", "1", "--scenario", "one-over", "--scenario", "append", "--", "sh", "-c", script)
    assert result.returncode == 0
    assert Path("order").read_text().split() == ["baseline", "one-over", "append"]
