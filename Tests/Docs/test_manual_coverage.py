"""Every name that the product knows is on the page where a reader would look it up."""

import json
import re
import tempfile
from pathlib import Path

import pytest
from manual import code_spans

from harness import ROOT, mockpager, serve

# Tests/Interop holds the schema to the keys that the binary reads.
SCHEMA = json.loads((ROOT / "data/config.schema.json").read_text())
DEFINITIONS = SCHEMA["$defs"]
RULE_PARTS = ["rule", "when", "insert", "delete", "move", "update", "touch", "fail", "rateLimit"]
NONSENSE = "zzzzzzzz"


def commands():
    return re.findall(r"(?m)^  ([a-z]+)  ", mockpager("--help").stdout)


def flags():
    return {flag for name in commands() for flag in re.findall(r"(?m)^  (--\S+)", mockpager(name, "--help").stdout)}


def listed(*topic):
    return [line.split()[0] for line in mockpager("list", *topic).stdout.splitlines()]


def keys(schema):
    """Every key that a part of the schema allows, at any depth, short of references."""
    if isinstance(schema, list):
        return [key for part in schema for key in keys(part)]
    return [*schema.get("properties", {}), *keys(list(schema.values()))] if isinstance(schema, dict) else []


def config_keys():
    return keys(SCHEMA | {"$defs": [part for name, part in DEFINITIONS.items() if name not in RULE_PARTS]})


def offered(document):
    """The names that the binary offers in place of the nonsense in a config or a scenario."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "mistake.json")
        file.write_text(json.dumps(document))
        names = mockpager("validate", file).stderr.split(", out of ")[1]
    return re.split(r", | and ", names.split(" (")[0].strip())


def generators():
    return offered({"collections": {"rows": {"count": 1, "item": {"id": f"{{{{{NONSENSE}}}}}"}}}})


def placeholders():
    """What a page, one of its elements, an item's own reply and an error may say."""
    body = {"text": f"{{{{{NONSENSE}}}}}"}
    endpoint = {
        "path": "/rows",
        "item_path": "/rows/{id}",
        "collection": "rows",
        "paging": "cursor",
        "body": "{{items}}",
    }
    errors = [{"errors": {kind: {"body": body}}} for kind in ["invalid", "rate_limit"]]
    replies = [{"body": body}, {"each": body}, {"item_body": body}, *errors]
    configs = [{"collections": {"rows": {"count": 1}}, "endpoints": {"rows": endpoint | reply}} for reply in replies]
    return [name for config in configs for name in offered(config)]


def openapi():
    with serve() as server:
        return server.json("/_mockpager/openapi.json")


def control_routes():
    return [
        method.upper() + " " + re.sub(r"\{(\w+)\}", lambda name: name[1].upper(), path.removeprefix("/_mockpager"))
        for path, methods in openapi()["paths"].items()
        for method in methods
        if path.startswith("/_mockpager") and method != "parameters"
    ]


def error_codes():
    return openapi()["components"]["schemas"]["Error"]["properties"]["error"]["properties"]["code"]["enum"]


VOCABULARIES = {
    "commands": (commands, "commands"),
    "flags": (flags, "commands check feeds sync"),
    "endpoints": (lambda: listed("endpoints"), "endpoints"),
    "error codes": (error_codes, "endpoints"),
    "config keys": (config_keys, "config paging replies refusals writes children data-files sync"),
    "generators": (generators, "generators"),
    "placeholders": (placeholders, "replies"),
    "rule keys": (lambda: keys([DEFINITIONS[part] for part in RULE_PARTS]), "rules"),
    "faults": (lambda: offered({"rules": [{"fault": NONSENSE}]}), "rules"),
    "quirks": (lambda: offered({"rules": [{"quirk": NONSENSE}]}), "rules"),
    "control routes": (control_routes, "control-api"),
    "finding codes": (lambda: openapi()["components"]["schemas"]["FindingCode"]["enum"], "verdict check sync feeds"),
    "scenarios": (lambda: listed("scenarios"), "scenarios"),
    "scenario keys": (lambda: offered({"description": "A scenario", "class": "legal", NONSENSE: 1}), "scenarios"),
    "feed scripts": (lambda: listed("scenarios", "--feed"), "scenarios"),
    "sync scenarios": (lambda: listed("scenarios", "--sync"), "scenarios"),
    "sync keys": (lambda: ["updated", "version", "deleted", "commit_lag", "touches_parent"], "sync"),
    "run keys": (lambda: offered({"description": "A scenario", "runs": [{NONSENSE: 1}]}), "scenarios"),
}


@pytest.mark.parametrize(("find_names", "pages"), VOCABULARIES.values(), ids=VOCABULARIES)
def test_the_manual_has_every_name(find_names, pages):
    names = find_names()
    code = "\n".join(span for page in pages.split() for span in code_spans(ROOT / f"docs/{page}.md"))
    assert names
    assert [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w/-])", code)] == []
