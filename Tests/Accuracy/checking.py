"""Runs `mockpager check` on a client and reads the report."""

import json
from dataclasses import dataclass
from typing import Any

from Accuracy.corpus import HERE
from Accuracy.programs import OUTPUT, build
from Accuracy.subject import Subject
from harness import mockpager

# The slowest correct client needs 9 s, under a limit of three requests a second. Waiting out the rest takes no CPU.
_TIMEOUT: str = "15s"
# Enough that a check's waiting scenarios all wait together.
_JOBS: str = "12"
# Skipping one of these also skips those that are built on it.
_NOT_BRIEF: list[str] = [
    "slow-pages",
    "slow-body",
    "first-page-error",
    "rate-limit",
    "rate-limit-forever",
    "connection-reset",
    "truncated-body",
    "bad-json",
    "bad-json-forever",
    "flaky-server",
    "not-found",
    "html-error",
]


@dataclass(frozen=True)
class Report:
    rejected: bool
    scenarios: list[dict[str, Any]]

    def having(self, *results: str) -> list[dict[str, Any]]:
        return [scenario for scenario in self.scenarios if scenario["result"] in results]

    @property
    def failures(self) -> list[dict[str, Any]]:
        return self.having("fail", "inconclusive")

    @property
    def is_caught(self) -> bool:
        """A named scenario that tested nothing rejects a client, but has found no bug in it."""
        return any(each["findings"][0]["code"] != "not-tested" for each in self.failures)

    @property
    def gave_up(self) -> set[str]:
        return {scenario["name"] for scenario in self.having("gave-up")}

    @property
    def first_finding(self) -> dict[str, Any]:
        return self.failures[0]["findings"][0]

    @property
    def summary(self) -> str:
        if not self.failures:
            return "passes"
        return f"{self.failures[0]['name']}: {self.first_finding['code']}: {self.first_finding['message']}"


def arguments(subject: Subject) -> list[str]:
    options = ["--config", str(HERE / f"configs/{subject.config}.yaml")] if subject.config else []
    if subject.config == "preset":
        options = ["--preset", subject.endpoint]
    options += ["--endpoint", subject.endpoint, "--jobs", _JOBS]
    # No connector or feed hangs, so they keep the default timeout.
    options += ["--sync"] if subject.is_sync else ["--feed"] if subject.is_feed else ["--timeout", _TIMEOUT]
    options += [word for name in subject.scenarios for word in ("--scenario", name)]
    if subject.brief:
        options += [word for name in _NOT_BRIEF for word in ("--skip", name)]
    return [*options, *subject.flag.split(), *subject.demands.split(), "--", *build(subject)]


def check(subject: Subject) -> Report:
    done = mockpager("check", "--format", "json", *arguments(subject))
    if done.returncode not in (0, 1) or not done.stdout:
        raise RuntimeError(f"check exited with {done.returncode} for {subject.name}: {done.stderr}")
    (OUTPUT / f"{subject.name}.json").write_text(done.stdout)
    return Report(done.returncode == 1, json.loads(done.stdout)["scenarios"])


def built_in_scenarios(*options: str) -> list[str]:
    done = mockpager("list", "scenarios", *options)
    done.check_returncode()
    return [line.split()[0] for line in done.stdout.splitlines()]
