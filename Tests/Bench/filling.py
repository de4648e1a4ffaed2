"""Filling one of the server's stores, and comparing what the process grew by with the limit in docs/limits.md."""

from collections.abc import Iterable

from harness import Server

from .machine import MEBIBYTE, MEGABYTE, peak_megabytes, resident_megabytes
from .report import TooSlow, require

JOURNAL_MIB: int = 32
UPDATES_MIB: int = 64
SANDBOXES_MIB: int = 1024
REPLIES_MIB: int = 1024

# A limit that does not hold should cost a row, and not the machine.
_CEILING_MIB: int = 2048


def fill(server: Server, limit_mib: int, unit: str, steps: Iterable[bool]) -> str:
    """Each step is taken as it is drawn, and says whether the server accepted it. The first refusal ends them."""
    pid, count = server.process.pid, 0
    before = resident_megabytes(pid)

    def growth() -> float:
        return (peak_megabytes(pid) - before) * MEGABYTE / MEBIBYTE

    def ending(how: str) -> str:
        grown = growth()
        return f"{grown:,.0f} MiB, {grown / limit_mib:.2f}× the limit: {how} {count:,} {unit}"

    try:
        for is_accepted in steps:
            if not is_accepted:
                require(count > 0, "the first step was refused")
                return ending("refused after")
            count += 1
            if growth() > _CEILING_MIB:
                return ending("stopped, still growing, after")
    except TooSlow as reason:
        return ending(f"{reason} and")
    return ending("took all")
