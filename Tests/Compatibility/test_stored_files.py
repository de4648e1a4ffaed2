"""What users stored with a release opens, whole. A failure here is a break: mend the code, not the fixture."""

import shutil
import sys

import pytest

from Compatibility.player import play
from harness import ROOT, mockpager, serve

RELEASED = ROOT / "Tests/Fixtures/released"
GUESSED = RELEASED / "1dfe786/configs/windows-1252.yaml"
FILES = sorted(set(RELEASED.glob("*/*/*.yaml")) - {GUESSED})

# Reads the whole list in each run, and logs the run's number to the file that it is given.
CONNECTOR = """
import itertools, json, os, sys, urllib.request

with open(sys.argv[1], "a") as log:
    print(os.environ["MOCKPAGER_CHECK_RUN"], file=log)
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
pages = (json.load(direct.open(f"{os.environ['MOCKPAGER_URL']}/orders?page={n}")) for n in itertools.count(1))
print(json.dumps([row for page in itertools.takewhile(bool, pages) for row in page]))
"""


def name_of(path):
    return str(path.relative_to(RELEASED))


@pytest.mark.parametrize("file", FILES, ids=name_of)
def test_a_stored_file_is_valid(file):
    result = mockpager("validate", file)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("recording", sorted(RELEASED.glob("*/replies.jsonl")), ids=name_of)
def test_stored_files_serve_what_they_did(recording):
    for number, (step, reply) in enumerate(play(recording), 1):
        if reply:
            # A later release may add headers.
            reply["headers"] = {name: reply["headers"].get(name) for name in step["reply"]["headers"]}
            assert reply == step["reply"], f"{recording}:{number}: {step['request']}"


def test_a_stored_sync_scenario_has_all_its_runs(tmp_path):
    options = ["--config", "configs/changes.yaml", "--endpoint", "orders", "--scenario", "scenarios/sync.yaml"]
    connector = [sys.executable, "-c", CONNECTOR, tmp_path / "runs"]
    result = mockpager("check", "--sync", *options, "--", *connector, cwd=RELEASED / "1dfe786")
    assert result.returncode == 0, result.stdout + result.stderr
    assert (tmp_path / "runs").read_text().split()[-4:] == ["1", "2", "3", "4"]


def test_a_config_that_relied_on_a_guessed_encoding_opens_after_the_step_that_it_is_told(tmp_path):
    refusal = mockpager("validate", GUESSED)
    assert refusal.returncode == 2
    assert "windows-1252.csv:2:" in refusal.stderr
    assert "encoding key" in refusal.stderr

    shutil.copy(GUESSED.with_suffix(".csv"), tmp_path)
    config = tmp_path / GUESSED.name
    config.write_text(GUESSED.read_text().replace(".csv}", ".csv, encoding: windows-1252}"))
    with serve("--config", config) as server:
        assert server.json("/people") == [{"id": 1, "name": "Inés"}]
