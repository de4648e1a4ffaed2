"""The time that `mockpager check --feed` takes, with its default options, for a small Python view model."""

import json
import time
from collections.abc import Iterator

from Accuracy.corpus import HERE
from Accuracy.feeds.measuring import corpus
from Accuracy.programs import build, prepare

from harness import mockpager

from .effort import Effort
from .report import Figure, require, summary

# Of the accuracy corpus, it has the most gestures, so the fewest scripts are skipped.
_MODEL: str = "feed.mailbox"


def whole_battery(effort: Effort) -> Iterator[Figure]:
    """Every script and scenario of `check --feed`, for a small view model"""
    prepare()
    model = corpus()[_MODEL]
    options = ["--config", HERE / f"configs/{model.config}.yaml", "--endpoint", model.endpoint, "--format=json"]
    command = build(model)
    seconds = []
    for _ in range(effort.rounds):
        began = time.perf_counter()
        done = mockpager("check", "--feed", *options, "--", *command)
        seconds.append(time.perf_counter() - began)
        require(done.stdout, f"check gave no report: {' '.join(done.stderr.split())}")
        results = {scenario["name"]: scenario["result"] for scenario in json.loads(done.stdout)["scenarios"]}
        failed = [name for name, result in results.items() if result in ("fail", "inconclusive")]
        require(done.returncode == 0, f"the feed did not pass {', '.join(failed)}")
    ran = sum(result != "skipped" for result in results.values())
    work = f"`check --feed` with a Python view model, {ran} scripts and scenarios"
    yield Figure(work, summary(seconds, " s", 1))
