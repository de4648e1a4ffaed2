"""The time that `mockpager check` takes, with its default options, for a small Python client."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import mockpager

from .effort import Effort
from .report import Figure, require, summary

_CONFIG: Path = Path(__file__).with_name("battery.yaml")
_CLIENT: Path = Path(__file__).with_name("battery_client.py")


def whole_battery(effort: Effort) -> Iterator[Figure]:
    """Every scenario of `check`, for a client that starts quickly"""
    seconds = []
    for _ in range(effort.rounds):
        began = time.perf_counter()
        done = mockpager("check", "--config", _CONFIG, "--format", "json", "--", sys.executable, "-IS", _CLIENT)
        seconds.append(time.perf_counter() - began)
        require(done.stdout, f"check gave no report: {' '.join(done.stderr.split())}")
        results = {scenario["name"]: scenario["result"] for scenario in json.loads(done.stdout)["scenarios"]}
        failed = [name for name, result in results.items() if result in ("fail", "inconclusive")]
        require(done.returncode == 0, f"the client did not pass {', '.join(failed)}")

    skipped = [f"`{name}`" for name, result in results.items() if result == "skipped"]
    work = f"`check` with a Python client, {len(results) - len(skipped)} scenarios (all but {', '.join(skipped)})"
    yield Figure(work, summary(seconds, " s", 1))
