"""The quick part of what docs/sync.md says. `make connectors` runs it for tap-github."""

import pytest
from examples import COMMANDS, Example, programs
from manual import FRAMEWORKS, PAGES, blocks
from terminal import Terminal

OFFSETS = {
    "singer": [("tap_orders.py", '"cursor": next', '"offset": next')],
    "dlt": [("pipeline.py", '"cursor", "cursor_path": "next"', '"offset", "limit": 20, "total_path": None')],
    "airbyte": [
        ("manifest.yaml", "field_name: cursor", "field_name: offset"),
        ("manifest.yaml", 'CursorPagination, cursor_value: "{{ response.next }}"', "OffsetIncrement, page_size: 20"),
    ],
}


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_the_manual_shows_what_happens(framework, tmp_path):
    shown = [block for page in PAGES for block in blocks(page) if block.info == f"console {framework}"]
    assert shown
    with Terminal(tmp_path, programs(framework)) as terminal:
        for block in shown:
            terminal.follow(block)


@pytest.mark.parametrize("framework", COMMANDS)
def test_offsets_lose_a_row(framework, tmp_path):
    example = Example(framework, tmp_path)
    example.edit("orders.yaml", "paging: cursor", "paging: offset")
    for edit in OFFSETS[framework]:
        example.edit(*edit)
    report = example.sync("update-behind")
    assert "missing-row" in report.faults["update-behind"]
    assert "Offsets and page numbers pass over a row" in report.cause("update-behind")
