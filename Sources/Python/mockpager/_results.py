"""Verdicts and reports. `str` says everything; `repr` is one line, since pytest cuts a long one short."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Finding:
    """One thing that the judge saw. `count` is the full number; `ids` and `requests` are up to 20 examples."""

    code: str
    severity: str
    message: str
    count: int
    ids: list[int | str]
    requests: list[int]

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


@dataclass(frozen=True, repr=False)
class Verdict:
    """The judgement of one walk through a list."""

    result: Literal["pass", "fail", "inconclusive"]
    findings: list[Finding]
    requests_only: bool = False

    @property
    def passed(self) -> bool:
        return self.result == "pass"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        scope = " (on the requests alone: no ids were given)" if self.requests_only else ""
        return "\n  ".join([self.result + scope, *map(str, self.findings)])

    def __repr__(self) -> str:
        codes = ", ".join(finding.code for finding in self.findings)
        return f"<Verdict {self.result}{codes and ': '}{codes}>"


@dataclass(frozen=True)
class Scenario:
    """How the client did in one scenario. `reason` says why it was skipped, and `error` what the client raised.

    For a failure that exploring found, `scenario` is a whole scenario file. It is not shrunk if `flaky`.
    """

    name: str
    result: Literal["pass", "fail", "inconclusive", "gave-up", "skipped"]
    findings: list[Finding]
    reason: str | None
    timeline: list[str]
    error: str | None
    scenario: dict[str, Any] | None = None
    flaky: bool = False


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of a check. `text` is what the command prints. `explored` counts generated scenarios by result."""

    result: Literal["pass", "fail", "inconclusive"]
    scenarios: list[Scenario]
    text: str
    explored: dict[str, int] | None = None

    @property
    def passed(self) -> bool:
        return self.result == "pass"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        by_cause: dict[str, list[str]] = {}
        for scenario in self.scenarios:
            if scenario.result in ("fail", "inconclusive"):
                cause = scenario.findings[0].code if scenario.findings else scenario.result
                by_cause.setdefault(cause, []).append(scenario.name)
        causes = "; ".join(f"{cause} in {', '.join(names)}" for cause, names in by_cause.items())
        return f"<Report {self.result}{causes and ': '}{causes}>"


def read_verdict(reply: dict[str, Any]) -> Verdict:
    return Verdict(reply["result"], _findings(reply), reply.get("requests_only", False))


def read_report(event: dict[str, Any]) -> Report:
    scenarios = [
        Scenario(
            name=entry["name"],
            result=entry["result"],
            findings=_findings(entry),
            reason=entry.get("reason"),
            timeline=entry.get("timeline", []),
            error=entry.get("stderr") or None,
            scenario=entry.get("scenario"),
            flaky=entry.get("flaky", False),
        )
        for entry in event["report"]["scenarios"]
    ]
    return Report(event["report"]["result"], scenarios, event["text"].rstrip(), event["report"].get("explored"))


def _findings(owner: dict[str, Any]) -> list[Finding]:
    return [
        Finding(entry["code"], entry["severity"], entry["message"], entry["count"], entry["ids"], entry["requests"])
        for entry in owner["findings"]
    ]
