"""Checks the connectors and their slips, and prints the figures."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from Accuracy.checking import Report, built_in_scenarios, check
from Accuracy.corpus import read_toml, slip
from Accuracy.figures import print_list
from Accuracy.scoring import names_cause
from Accuracy.subject import Subject
from Accuracy.sync import platforms  # noqa: F401 - importing them registers them
from Accuracy.sync.connectors import CORRECT

_SLIPS: dict[str, dict] = read_toml("sync/slips.toml") | read_toml("sync/platforms.toml")


def corpus() -> dict[str, Subject]:
    slips = [slip(f"sync-slip.{name}", keys, CORRECT[f"sync.{keys['of']}"]) for name, keys in _SLIPS.items()]
    return {subject.name: subject for subject in [*CORRECT.values(), *slips]}


def check_all(chosen: list[Subject], repeats: int) -> list[tuple[Subject, Report]]:
    """A sync mostly waits for the clock, so all of a round run at once. Each round keeps its own reports."""
    results = []
    with ThreadPoolExecutor(len(chosen)) as pool:
        for number in range(1, repeats + 1):
            runs = [replace(each, name=f"{each.name}.{number}") for each in chosen] if repeats > 1 else chosen
            results += zip(runs, pool.map(check, runs), strict=True)
    return results


def is_caught(subject: Subject, report: Report) -> bool:
    return tuple(each["name"] for each in report.failures) == subject.scenarios and names_cause(subject, report)


def _is_known_miss(subject: Subject) -> bool:
    return "missed" in _SLIPS[subject.name.split(".")[1]]


def _slip_problem(subject: Subject, report: Report) -> str | None:
    if _is_known_miss(subject):
        return f"`{subject.name}` is killed, but is listed as missed" if report.is_caught else None
    if not is_caught(subject, report):
        return f"`{subject.name}` is not caught by `{subject.scenarios[0]}` with its cause: {report.summary}"
    return None


def measure(chosen: list[Subject], repeats: int, is_whole: bool) -> list[str]:
    """Returns the problems."""
    results = check_all(chosen, repeats)
    correct = [(subject, report) for subject, report in results if not subject.parent]
    slips = [(subject, report) for subject, report in results if subject.parent]
    blamed = [
        f"`{each.name}` is correct, and is blamed: {report.summary}" for each, report in correct if report.rejected
    ]
    missed = [(subject, report) for subject, report in slips if not is_caught(subject, report)]
    print("\n| Figure for `--sync` | Value |\n|---|---|")
    print(f"| Checks of correct connectors that blame them | {len(blamed)} of {len(correct)} |")
    print(f"| Slips caught by their scenario, with the cause first | {len(slips) - len(missed)} of {len(slips)} |")

    outcomes = Counter((each["name"], each["result"]) for _, report in correct for each in report.scenarios)
    caught = Counter(each.scenarios[0] for each, report in slips if is_caught(each, report))
    problems = blamed + [problem for each, report in slips if (problem := _slip_problem(each, report))]
    print("\n| Scenario | Correct, and passed | Correct, and skipped | Slips caught |\n|---|---|---|---|")
    for name in built_in_scenarios("--sync"):
        print(f"| `{name}` | {outcomes[name, 'pass']} | {outcomes[name, 'skipped']} | {caught[name]} |")
        if is_whole and not (outcomes[name, "pass"] and caught[name]):
            problems.append(f"The scenario `{name}` must pass a correct connector and catch a slip")
    if not is_whole and repeats == 1:
        print_list("Results", [f"`{subject.name}`: {report.summary}" for subject, report in results])
    print_list("Problems", problems)
    return problems
