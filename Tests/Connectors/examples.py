"""Checks a copy of docs/examples/sync, which a test may edit first."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import ROOT, mockpager

_SETTINGS: list[str] = ["--connector-config", "settings.json", "--"]
_MANIFEST: str = 'source-declarative-manifest "$@" --manifest-path manifest.yaml'
COMMANDS: dict[str, list[str]] = {
    "singer": ["--protocol", "singer", *_SETTINGS, "python3", "tap_orders.py"],
    "dlt": ["--", "python3", "pipeline.py"],
    "airbyte": ["--protocol", "airbyte", *_SETTINGS, "sh", "-c", _MANIFEST, "sh"],
}


def programs(framework: str) -> Path:
    folder = ROOT / f".build/{framework}-venv/bin"
    assert folder.exists(), "run make connectors-all"
    return folder


@dataclass(frozen=True)
class Report:
    scenarios: dict[str, dict[str, Any]]

    @property
    def faults(self) -> dict[str, str]:
        """The scenarios that did not pass, each with the codes of its violations, or else its result."""
        return {
            name: " ".join(found["code"] for found in scenario["findings"] if found["severity"] == "violation")
            or scenario["result"]
            for name, scenario in self.scenarios.items()
            # A connector that reads no windows has no edges.
            if scenario["result"] != "pass" and (name, scenario["result"]) != ("window-edge", "skipped")
        }

    def cause(self, scenario: str) -> str:
        return self.scenarios[scenario]["findings"][0]["message"]


def check(framework: str, folder: Path, *arguments: str) -> Report:
    environment = os.environ | {"PATH": f"{programs(framework)}{os.pathsep}{os.environ['PATH']}"}
    result = mockpager("check", "--format", "json", *arguments, cwd=folder, env=environment, timeout=1200)
    assert result.returncode in (0, 1), result.stderr
    return Report({scenario["name"]: scenario for scenario in json.loads(result.stdout)["scenarios"]})


class Example:
    def __init__(self, framework: str, scratch: Path) -> None:
        self._framework: str = framework
        self.folder: Path = shutil.copytree(ROOT / "docs/examples/sync", scratch / "sync")

    def edit(self, name: str, old: str, new: str) -> None:
        text = (self.folder / name).read_text()
        assert text.count(old) == 1, f"{name} should have {old} once"
        (self.folder / name).write_text(text.replace(old, new))

    def check(self, *options: str) -> Report:
        return check(self._framework, self.folder, "--config", "orders.yaml", *options, *COMMANDS[self._framework])

    def sync(self, *scenarios: str) -> Report:
        """With no scenario, it runs them all."""
        return self.check("--sync", *(f"--scenario={name}" for name in scenarios))
