"""Explores every correct client and every slip that needs several events, or the named ones."""

import argparse
import sys
from fnmatch import fnmatchcase

from Accuracy.exploring.measuring import corpus, measure_correct, measure_slips


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m Accuracy.exploring", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a client, or a pattern such as 'pair.*'")
    parser.add_argument("--seeds", type=int, default=5, help="how many searches there are for each slip")
    parser.add_argument("--runs", type=int, default=2000, help="how many scenarios each correct client meets")
    parser.add_argument("--seed", type=int, default=1, help="what those scenarios are made from")
    parser.add_argument("--correct", action="store_true", help="leave out the slips")
    options = parser.parse_args()
    if min(options.seeds, options.runs) < 1:
        parser.error("--seeds and --runs must be at least 1")

    everything = corpus()
    patterns = options.names or ["*"]
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in everything):
            parser.error(f"no client is called {pattern}")
    chosen = [subject for name, subject in everything.items() if any(fnmatchcase(name, each) for each in patterns)]

    problems = []
    if not options.correct and (slips := [subject for subject in chosen if subject.parent]):
        problems += measure_slips(slips, options.seeds)
    if correct := [subject for subject in chosen if not subject.parent]:
        problems += measure_correct(correct, options.runs, options.seed)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
