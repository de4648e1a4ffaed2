"""`check --feed` with commands that do not keep to its lines."""

import json
import os
import sys

import pytest

from harness import mockpager

GREET = 'print(json.dumps({"gestures": ["appear", "more"]}), flush=True)'


def check(program, *options):
    command = [sys.executable, "-c", f"import json, os, subprocess, sys, time\n{program}"]
    arguments = ["--feed", "--endpoint", "items", "--patience", "500ms", "--format", "json", *options]
    run = mockpager("check", *arguments, "--", *command)
    assert run.returncode == 1, run.stderr
    (baseline,) = json.loads(run.stdout)["scenarios"]
    assert baseline["findings"][0]["code"] == "client-error"
    return baseline


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (f"{GREET}; input(); sys.exit(3)", 'was sent {"do":"appear"}, and exited with status 3'),
        (f"{GREET}; input(); os.abort()", "was killed by signal 6"),
        (f"{GREET}; input(); print('ready', flush=True); input()", "gave no answer within 1s; it printed ready."),
        (f"{GREET}; input(); print('{{\"ids\": 7}}', flush=True); input()", 'answered {"ids":7}: expected a list'),
        ('print(\'{"gestures": ["appear", "more", "pull"]}\')', 'unknown gesture "pull"'),
        ("print('hello')", "In place of a greeting, the feed exited with status 0; it printed hello."),
        (f"{GREET}\nwhile True: sys.stdout.write('x' * 2**20)", "gave no answer|printed a line of over 64 MiB"),
        (f"{GREET}\nwhile True: print('log')", "gave no answer within 1s; it printed log"),
    ],
)
def test_a_feed_that_does_not_answer_is_quoted(program, words):
    message = check(program)["findings"][0]["message"]
    assert any(part in message for part in words.split("|")), message


def test_a_feed_that_hangs_leaves_no_process_behind(tmp_path):
    ids = tmp_path / "ids"
    program = f"""
children = [subprocess.Popen(["sleep", "600"], start_new_session=leaves) for leaves in (False, True)]
print(os.getpid(), *[child.pid for child in children], file=open({str(ids)!r}, "a"), flush=True)
print("no feed here", file=sys.stderr, flush=True)
{GREET}
time.sleep(600)
"""
    assert check(program)["stderr"] == "no feed here"
    assert len(ids.read_text().split()) == 6
    for process in ids.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(process), 0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--feed", "--sync"], "a feed or a sync, not both"),
        (["--feed", "--ids-file"], "does not go with --feed"),
        (["--feed", "--lists", "all"], "does not go with feed"),
        (["--patience", "1s"], "this is for a check of a feed"),
        (["--scenario", "more-thrice"], "more-thrice is a scenario of check with --feed"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, words):
    run = mockpager("check", "--endpoint", "items", *options, "--", "true")
    assert run.returncode == 2
    assert words in run.stderr
