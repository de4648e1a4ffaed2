"""Explores the correct clients, and the slips in slips.toml, which the battery cannot catch.

Besides the keys in corpus.py, a slip has `needs`: for each rule that it takes to show the bug, the actions that would
do, with `|` between them. Its edits can read `retries`, which is how often the latest `get` had to try again.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations

from Accuracy import corpus as paging
from Accuracy.exploring.driving import Report, check
from Accuracy.figures import print_list
from Accuracy.subject import CORRECT, Subject

_SLIPS: dict[str, dict] = {f"pair.{name}": keys for name, keys in paging.read_toml("exploring/slips.toml").items()}
_COUNT_RETRIES: list[str] = ["wait = pause * 2**attempt", "wait = pause * 2**attempt\nglobals()['retries'] = attempt"]
_RUNS_FOR_A_SLIP: int = 300
_PROCESSES: int = 2
TARGET: float = 0.9


def corpus() -> dict[str, Subject]:
    correct = {name: subject for name, subject in paging.corpus().items() if name in CORRECT}
    return correct | {
        name: paging.slip(name, keys | {"edits": [_COUNT_RETRIES, *keys["edits"]]}, correct[keys["of"]])
        for name, keys in _SLIPS.items()
    }


def _actions(scenario: dict) -> list[str]:
    """A rule that acts twice counts as two."""
    return [
        rule.get("quirk") or next(key for key in rule if key not in ("when", "times"))
        for rule in scenario["rules"]
        for _ in range(rule.get("times", 1))
    ]


def _is_minimal(slip: Subject, report: Report) -> bool:
    """Whether every reported scenario has the rules that the slip needs, and no other."""
    needs = [need.split("|") for need in _SLIPS[slip.name]["needs"]]
    return all(
        not failure.flaky
        and len(actions := _actions(failure.scenario)) == len(needs)
        and any(all(map(list.__contains__, needs, order)) for order in permutations(actions))
        for failure in report.scenarios[1:]
    )


def _is_found(slip: Subject, report: Report) -> bool:
    return any(failure.findings[0].code in slip.causes for failure in report.scenarios[1:])


def _failures(report: Report) -> str:
    return "; ".join(
        f"{each.findings[0]} {json.dumps(each.scenario or each.name)}{' (flaky)' * each.flaky}"
        for each in report.scenarios
        if each.result in ("fail", "inconclusive")
    )


def _checks(runs: list[tuple[Subject, int | None, int | None]]) -> Iterator[Report]:
    with ProcessPoolExecutor(_PROCESSES) as pool:
        yield from pool.map(check, *zip(*runs, strict=True))


def measure_slips(slips: list[Subject], seeds: int, runs: int = _RUNS_FOR_A_SLIP, battery: bool = True) -> list[str]:
    """Prints the figures, and returns the problems."""
    problems = []
    if battery:
        for slip, report in zip(slips, _checks([(slip, None, None) for slip in slips]), strict=True):
            if not report.passed:
                problems.append(f"`{slip.name}` does not pass the battery: {_failures(report)}")

    print(f"\n| Slip | Seeds that find it in {runs} scenarios | Shrunk to its rules | Scenarios that fail |")
    print("|---|---|---|---|")
    reports = _checks([(slip, seed, runs) for slip in slips for seed in range(1, seeds + 1)])
    total = 0
    for slip in slips:
        own = [next(reports) for _ in range(seeds)]
        found = [report for report in own if _is_found(slip, report)]
        larger = [report for report in found if not _is_minimal(slip, report)]
        failed = sum((report.explored or {}).get("fail", 0) for report in own)
        cells = f"{len(found)} of {seeds} | {len(found) - len(larger)} of {len(found)} | {failed} of {seeds * runs}"
        print(f"| `{slip.name}` | {cells} |", flush=True)
        total += len(found)
        problems += [f"`{slip.name}` is not shrunk to the rules that it needs: {_failures(each)}" for each in larger]
        if not found:
            problems.append(f"`{slip.name}` is never found. {_failures(own[0])}")
    print(f"\n{total} of {len(slips) * seeds} searches found their bug.")
    if total < TARGET * len(slips) * seeds:
        problems.append(f"Under {TARGET:.0%} of the searches find their bug")
    print_list("Problems", problems)
    return problems


def measure_correct(clients: list[Subject], runs: int, seed: int = 1) -> list[str]:
    """Prints the figures, and returns the problems."""
    problems = []
    print("\n| Correct client | Pass | Gave up | Skipped | Fail |\n|---|---|---|---|---|")
    for client, report in zip(clients, _checks([(client, seed, runs) for client in clients]), strict=True):
        counts = [str((report.explored or {}).get(result, 0)) for result in ("pass", "gave-up", "skipped", "fail")]
        print(f"| `{client.name}` | {' | '.join(counts)} |", flush=True)
        if not report.passed:
            problems.append(f"`{client.name}` is correct, and is blamed: {_failures(report)}")
    print(f"\n{len(problems)} of {len(clients)} correct clients are blamed, in {runs} generated scenarios each.")
    print_list("Problems", problems)
    return problems


def measure_sample() -> list[str]:
    """The little that there is time for in every run of `make accuracy`."""
    subjects = corpus()
    slips = [subjects[name] for name in ("pair.retry-forgets-seen", "pair.short-retry-is-the-end")]
    names = ("restart-on-expiry", "offset-to-total", "link-header", "keyset", "seek-by-zoned-time")
    correct = [subjects[name] for name in names]
    return measure_slips(slips, seeds=1, runs=60, battery=False) + measure_correct(correct, runs=60, seed=8)
