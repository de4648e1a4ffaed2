"""Sorts the reports into outcomes, and says what is wrong with them."""

from dataclasses import dataclass, field

from Accuracy.checking import Report
from Accuracy.corpus import read_toml
from Accuracy.subject import Subject

TARGET: float = 0.95
UNFLAGGED: str = ".unflagged"


@dataclass
class Score:
    correct: list[str] = field(default_factory=list)
    blamed: list[str] = field(default_factory=list)
    # Each mutant is in one of the next five.
    named: list[str] = field(default_factory=list)
    misnamed: list[str] = field(default_factory=list)
    gave_up: list[str] = field(default_factory=list)
    equivalent: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    killers: dict[str, set[str]] = field(default_factory=dict)
    # The mutants that met only some of the scenarios.
    narrowed: set[str] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)

    @property
    def subtle(self) -> list[str]:
        """The buggy clients that pass the baseline. Any test that pages through a list would catch the rest."""
        return [name for name, killers in self.killers.items() if "baseline" not in killers] + self.missed

    def kills(self, scenario: str) -> int:
        return sum(scenario in killers for killers in self.killers.values())

    def sole_kills(self, scenario: str) -> int:
        return sum(killers == {scenario} for name, killers in self.killers.items() if name not in self.narrowed)


def names_cause(mutant: Subject, report: Report) -> bool:
    finding = report.first_finding
    if mutant.causes:
        message = finding["message"].lower()
        return finding["code"] in mutant.causes and all(word.lower() in message for word in mutant.words)
    explained = finding["severity"] == "violation" and finding["code"] not in ("timeout", "client-error")
    return explained or "Traceback" in str(report.failures[0].get("stderr"))


def _score_correct(score: Score, subject: Subject, reports: dict[str, Report]) -> None:
    score.correct.append(subject.name)
    fault = reports[subject.name].summary if reports[subject.name].rejected else None
    if subject.flag and not fault:
        without = reports[subject.name + UNFLAGGED]
        if not without.rejected:
            score.problems.append(f"`{subject.name}` does not need `{subject.flag}`")
        elif not any(subject.flag in finding["message"] for finding in without.failures[0]["findings"]):
            fault = f"the report does not name `{subject.flag}`: {without.summary}"
    if fault:
        score.blamed.append(subject.name)
        score.problems.append(f"`{subject.name}` is correct, and is blamed: {fault}")


def score_reports(subjects: list[Subject], reports: dict[str, Report]) -> Score:
    score = Score(narrowed={subject.name for subject in subjects if subject.scenarios or subject.brief})
    survivors = read_toml("survivors.toml")
    listed = survivors["equivalent"] | survivors["missed"]
    for subject in subjects:
        name, report = subject.name, reports[subject.name]
        if not subject.parent:
            _score_correct(score, subject, reports)
        elif report.is_caught:
            score.killers[name] = {scenario["name"] for scenario in report.failures}
            (score.named if names_cause(subject, report) else score.misnamed).append(name)
            if name in listed:
                score.problems.append(f"`{name}` is killed, but is in survivors.toml")
        elif report.gave_up - reports[subject.parent].gave_up:
            score.gave_up.append(name)
        else:
            (score.equivalent if name in survivors["equivalent"] else score.missed).append(name)
            if name not in listed:
                score.problems.append(f"`{name}` survives, and is not in survivors.toml")
    return score


def corpus_problems(score: Score, names: set[str], scenarios: list[str]) -> list[str]:
    """What only a run of the whole corpus can show."""
    problems = []
    for group, names_in_group in (("mutants", [*score.killers, *score.missed]), ("subtle mutants", score.subtle)):
        if sum(name in score.named for name in names_in_group) < TARGET * len(names_in_group):
            problems.append(f"Under {TARGET:.0%} of the {group} are killed with the cause first")
    for table in read_toml("survivors.toml").values():
        problems += [f"`{name}` is in survivors.toml, but is no mutant" for name in table if name not in names]
    reasons = read_toml("reasons.toml")
    problems += [
        f"The scenario `{name}` is the only killer of no mutant, and is not in reasons.toml"
        for name in scenarios
        if not score.sole_kills(name) and name not in reasons
    ]
    return problems
