"""Reads the README and the pages under docs/: their code blocks, links and headings."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT

PAGES: list[Path] = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A block marked `console NAME` runs in the venv of Tests/requirements/NAME.txt.
FRAMEWORKS: list[str] = ["tap-github", "dlt", "airbyte"]

_FENCE: re.Pattern[str] = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
_FILE_COMMENT: re.Pattern[str] = re.compile(r"(?:#|//) ([\w./-]+\.[a-z]+)\n")


@dataclass(frozen=True)
class Block:
    """A fenced code block. `place` is the page and line, for failure messages."""

    info: str
    text: str
    place: str

    @property
    def file_name(self) -> str | None:
        """The name in a first line such as `# orders.yaml`."""
        match = _FILE_COMMENT.match(self.text)
        return match[1] if match else None

    @property
    def content(self) -> str:
        """The text below the line that names the file."""
        return self.text.partition("\n")[2] if self.file_name else self.text


def name_of(page: Path) -> str:
    return str(page.relative_to(ROOT))


def blocks(page: Path) -> list[Block]:
    source = page.read_text()
    found = []
    for fence in _FENCE.finditer(source):
        indent, info, text = fence.groups()
        line = source.count("\n", 0, fence.start()) + 1
        found.append(Block(info.strip(), re.sub(f"(?m)^{indent}", "", text), f"{name_of(page)}:{line}"))
    return found


def prose(page: Path) -> str:
    return _FENCE.sub("", page.read_text())


def code_spans(page: Path) -> list[str]:
    return re.findall(r"`([^`]+)`", prose(page))


def relative_links(page: Path) -> list[str]:
    text = re.sub(r"`[^`]+`", "", prose(page))
    pairs = re.findall(r'\]\(([^)\s]+)\)|\b(?:src|srcset|href)="([^"]+)"', text)
    return [link for markdown, html in pairs if not re.match(r"[a-z]+:", link := markdown or html)]


def anchors(page: Path) -> set[str]:
    """The fragments that GitHub gives to the headings."""
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
