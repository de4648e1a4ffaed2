"""Checks every client, or the named ones, and prints the figures."""

import argparse
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fnmatch import fnmatchcase

from Accuracy import figures
from Accuracy.checking import arguments, built_in_scenarios, check
from Accuracy.corpus import corpus
from Accuracy.exploring.measuring import measure_sample
from Accuracy.feeds import measuring as feed_measuring
from Accuracy.programs import OUTPUT, prepare
from Accuracy.scoring import UNFLAGGED, corpus_problems, score_reports
from Accuracy.subject import Subject
from Accuracy.sync import measuring
from harness import BINARY


def _runs(chosen: list[Subject], everything: dict[str, Subject]) -> list[Subject]:
    """Adds what the chosen are compared with: a mutant's parent, and a correct client without its flag."""
    runs = {subject.name: subject for subject in chosen}
    for subject in chosen:
        if subject.parent:
            runs[subject.parent] = everything[subject.parent]
        elif subject.flag:
            runs[subject.name + UNFLAGGED] = replace(subject, name=subject.name + UNFLAGGED, flag="")
    return list(runs.values())


def _measure(chosen: list[Subject], everything: dict[str, Subject], checks: int, is_whole: bool) -> list[str]:
    """Prints the figures, and returns the problems."""
    runs = _runs(chosen, everything)
    with ThreadPoolExecutor(checks) as pool:
        reports = {run.name: report for run, report in zip(runs, pool.map(check, runs), strict=True)}

    score = score_reports(chosen, reports)
    figures.print_totals(score)
    if not is_whole:
        figures.print_list("Results", [f"`{each.name}`: {reports[each.name].summary}" for each in chosen])
        score.problems += [f"`{name}` is killed without the cause first" for name in score.misnamed]
    else:
        scenarios = built_in_scenarios()
        figures.print_scenarios(score, scenarios)
        score.problems += corpus_problems(score, set(everything), scenarios)
    figures.print_details(score, reports)
    return score.problems


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m Accuracy", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a client, or a pattern such as 'slip.*'")
    parser.add_argument("--list", action="store_true", help="print the names, and run nothing")
    parser.add_argument("--checks", type=int, default=8, help="how many checks of paging clients run at a time")
    parser.add_argument("--repeats", type=int, default=1, help="how many times each connector or feed is checked")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")

    pagers, connectors, feeds = corpus(), measuring.corpus(), feed_measuring.corpus()
    everything = pagers | connectors | feeds
    patterns = options.names or ["*"]
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in everything):
            parser.error(f"no client is called {pattern}; --list prints the names")
    chosen = [subject for name, subject in everything.items() if any(fnmatchcase(name, each) for each in patterns)]
    if options.list:
        print("\n".join(subject.name for subject in chosen))
        return 0

    prepare()
    problems = []
    if paging := [subject for subject in chosen if subject.name in pagers]:
        problems += _measure(paging, pagers, options.checks, is_whole=not options.names)
    if syncing := [subject for subject in chosen if subject.name in connectors]:
        problems += measuring.measure(syncing, options.repeats, is_whole=not options.names)
    if scrolling := [subject for subject in chosen if subject.name in feeds]:
        problems += feed_measuring.measure(scrolling, options.repeats, is_whole=not options.names)
    if not options.names:
        problems += measure_sample()
    print(f"\nThe reports are in `{OUTPUT}`. To run one client by hand:\n")
    print("    " + shlex.join([str(BINARY), "check", *arguments(chosen[0])]))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
