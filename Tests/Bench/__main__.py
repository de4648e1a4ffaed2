"""Runs the benchmarks, and prints their figures as Markdown. Progress goes to stderr."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator

from . import (
    battery,
    delay,
    drafting,
    exploring,
    feed,
    growth,
    instructions,
    isolation,
    limits,
    loading,
    machine,
    memory,
    startup,
    sync,
    throughput,
    verdict,
)
from .effort import FULL, QUICK, Effort
from .report import Figure, InvalidRun, progress, table

BENCHMARKS: dict[str, Callable[[Effort], Iterator[Figure]]] = {
    "page": throughput.one_page,
    "random": throughput.random_pages,
    "edits": throughput.edited_pages,
    "instructions": instructions.per_request,
    "start": startup.first_reply,
    "idle": memory.idle,
    "last-page": memory.last_page,
    "sustained": memory.sustained_load,
    "sandboxes": memory.sandboxes,
    "delay": delay.lateness,
    "file": loading.json_lines,
    "draft": drafting.large_description,
    "draft-keys": drafting.many_keys,
    "check": battery.whole_battery,
    "explore": exploring.generated_scenarios,
    "explore-swift": exploring.in_process,
    "sync": sync.whole_battery,
    "feed": feed.whole_battery,
    "verdict": verdict.tenfold,
    "sync-verdict": sync.verdict,
    "isolation": isolation.bystander_waits,
    "growth": growth.tenfold,
    "writes": growth.client_writes,
    "limits": limits.filled,
}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m Bench",
        description="Measure mockpager. It exits 1 if something could not be measured.",
        epilog="names:\n" + "\n".join(f"  {name:14} {run.__doc__}" for name, run in BENCHMARKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="the benchmarks to run (default: all)")
    parser.add_argument("--quick", action="store_true", help="few and short rounds, too rough to quote")
    arguments = parser.parse_intermixed_args()
    for name in arguments.names:
        if name not in BENCHMARKS:
            parser.error(f"unknown benchmark {name!r}; choose from {', '.join(BENCHMARKS)}")
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        parser.error("the benchmarks need Linux, with one core for the server and another for its client")
    return arguments


def main() -> int:
    arguments = read_arguments()
    began, load = time.monotonic(), os.getloadavg()[0]
    figures: list[Figure] = []
    for name in arguments.names or BENCHMARKS:
        progress(name)
        try:
            for figure in BENCHMARKS[name](QUICK if arguments.quick else FULL):
                progress(f"  {figure.work}: {figure.measured}")
                figures.append(figure)
        except InvalidRun as reason:
            figures.append(Figure(f"`{name}`", str(reason), is_valid=False))

    print(table(figures))
    print("\nA figure is the median of its rounds, with their range. A ratio is taken within each round.")
    if arguments.quick:
        print("These rounds were shortened by `--quick`, and WireMock was not fully warm: do not quote them.")
    print(f"\n- Hardware: {machine.hardware()}\n- Versions: {machine.versions()}")
    print(f"- The run took {time.monotonic() - began:.0f} s, and the load average before it was {load:.1f}")
    return int(any(not figure.is_valid for figure in figures))


sys.exit(main())
