"""Every name that the product knows is on the page where a reader would look it up."""

import re

import pytest
from manual import code_spans

from harness import ROOT, mockpager

MODULES = [ROOT / "Sources/PagerCore", ROOT / "Sources/PagerJudge"]


def commands():
    return re.findall(r"(?m)^  ([a-z]+)  ", mockpager("--help").stdout)


def flags():
    return {flag for name in commands() for flag in re.findall(r"(?m)^  (--\S+)", mockpager(name, "--help").stdout)}


def listed(*topic):
    return [line.split()[0] for line in mockpager("list", *topic).stdout.splitlines()]


def in_source(pattern, *globs):
    files = [file for module in MODULES for glob in globs for file in module.glob(glob)]
    return [name for file in files for name in re.findall(pattern, file.read_text())]


def enum_values(enum, file):
    """The raw values of a Swift enum of strings."""
    (body,) = in_source(rf"(?s)enum {enum}: String.*?\{{(.*?)\n\n", file)
    cases = [case for line in re.findall(r"case (.+)", body) for case in line.split(", ")]
    return [case.split(" = ")[-1].strip('"') for case in cases]


def generators():
    (usages,) = in_source(r"(?s)let usages\b.*?= \[(.*?)\n  \]", "**/Generator+Reading.swift")
    return re.findall(r'"(\w+)": ', usages)


def keys(*globs):
    """The keys that these files allow in a config, a rule or a request."""
    lists = in_source(r"(?s)(?:allowKeys\(|let keys: \[String\] =\s*)(\[.*?\](?:\s*\+ \[.*?\])*)", *globs)
    return re.findall(r'"([^"]+)"', "".join(lists))


def control_routes():
    source = "".join(file.read_text() for file in (ROOT / "Sources").rglob("*.swift"))
    routes = re.findall(r'ControlRoute\("(\w+)", "([^"]+)"', source)
    return [method + " " + re.sub(r"\{(\w+)\}", lambda name: name[1].upper(), path) for method, path in routes]


VOCABULARIES = {
    "commands": (commands, "commands"),
    "flags": (flags, "commands check feeds sync"),
    "endpoints": (lambda: listed("endpoints"), "endpoints"),
    "error codes": (lambda: enum_values("Code", "**/APIError.swift"), "endpoints"),
    "config keys": (
        lambda: keys("Config/*Reader.swift", "Config/ChangeTemplate.swift", "Config/Endpoint.swift", "Config/Paging*"),
        "config paging replies refusals writes children",
    ),
    "generators": (generators, "generators"),
    "placeholders": (lambda: enum_values("Name", "**/Placeholder.swift"), "replies"),
    "rule keys": (lambda: keys("Rules/Rule.swift", "Rules/Conditions.swift", "Rules/*/*.swift"), "rules"),
    "actions": (lambda: in_source(r'let key: String = "(.+)"', "Rules/*/*.swift"), "rules"),
    "faults": (lambda: enum_values("Fault", "**/Fault.swift"), "rules"),
    "quirks": (lambda: in_source(r'let name: String = "(.+)"', "Rules/Quirks/*.swift"), "rules"),
    "control routes": (control_routes, "control-api"),
    "finding codes": (lambda: enum_values("Code", "**/Finding.swift"), "verdict check sync feeds"),
    "scenarios": (lambda: listed("scenarios"), "scenarios"),
    "scenario keys": (lambda: keys("Rules/Scenario.swift"), "scenarios"),
    "feed scripts": (lambda: listed("scenarios", "--feed"), "scenarios"),
    "sync scenarios": (lambda: listed("scenarios", "--sync"), "scenarios"),
    "sync keys": (lambda: keys("Collections/Tracking.swift"), "sync"),
    "run keys": (lambda: keys("Rules/RunPlan.swift"), "scenarios"),
}


@pytest.mark.parametrize(("find_names", "pages"), VOCABULARIES.values(), ids=VOCABULARIES)
def test_the_manual_has_every_name(find_names, pages):
    names = find_names()
    code = "\n".join(span for page in pages.split() for span in code_spans(ROOT / f"docs/{page}.md"))
    assert names
    assert [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w/-])", code)] == []
