"""Writes the names of the built-in scenarios and presets into data/config.schema.json. `make format` runs it."""

import re
import textwrap
from pathlib import Path

_ROOT: Path = Path(__file__).resolve().parents[2]
SCHEMA: Path = _ROOT / "data/config.schema.json"
# A key of the schema, and the folders under data/ whose names it takes.
_FOLDERS: dict[str, list[str]] = {
    "preset": ["presets"],
    "scenario": ["scenarios"],
    "skippable": ["scenarios", "sync", "feeds"],
}


def updated_schema() -> str:
    manifest, schema = (_ROOT / "Sources/CAssets/manifest.h").read_text(), SCHEMA.read_text()
    for key, folders in _FOLDERS.items():
        names = dict.fromkeys(name for folder in folders for name in re.findall(rf"/{folder}/(.+)\.yaml", manifest))
        listed = textwrap.fill(", ".join(f'"{name}"' for name in names), 112, break_on_hyphens=False)
        block = f"[\n{textwrap.indent(listed, ' ' * 8)}\n      ]"
        schema = re.sub(rf'("{key}": {{[^{{}}]*"enum": )\[[^\]]*\]', rf"\1{block}", schema)
    return schema


if __name__ == "__main__":
    SCHEMA.write_text(updated_schema())
