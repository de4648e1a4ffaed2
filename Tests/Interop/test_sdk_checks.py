"""`mockpager check` finds what sdk_results.toml says in the SDKs that are installed, and docs/sdks.md agrees."""

import re
import sys
import tomllib
from concurrent.futures import wait
from importlib.metadata import version
from pathlib import Path

import pytest
import sdk_clients
from sdk_checks import check
from sdk_clients import SDKS

from harness import ROOT, mockpager

# A busy machine can keep a client under this one's limit. It is then skipped, so it runs again when the rest are over.
PACED_SCENARIO = "tight-rate-limit"
PAGE = ROOT / "docs/sdks.md"
RESULTS = tomllib.loads(Path(__file__).with_name("sdk_results.toml").read_text())


def expected(name):
    """Scenario to result, for those that do not pass."""
    tables = RESULTS["every"], RESULTS[name]
    return {scenario: result for table in tables for result, names in table.items() for scenario in names.split()}


def documented_rows(first_heading):
    """The rows of the table whose first column has this heading, each as a map of headings to cells."""
    [table] = [block for block in PAGE.read_text().split("\n\n") if block.startswith(f"| {first_heading} |")]
    headings, _, *rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()]
    return [dict(zip(headings, row, strict=True)) for row in rows]


@pytest.mark.parametrize("name", SDKS)
def test_check_finds_what_is_expected(name, checks):
    found = {scenario: result for part in checks[name] for scenario, result in part.result().items()}
    if found.get(PACED_SCENARIO) == "skipped" != expected(name).get(PACED_SCENARIO):
        wait(part for parts in checks.values() for part in parts)
        found |= check(name, "--scenario", PACED_SCENARIO)
    assert {scenario: result for scenario, result in found.items() if result != "pass"} == expected(name)


def test_the_docs_name_each_version_preset_and_finding():
    documented = {
        row["Client"]: (row["Version"], row["Preset"].strip("`"), set(re.findall("`(.+?)`", row["Found"])))
        for row in documented_rows("Client")
    }
    assert documented == {
        name: (version(name.partition(":")[0]), sdk.preset, set(expected(name).values()) - {"gave-up", "skipped"})
        for name, sdk in SDKS.items()
    }


def test_the_documented_command_checks_a_client():
    command = [sys.executable, sdk_clients.__file__, "spotipy"]
    result = mockpager("check", "--preset", "spotify", "--scenario", "one-over", "--", *command)
    assert result.returncode == 0, result.stdout
