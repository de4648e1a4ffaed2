import json
from dataclasses import FrozenInstanceError
from pathlib import Path
from urllib.error import HTTPError

import pytest
from clients import get
from mockpager import Error, Server, SyncRun


@pytest.fixture(scope="module")
def server():
    with Server("--config", Path(__file__).with_name("orders.yaml")) as server:
        yield server


@pytest.fixture
def orders(server):
    with server.sandbox() as sandbox:
        yield sandbox


def pages(url):
    while url:
        body = get(url)
        yield body["data"]
        url = body["next"]


def sync_orders(run, saves_early=False):
    """The list is newest first, so a bookmark that is saved before the end is past rows that are unread."""
    file = run.state_dir / "state.json"
    state = json.loads(file.read_text()) if file.exists() else {"since": run.start, "rows": {}}
    for page in pages(f"{run.url}/orders?since={state['since']}"):
        state["rows"] |= {str(row["id"]): row for row in page}
        state["since"] = max(row["updated_at"] for row in state["rows"].values())
        if saves_early:
            file.write_text(json.dumps(state))
    file.write_text(json.dumps(state))
    return state["rows"].values()


def test_each_scenario_has_a_folder_for_its_runs_and_none_stays(orders, tmp_path):
    (tmp_path / "precious").write_text("")
    runs = []

    def connector(run):
        runs.append((run, sorted(path.name for path in run.state_dir.iterdir())))
        (run.state_dir / f"link-{run.number}").symlink_to(tmp_path)
        return sync_orders(run)

    report = orders.check(sync=connector, scenarios="changes-between")
    assert [(s.name, s.result) for s in report.scenarios] == [("baseline", "pass"), ("changes-between", "pass")]
    assert [(run.scenario, run.number, files) for run, files in runs] == [
        ("baseline", 1, []),
        ("baseline", 2, ["link-1", "state.json"]),
        ("changes-between", 1, []),
        ("changes-between", 2, ["link-1", "state.json"]),
        ("changes-between", 3, ["link-1", "link-2", "state.json"]),
    ]
    first = runs[0][0]
    assert isinstance(first, SyncRun) and first.start == "2025-02-28T23:59:59Z"
    assert first.first_page_url.startswith(f"{first.url}/orders")
    with pytest.raises(FrozenInstanceError):
        first.number = 2
    assert not first.state_dir.parent.exists()
    assert (tmp_path / "precious").exists()


def test_a_killed_run_is_refused_and_ends_before_the_next_begins(orders):
    story = []

    def connector(run):
        story.append(f"{run.scenario} {run.number}")
        try:
            return sync_orders(run)
        except HTTPError as error:
            story.append(error.code)
            raise

    report = orders.check(sync=connector, scenarios="kill-resume")
    assert [scenario.result for scenario in report.scenarios] == ["pass", "pass"]
    assert story == ["baseline 1", "baseline 2", "kill-resume 1", 403, "kill-resume 2", "kill-resume 3"]


def test_a_bookmark_saved_too_early_is_found_by_the_kill(orders):
    report = orders.check(sync=lambda run: sync_orders(run, saves_early=True), scenarios="kill-resume")
    assert repr(report) == "<Report fail: missing-row in kill-resume>"
    assert "never asked for" in report.scenarios[1].findings[0].message
    assert 'replay: check(..., scenarios=["kill-resume"])' in str(report)


def test_generators_and_coroutines(orders):
    def generator(run):
        yield from sync_orders(run)

    async def coroutine(run):
        return sync_orders(run)

    for connector in (generator, coroutine):
        assert orders.check(sync=connector, scenarios="baseline").passed


def test_a_run_that_raises_is_a_failure_and_leaves_no_folder(orders):
    folders = []

    def connector(run):
        folders.append(run.state_dir)
        sync_orders(run)
        raise KeyError("bookmark")

    (baseline,) = orders.check(sync=connector).scenarios
    assert (baseline.result, baseline.findings[0].code) == ("fail", "client-error")
    assert "KeyError: 'bookmark'" in baseline.error
    assert [folder.exists() for folder in folders] == [False]


def test_wrong_uses(orders, mockpager):
    for arguments in ({"client": sync_orders, "sync": True}, {"client": sync_orders, "sync": sync_orders}):
        with pytest.raises(TypeError, match="sync=function"):
            orders.check(**arguments)
    with pytest.raises(TypeError, match="takes a function"):
        orders.check()
    with pytest.raises(Error, match="add updated"):
        mockpager.check(sync=sync_orders, endpoint="users")


def test_the_verdict_compares_a_destination_with_the_list_as_it_is_now(orders):
    rows = [row for page in pages(f"{orders.url}/orders") for row in page]
    assert orders.verdict(items=rows, sync=True).passed
    orders.change("orders", {"touch": {"ids": [3]}})
    verdict = orders.verdict(items=rows[1:], sync=True)
    assert [(finding.code, finding.ids) for finding in verdict.findings] == [("missing-row", [9]), ("stale-row", [3])]
