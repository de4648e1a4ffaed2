"""The table of examples in docs/accuracy.md, and the options that a tap or source brings."""

import pytest
from examples import COMMANDS, Example

LOOK_BACK = {
    "singer": [
        ("tap_orders.py", "from typing", "from datetime import timedelta\nfrom typing"),
        ("tap_orders.py", "timestamp(context)", "timestamp(context) - timedelta(minutes=1)"),
    ],
    "dlt": [("pipeline.py", '"cursor_path": "updated_at"', '"cursor_path": "updated_at", "lag": 60')],
    "airbyte": [("manifest.yaml", "cursor_field:", "lookback_window: PT1M\n      cursor_field:")],
}
NEWEST_WINS = ("pipeline.py", '"primary_key"', '"columns": {"version": {"dedup_sort": "desc"}}, "primary_key"')
FAULTS = {
    "singer": ["late-commit"],
    "dlt": ["update-behind", "behind-then-ahead", "same-second", "late-commit"],
    "airbyte": ["late-commit"],
}


@pytest.mark.parametrize("framework", COMMANDS)
def test_the_example_as_it_is(framework, tmp_path):
    assert Example(framework, tmp_path).sync().faults == dict.fromkeys(FAULTS[framework], "stale-row")


@pytest.mark.parametrize("framework", COMMANDS)
def test_with_a_look_back_it_passes_everything(framework, tmp_path):
    example = Example(framework, tmp_path)
    for edit in LOOK_BACK[framework]:
        example.edit(*edit)
    assert example.sync().faults == {}


def test_dlt_dedup_sort_cures_only_the_merge(tmp_path):
    example = Example("dlt", tmp_path)
    example.edit(*NEWEST_WINS)
    assert example.sync("update-behind", "behind-then-ahead", "same-second").faults == {"same-second": "stale-row"}


def windowed(scratch, granularity, bound_format, midnight):
    """Rows fall in the last second of a day, and windows start at midnight."""
    example = Example("airbyte", scratch)
    example.edit("orders.yaml", "time 2025-03-01T00:00:00Z 1h", "time_as 2025-03-01T23:59:59.500Z 1d")
    example.edit("manifest.yaml", "{{ config.start_date }}", f"2025-03-01T{midnight}")
    settings = [
        f'datetime_format: "{bound_format}"',
        'cursor_datetime_formats: ["%Y-%m-%dT%H:%M:%S.%fZ"]',
        "step: P30D",
        f"cursor_granularity: {granularity}",
        "end_time_option: {type: RequestOption, inject_into: request_parameter, field_name: updated_until}",
    ]
    example.edit("manifest.yaml", 'datetime_format: "%Y-%m-%dT%H:%M:%SZ"', "\n      ".join(settings))
    return example


def test_airbyte_windows_of_whole_seconds_have_gaps(tmp_path):
    report = windowed(tmp_path, "PT1S", "%Y-%m-%dT%H:%M:%SZ", "00:00:00Z").sync("baseline")
    assert report.faults == {"baseline": "missing-row"}
    assert "falls between two windows" in report.cause("baseline")


def test_airbyte_windows_of_milliseconds_have_none(tmp_path):
    example = windowed(tmp_path, "PT0.001S", "%Y-%m-%dT%H:%M:%S.%_msZ", "00:00:00.000Z")
    assert example.sync("update-behind", "kill-resume").faults == {}


@pytest.mark.parametrize("framework", COMMANDS)
def test_a_scenario_file_with_runs(framework, tmp_path):
    report = Example(framework, tmp_path).sync("crash-twice.yaml")
    assert "crash-twice" in report.scenarios
    assert report.faults == {}


@pytest.mark.parametrize(("framework", "faults"), [("singer", {"empty-page": "stopped-early"}), ("airbyte", {})])
def test_the_ordinary_scenarios(framework, faults, tmp_path):
    report = Example(framework, tmp_path).check(
        "--scenario=overlap", "--scenario=move-to-tail", "--scenario=empty-page"
    )
    assert report.faults == faults


def test_stream_picks_one_of_a_singer_taps_streams(tmp_path):
    example = Example("singer", tmp_path)
    example.edit("tap_orders.py", "[Orders(self)]", '[Orders(self, name="sales"), Orders(self, name="returns")]')
    with pytest.raises(AssertionError, match="--stream: returns and sales"):
        example.sync("baseline")
    assert example.check("--sync", "--scenario=changes-between", "--stream=sales").faults == {}


def test_a_singer_tap_can_read_past_an_empty_page(tmp_path):
    example = Example("singer", tmp_path)
    paginator = """
    def get_new_paginator(self):
        paginator = super().get_new_paginator()
        paginator.continue_if_empty = lambda response: True
        return paginator

    @property"""
    example.edit("tap_orders.py", "\n    @property", paginator)
    assert example.check("--scenario=empty-page").faults == {}
