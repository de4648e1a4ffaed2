"""Checks the feeds and their slips, and prints the figures."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from Accuracy.checking import built_in_scenarios
from Accuracy.corpus import read_toml, slip
from Accuracy.feeds import cursors, numbered, searching  # noqa: F401 - importing the feeds registers them
from Accuracy.feeds.subject import CORRECT
from Accuracy.figures import print_list
from Accuracy.subject import Subject
from Accuracy.sync.measuring import check_all, is_caught

# Each check starts a dozen feeds at once, and asyncio is slow to import.
_CHECKS: int = 4


def corpus() -> dict[str, Subject]:
    slips = [
        slip(f"feed-slip.{name}", keys, CORRECT[f"feed.{keys['of']}"])
        for name, keys in read_toml("feeds/slips.toml").items()
    ]
    return {subject.name: subject for subject in [*CORRECT.values(), *slips]}


def measure(chosen: list[Subject], repeats: int, is_whole: bool) -> list[str]:
    """Returns the problems."""
    # Correct feeds need the cores and slips mostly wait, so the two run side by side.
    with ThreadPoolExecutor(_CHECKS) as one, ThreadPoolExecutor(_CHECKS) as other:
        checks = [(other if each.parent else one).submit(check_all, [each], repeats) for each in chosen]
    results = [result for check in checks for result in check.result()]
    correct = [(subject, report) for subject, report in results if not subject.parent]
    slips = [(subject, report) for subject, report in results if subject.parent]
    blamed = [
        f"`{each.name}` is correct, and is blamed: {report.summary}" for each, report in correct if report.rejected
    ]
    missed = [
        f"`{each.name}` is not caught by `{each.scenarios[0]}` with its cause: {report.summary}"
        for each, report in slips
        if not is_caught(each, report)
    ]
    print("\n| Figure for `--feed` | Value |\n|---|---|")
    print(f"| Checks of correct feeds that blame them | {len(blamed)} of {len(correct)} |")
    print(f"| Slips caught by their script, with the cause first | {len(slips) - len(missed)} of {len(slips)} |")

    problems = blamed + missed
    outcomes = Counter((each["name"], each["result"]) for _, report in correct for each in report.scenarios)
    caught = Counter(each.scenarios[0] for each, report in slips if is_caught(each, report))
    borrowed = set(built_in_scenarios()) - {"baseline"}
    print("\n| Script or scenario | Correct, and passed | Correct, and gave up | Slips caught |\n|---|---|---|---|")
    for name in built_in_scenarios("--feed"):
        print(f"| `{name}` | {outcomes[name, 'pass']} | {outcomes[name, 'gave-up']} | {caught[name]} |")
        if is_whole and name not in borrowed and not (outcomes[name, "pass"] and caught[name]):
            problems.append(f"The script `{name}` must pass a correct feed and catch a slip")
    if not is_whole and repeats == 1:
        print_list("Results", [f"`{subject.name}`: {report.summary}" for subject, report in results])
    print_list("Problems", problems)
    return problems
