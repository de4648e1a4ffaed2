"""The time that `init --from` takes over a description as large as those of big public APIs, and a wide response."""

import json
import resource
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import mockpager

from .effort import Effort
from .machine import MEGABYTE
from .report import Figure, ratios, require, summary

LISTS: int = 70
MODELS: int = 560
KEYS: int = 20_000

_PROSE: str = "What this field means to the people who call the API, and when it is filled in."
_SCALARS: tuple[dict[str, Any], ...] = (
    {"type": "string", "maxLength": 5000},
    {"type": "string", "format": "date-time", "nullable": True},
    {"type": "string", "enum": ["draft", "open", "paid", "void"]},
    {"type": "integer", "minimum": 0},
    {"type": "boolean"},
)
# The position, the size, and what the reply has beside its list.
_STYLES: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("page", "per_page", {"total_pages": "integer"}),
    ("offset", "limit", {"total": "integer"}),
    ("cursor", "limit", {"next_cursor": "string"}),
    ("starting_after", "limit", {"has_more": "boolean"}),
)


def large_description(effort: Effort) -> Iterator[Figure]:
    """Drafting from 3 MB of OpenAPI with 70 paged operations, in JSON and in YAML"""
    description = _description()
    texts = {"JSON": json.dumps(description, indent=1), "YAML": "\n".join(_yaml(description))}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            file = Path(folder, f"openapi.{name.lower()}")
            file.write_text(text)
            seconds = [_draft(file, LISTS) for _ in range(effort.rounds)]
            work = (
                f"CPU time to draft {LISTS} lists and {MODELS} other GETs from {len(text) / MEGABYTE:.1f} MB of {name}"
            )
            yield Figure(work, summary(seconds, " s", 2))


def many_keys(effort: Effort) -> Iterator[Figure]:
    """Drafting from a response with 20,000 keys outside its list, and with a tenth of them"""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{count}.json") for count in (KEYS // 10, KEYS)]
        for file in files:
            page = {"data": [{"id": number, "name": f"Item {number}"} for number in range(1, 11)], "page": 1}
            file.write_text(json.dumps(page | {f"field{index}": index for index in range(int(file.stem))}))
        tenths, wholes = zip(*([_draft(file, 1) for file in files] for _ in range(effort.rounds)), strict=True)
    factors = ratios(wholes, tenths)
    measured = f"{summary(factors, '×', 1)}: {summary(wholes, ' s', 2)}; a tenth {summary(tenths, ' s', 2)}"
    work = f"CPU time to draft a response with {KEYS:,} keys outside its list"
    yield Figure(work, measured)


def _draft(file: Path, lists: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = mockpager("init", "--from", file)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    walked = result.stderr.count(" items in ")
    require(walked == lists, f"{walked} lists were drafted and walked to their end")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _description() -> dict[str, Any]:
    paths = {}
    for number in range(MODELS):
        paths[f"/things{number}/{{id}}"] = {"get": _operation(_reference(number)), "delete": _operation({})}
    for number in range(LISTS):
        position, size, others = _STYLES[number % len(_STYLES)]
        page = {"data": {"type": "array", "items": _reference(number)}}
        page |= {name: {"type": kind} for name, kind in others.items()}
        parameters = {position: "integer" if position in ("page", "offset") else "string", size: "integer"}
        paths[f"/things{number}"] = {"get": _operation({"type": "object", "properties": page}, **parameters)}
    schemas = {f"Thing{number}": _model(number) for number in range(MODELS)}
    info = {"title": "Things", "version": "1"}
    return {"openapi": "3.0.3", "info": info, "paths": paths, "components": {"schemas": schemas}}


def _operation(reply: dict[str, Any], **parameters: str) -> dict[str, Any]:
    return {
        "description": _PROSE,
        "parameters": [{"name": name, "in": "query", "schema": {"type": kind}} for name, kind in parameters.items()],
        "responses": {"200": {"description": "OK", "content": {"application/json": {"schema": reply}}}},
    }


def _model(number: int) -> dict[str, Any]:
    fields = {f"field{index}": _SCALARS[index % len(_SCALARS)] | {"description": _PROSE} for index in range(24)}
    # Every model leads to others and in the end back to itself, so expanding them all would never finish.
    related = {
        "owner": {"allOf": [_reference(number * 7 + 1)], "nullable": True},
        "source": {"oneOf": [_reference(number * 11 + 2), _reference(number * 13 + 3)]},
        "parts": {"type": "array", "items": _reference(number * 17 + 4)},
    }
    properties = {"id": {"type": "string", "example": "thg_4f9a1c07"}} | fields | related
    return {"type": "object", "required": ["id", *list(fields)[:12], "owner"], "properties": properties}


def _reference(number: int) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/Thing{number % MODELS}"}


def _yaml(value: Any, indent: str = "") -> Iterator[str]:
    """In block style, as descriptions are written. The benchmarks have no YAML library."""
    entries = [(f"{json.dumps(key)}:", value[key]) for key in value] if isinstance(value, dict) else None
    for head, member in entries or [("-", element) for element in value]:
        if member and isinstance(member, dict | list):
            yield indent + head
            yield from _yaml(member, indent + "  ")
        else:
            yield f"{indent}{head} {json.dumps(member)}"
