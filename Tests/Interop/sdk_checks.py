"""Runs `mockpager check` on the SDKs, several at a time so that one works while another waits to retry."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import fork_server

from harness import ROOT

# Scenario to result, as sdk_results.toml spells it.
Cells = dict[str, str]

# These back off for up to half a minute, so they start first.
_PATIENT: set[str] = {"boto3:dynamodb", "dlt"}
# These wait for minutes, or for good, in one scenario. It runs apart, where a short timeout can end it.
_ENDLESS: set[str] = {"python-gitlab", "Mastodon.py"}
_ENDLESS_SCENARIO: str = "rate-limit-forever"


def check(name: str, *options: str, timeout: str = "4m") -> Cells:
    """The usual timeout is far off so that a busy machine cannot change a result."""
    command = [sys.executable, fork_server.__file__, name, "--format", "json", "--timeout", timeout, *options]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "Tests")}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600, check=False)
    assert result.stdout, result.stderr
    scenarios = json.loads(result.stdout)["scenarios"]
    assert result.returncode == any(scenario["result"] == "fail" for scenario in scenarios)
    return {scenario["name"]: _cell(scenario) for scenario in scenarios}


def _cell(scenario: dict[str, Any]) -> str:
    violations = [finding["code"] for finding in scenario["findings"] if finding["severity"] == "violation"]
    return ", ".join(violations) or scenario["result"]


@contextmanager
def in_background(names: list[str]) -> Iterator[dict[str, list[Future[Cells]]]]:
    """Gives each SDK's check in parts, of which the later ones override the earlier."""
    with ThreadPoolExecutor(5) as pool, ThreadPoolExecutor(len(_ENDLESS)) as sleepers:

        def start(name: str) -> list[Future[Cells]]:
            if name not in _ENDLESS:
                return [pool.submit(check, name)]
            return [
                pool.submit(check, name, "--skip", _ENDLESS_SCENARIO),
                sleepers.submit(check, name, "--scenario", _ENDLESS_SCENARIO, timeout="40s"),
            ]

        yield {name: start(name) for name in sorted(names, key=lambda name: name not in _PATIENT)}
