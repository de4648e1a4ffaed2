"""The correct clients, written by a model. Each takes its endpoint's URL and returns what it holds.

Only a function's own text goes into its program, so it can use `get`, `time` and the names in `wire`, and nothing else.
"""

from Accuracy.clients import (
    apps,
    concurrent,
    cursors,
    excuses,
    failures,
    ids,
    numbered,
    offsets,
    positions,
    refusals,
    replies,
    searches,
    seeking,
    vendors,
    windows,
    writes,
)

__all__ = [
    "apps",
    "concurrent",
    "cursors",
    "excuses",
    "failures",
    "ids",
    "numbered",
    "offsets",
    "positions",
    "refusals",
    "replies",
    "searches",
    "seeking",
    "vendors",
    "windows",
    "writes",
]
