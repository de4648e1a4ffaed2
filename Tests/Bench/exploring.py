"""The time that `mockpager check --explore` takes for a small client, as a Python command and as a Swift closure."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, mockpager

from .effort import Effort
from .report import Figure, require, summary

_CONFIG: Path = Path(__file__).with_name("battery.yaml")
_CLIENT: Path = Path(__file__).with_name("battery_client.py")
_EXPLORED: int = 300
_JOBS: int = 4


def generated_scenarios(effort: Effort) -> Iterator[Figure]:
    """300 generated scenarios of `check --explore`, for a client that starts quickly"""
    seconds, alone = [], []
    for _ in range(effort.rounds):
        alone.append(_time_to_start_client())
        began = time.perf_counter()
        options = ["--config", _CONFIG, "--format", "json", "--explore", str(_EXPLORED)]
        done = mockpager("check", *options, "--", sys.executable, "-IS", _CLIENT)
        seconds.append(time.perf_counter() - began)
        require(done.stdout, f"check gave no report: {' '.join(done.stderr.split())}")
        explored = json.loads(done.stdout).get("explored")
        require(done.returncode == 0, f"the client did not pass: {explored}")
    work = f"`check --explore {_EXPLORED}` with a Python client"
    measured = f"{summary(seconds, ' s', 1)}; only starting the client as often takes {summary(alone, ' s', 1)}"
    yield Figure(work, measured)


def _time_to_start_client() -> float:
    """The part of the time that no server could save. It starts as many at once as `check` does."""
    command = [sys.executable, "-IS", "-c", f"exec(open({str(_CLIENT)!r}).read(), {{'__name__': 'client'}})"]
    began = time.perf_counter()
    with ThreadPoolExecutor(_JOBS) as pool:
        list(pool.map(subprocess.check_call, [command] * (_EXPLORED + 1)))
    return time.perf_counter() - began


def in_process(effort: Effort) -> Iterator[Figure]:
    """The same through the Swift library, with a client on URLSession"""
    scratch = ROOT / ".build/library"
    build = ["swift", "build", "-c", "release", "--scratch-path", scratch, "--product", "ExploringBench"]
    built = subprocess.run(build, cwd=ROOT, capture_output=True, text=True, check=False)
    require(built.returncode == 0, f"the Swift client did not build: {built.stdout[-300:]}")
    seconds = []
    for _ in range(effort.rounds):
        command = [scratch / "release/ExploringBench", _CONFIG, str(_EXPLORED)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        require(done.returncode == 0, f"the client did not pass: {' '.join((done.stdout + done.stderr).split())[:300]}")
        seconds.append(float(done.stdout))
    work = f"`check(explore: {_EXPLORED})` with a Swift client, in process"
    yield Figure(work, summary(seconds, " s", 1))
