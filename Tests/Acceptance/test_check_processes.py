"""What `check` does with a command that misbehaves as a process."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import CLIENT, CLIENT_LINE, check, is_running, numbers_in, outcomes, started, violations, wait_until

CHILDREN = Path("children")
LEAVE_CHILDREN = "sleep 300 & echo $! >> children; setsid sleep 300 & echo $! >> children"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt its orphans")


@pytest.mark.parametrize(("program", "cause"), [("no-such-program", "No such file"), ("./plain", "Permission denied")])
def test_a_command_that_cannot_start_is_wrong_usage(write, program, cause):
    write("plain", "")
    result = check("--", program)
    assert result.returncode == 2
    assert f"cannot start {program}: {cause}" in result.stderr


@pytest.mark.parametrize(
    ("script", "code", "words"),
    [
        (f"{CLIENT_LINE}; echo '{{oops'", "client-error", "stdout:28:2"),
        (f"{CLIENT_LINE}; echo '{{\"name\": 1}}'", "client-error", 'the field "id"'),
        (f"{CLIENT_LINE}; echo Done", "unknown-item", "--ids-file"),
        ("yes", "client-error", "64 MiB"),
        ("exit 3", "client-error", "status 3"),
        ("kill -KILL $$", "client-error", "signal 9"),
        (f"{CLIENT_LINE} never-stops", "loop", "1,000 requests"),
    ],
    ids=["broken-json", "item-without-id", "stray-line", "flood", "exit", "killed", "loop"],
)
def test_a_baseline_that_goes_wrong_is_explained_and_ends_the_check(script, code, words):
    found = outcomes("--", "sh", "-c", script)
    assert list(found) == ["baseline"]
    assert words in violations(found["baseline"])[code]


def test_a_failed_baseline_shows_the_end_of_standard_error():
    result = check("--", "sh", "-c", "seq 100000 >&2; echo the real cause >&2; exit 1")
    assert "the real cause" in result.stdout
    assert len(result.stdout.splitlines()) < 40


def test_a_client_that_makes_no_request_never_passes():
    result = check("--", "seq", "27")
    assert result.returncode == 1
    assert "no-requests" in result.stdout


def test_a_client_that_asks_for_other_things_is_not_told_to_find_the_server():
    result = check("--", "sh", "-c", 'curl -s --noproxy "*" "$MOCKPAGER_URL/v1/curated" > /dev/null')
    assert "It asked only for other things" in result.stdout
    assert "Point it at" not in result.stdout


@pytest.mark.parametrize(
    "trace",
    [
        "Error: HTTP 403\n    at load (feed.mjs:3)\n\nNode.js v20.20.2",
        "Exception: HTTP 403\n\tat ErrorPage.load(ErrorPage.java:3)",
        "Traceback:\n  raise HTTPError(reply)\nHTTPError: HTTP 403",
        "page 2\nHTTP 403",
    ],
    ids=["node", "java", "python", "plain"],
)
def test_giving_up_is_told_by_the_line_that_names_the_error(write, trace):
    write("trace", trace)
    result = check("--scenario", "forbidden", "--", "sh", "-c", f"{CLIENT_LINE} 2>/dev/null || ! cat trace >&2")
    (line,) = [line for line in result.stdout.splitlines() if line.startswith("gave-up")]
    assert line.endswith("HTTP 403")


def test_an_ids_file_that_was_not_written_is_a_failure():
    baseline = outcomes("--ids-file", "--", *CLIENT)["baseline"]
    assert "MOCKPAGER_CHECK_IDS_FILE" in violations(baseline)["client-error"]


def test_the_command_gets_no_input_to_wait_for():
    assert check("--scenario", "baseline", "--", "sh", "-c", f"cat; {CLIENT_LINE}", input="1\n").returncode == 0


def test_a_command_that_hangs_is_ended_even_if_it_ignores_sigterm():
    found = outcomes("--timeout", "500ms", "--", "sh", "-c", "trap '' TERM; sleep 300 & echo $! $$ > children; wait")
    assert "500ms" in violations(found["baseline"])["timeout"]
    assert not any(map(is_running, numbers_in(CHILDREN)))


@pytest.mark.parametrize(("failure", "doing"), [("fail: 503", "retrying"), ("delay: 0", "polling")])
def test_a_client_that_is_patient_with_a_broken_server_gives_up_and_the_line_says_how(write, failure, doing):
    write("stuck.yaml", f"{{class: broken, rules: {{when: {{page: 2}}, {failure}}}}}")
    pause = 1.1 if doing == "retrying" else 0.4
    patient = f'while :; do curl -so /dev/null "$MOCKPAGER_CHECK_URL?page=2"; sleep {pause}; done'
    script = f'[ "$MOCKPAGER_CHECK_SCENARIO" = baseline ] && exec {CLIENT_LINE}; {patient}'
    outcome = outcomes("--scenario", "stuck.yaml", "--timeout", "2s", "--", "sh", "-c", script)["stuck"]
    assert (outcome["result"], outcome["reason"]) == ("gave-up", f"was still {doing} page 2 when time was up")


@needs_linux
def test_children_left_behind_are_ended_and_reported():
    result = check("--scenario", "baseline", "--", "sh", "-c", f"{LEAVE_CHILDREN}; {CLIENT_LINE}")
    assert result.returncode == 0
    assert "left processes behind" in result.stdout
    assert [is_running(child) for child in numbers_in(CHILDREN)] == [False, False]


@needs_linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_no_process_outlives_an_interrupted_check(number):
    script = f'[ "$MOCKPAGER_CHECK_SCENARIO" = baseline ] && exec {CLIENT_LINE}; {LEAVE_CHILDREN}; wait'
    with started("check", "--endpoint", "users", "--jobs", "3", "--", "sh", "-c", script) as process:
        wait_until(lambda: len(numbers_in(CHILDREN)) == 6)
        process.send_signal(number)
        report, errors = process.communicate()
    assert (process.returncode, report) == (128 + number, "")
    assert "interrupted" in errors
    assert [is_running(child) for child in numbers_in(CHILDREN)] == [False] * 6


def test_an_ids_file_that_is_a_pipe_is_a_failure():
    baseline = outcomes("--ids-file", "--", "sh", "-c", 'mkfifo "$MOCKPAGER_CHECK_IDS_FILE"', timeout=30)["baseline"]
    assert "not a regular file" in violations(baseline)["client-error"]


def test_a_report_that_nobody_reads_can_be_interrupted():
    os.mkfifo("report")
    with started("check", "--endpoint", "users", "--output", "report", "--", "true") as process:
        process.stderr.readline()
        process.terminate()
        assert process.wait(30) == 128 + signal.SIGTERM


@pytest.mark.parametrize("form", ["text", "junit"])
def test_the_replay_line_is_one_printable_line_that_gives_the_same_arguments(form):
    script = '# it\'s \x1b[31m \x85 \\n <é>\nprintf %s "$0" >> seen\n\texit 1'
    report = check("--format", form, "--", "sh", "-c", script, script).stdout
    if form == "junit":
        report = ElementTree.fromstring(report).find(".//failure").text
    (line,) = [line for line in report.split("\n") if "replay: " in line]
    assert line.isprintable()
    subprocess.run(["sh", "-c", line.split("replay: ")[1]], capture_output=True)
    assert Path("seen").read_text() == script * 2
