"""Clients that read several lists, refresh or keep whole rows, and the cause that each failure is given."""

import json
import sys
from pathlib import Path

import pytest
from support import violations

from harness import mockpager, serve

CLIENTS = [sys.executable, "-S", str(Path(__file__).with_name("shop_clients.py"))]
PAGED = {"paging": "page", "size": 4, "body": {"data": "{{items}}", "more": "{{has_more}}"}}
FEED = {"paging": "cursor", "required": "shop", "body": {"data": "{{items}}", "next": "{{next:string}}"}}
SHOP = {
    "collections": {
        "orders": {"count": 6, "item": {"id": "{{n}}", "kind": "{{pick book toy}}", "name": "Order {{n}}"}},
        "tags": {"count": 30},
    },
    "endpoints": {
        "orders": PAGED | {"path": "/orders", "filters": {"kind": "kind"}, "sort": {"fields": ["name"]}},
        "feed": PAGED | FEED | {"path": "/feed", "collection": "orders"},
        "tags": PAGED | {"path": "/tags"},
    },
}
SCENARIOS = [line.split()[0] for line in mockpager("list", "scenarios").stdout.splitlines()]


@pytest.fixture(autouse=True)
def shop(clean_surroundings, write):
    write("shop.json", json.dumps(SHOP))


@pytest.fixture
def server(shop):
    with serve("--config", "shop.json") as running:
        yield running


def check(client, options, endpoint="orders"):
    return mockpager("check", "--config", "shop.json", "--endpoint", endpoint, *options.split(), "--", *CLIENTS, client)


def outcomes(client, options, endpoint="orders"):
    report = json.loads(check(client, f"--format json {options}", endpoint).stdout)
    return {scenario["name"]: scenario for scenario in report["scenarios"]}


def baseline(client, options=""):
    return outcomes(client, f"--scenario baseline {options}")["baseline"]


def full_run(write, only, options="", **keys):
    """A run that names no scenario, kept short by a skip list of all that the test is not about."""
    skip = [name for name in SCENARIOS[1:] if name not in only]
    orders = SHOP["endpoints"]["orders"] | {"skip": skip} | keys
    write("shop.json", json.dumps(SHOP | {"endpoints": {"orders": orders}}))
    return outcomes("sound", options)


def verdict(server, **submission):
    return server.json("/_mockpager/verdict", submission)


def test_lists_are_judged_together_unless_only_the_latest_is_asked_for():
    assert baseline("by_kind")["result"] == "pass"
    message = violations(baseline("by_kind", "--lists latest"))["unknown-item"]
    assert 'came from request 1, "kind=book"' in message
    assert "passes with --lists all" in message


@pytest.mark.parametrize(
    ("client", "options", "codes"),
    [
        ("books", "", []),
        ("books", "--param kind=book", []),
        ("books", "--param kind=", ["stopped-early"]),
        ("sound", "--param kind=", []),
        ("sound", "--param kind=book", ["unknown-item"]),
        ("books", "--param kind=book --param kind=toy", ["stopped-early"]),
        ("by_kind", "--param kind=book --param kind=toy", []),
    ],
)
def test_param_names_the_lists_that_are_owed(client, options, codes):
    outcome = baseline(client, options)
    assert (outcome["result"], list(violations(outcome))) == ("fail" if codes else "pass", codes)


@pytest.mark.parametrize(("value", "words"), [("kind", "NAME=VALUE"), ("knid=toy", 'did you mean "kind"')])
def test_a_mistaken_param_is_wrong_usage(value, words):
    result = check("sound", f"--param {value}")
    assert result.returncode == 2
    assert words in result.stderr


def test_the_report_explains_a_cause_once_unless_it_is_verbose():
    names = ["one-over", "insert-few", "insert-page", "move-to-head", "overlap", "size-cap"]
    options = " ".join(f"--scenario {name}" for name in names)
    folded, verbose = (check("naive", options + more).stdout for more in ("", " --verbose"))

    def rows(report):
        return [line.split()[:2] for line in report.partition("\n\n")[0].splitlines()]

    failures = [["fail", name] for name in names[1:4]]
    assert rows(folded) == [*failures, ["pass", "2"], ["inconclusive", "2"]]
    assert folded.count("duplicate-item: ") == 1
    assert "The same cause fails insert-page and move-to-head." in folded
    assert [name for _, name in rows(verbose)] == ["baseline", *names]
    assert verbose.count("duplicate-item: ") == 3
    assert "needs a size parameter" in verbose
    assert folded.splitlines()[-1] == verbose.splitlines()[-1] == "2 passed, 3 failed, 2 inconclusive"


def test_reading_another_list_first_does_not_use_up_the_rules():
    found = outcomes("tags_first", "--scenario insert-few --scenario insert-page")
    assert [list(violations(each)) for each in found.values()] == [[], ["duplicate-item"], ["duplicate-item"]]
    assert "GET /tags?page=1&  rows 1-4 of 30" in found["insert-few"]["timeline"][0]


@pytest.mark.parametrize("client", ["naive_books", "naive_by_name"])
def test_an_insert_reaches_a_client_that_filters_or_sorts(client):
    outcome = outcomes(client, "--scenario insert-few")["insert-few"]
    assert (outcome["result"], list(violations(outcome))) == ("fail", ["duplicate-item"]), outcome


def test_also_adds_a_scenario_to_a_full_run(write):
    found = full_run(write, ["zero-id", "big-ids"], also="zero-id")
    assert (found["zero-id"]["result"], found["big-ids"]["result"]) == ("pass", "skipped")
    assert "also" in found["big-ids"]["reason"]


def test_skipping_a_scenario_skips_those_built_on_it(write):
    heirs = {
        "insert-burst": "builds on insert-page, which is left out by --skip",
        "retry-after-503": "builds on rate-limit, which is in the endpoint's skip list",
        "repeat-updated": "builds on move-to-head, which is in the endpoint's skip list",
    }
    found = full_run(write, [*heirs, "insert-page", "move-to-tail"], "--skip insert-page")
    assert {name: found[name]["reason"] for name in heirs} == heirs
    assert [name for name in found if found[name]["result"] != "skipped"] == ["baseline"]


def test_a_named_scenario_that_showed_nothing_is_inconclusive():
    outcome = outcomes("sound", "--items 5 --scenario server-error")["server-error"]
    assert outcome["result"] == "inconclusive"
    assert "never acted" in outcome["reason"]


def test_a_filter_that_matches_nothing_is_inconclusive():
    outcome = baseline("no_such_kind")
    assert (outcome["result"], [each["code"] for each in outcome["findings"]]) == ("inconclusive", ["nothing-to-fetch"])


@pytest.mark.parametrize(
    ("client", "endpoint", "scenario", "code", "words"),
    [
        ("loses_the_shop", "feed", "baseline", "client-error", ["Request 2", "shop is required", "every page"]),
        ("sends_an_empty_cursor", "feed", "baseline", "loop", ['Request 6 sent back an empty "cursor"', "was the end"]),
        ("does_not_encode", "feed", "awkward-cursor", "client-error", ["Request 2", "cursor", "percent-encoded"]),
        ("from_page_zero", "orders", "baseline", "client-error", ["page=0", "--page-base 0"]),
        ("swallows_errors", "orders", "server-error", "stopped-early", ["Request 3", "a 503"]),
        ("stops_when_short", "orders", "short-page", "stopped-early", ["2 of 4 items", "said that more follow"]),
        ("stops_when_short", "orders", "empty-page", "stopped-early", ["was empty", "said that more follow"]),
        ("capped", "orders", "long-list", "stopped-early", ["50 pages and 200 items", "a cap"]),
        ("stays_on_page_one", "orders", "baseline", "loop", ["never left page 1"]),
        ("starts_over", "orders", "outage", "loop", ["starts over", "a 500"]),
        ("hammers", "orders", "outage", "retry-storm", ["20 attempts within a second", "a 500 for page 3"]),
        ("through_doubles", "orders", "big-ids", "dropped-item", ["9007199254740993 became 9007199254740992"]),
        ("follows_any_cursor", "feed", "stuck-cursor", "loop", ["stop with an error"]),
        ("quiet_when_stuck", "feed", "stuck-cursor", "stopped-early", ["named itself", "stop with an error"]),
        ("sorts_as_text", "orders", "baseline", "wrong-order", ["--ignore wrong-order"]),
    ],
)
def test_the_first_finding_is_the_cause(client, endpoint, scenario, code, words):
    outcome = outcomes(client, f"--scenario {scenario}", endpoint)[scenario]
    cause = outcome["findings"][0]
    assert (outcome["result"], cause["code"]) == ("fail", code), cause
    assert [each for each in words if each not in cause["message"]] == [], cause["message"]


@pytest.mark.parametrize(
    ("client", "endpoint", "options"),
    [
        ("from_page_zero", "orders", "--scenario baseline --page-base 0"),
        ("sorts_as_text", "orders", "--scenario baseline --ignore wrong-order"),
        ("capped", "orders", "--scenario long-list --scope visited"),
        ("feed", "feed", "--scenario stuck-cursor --scenario awkward-cursor"),
    ],
)
def test_following_the_advice_ends_the_failure(client, endpoint, options):
    result = check(client, options, endpoint)
    assert result.returncode == 0, result.stdout


def test_a_storm_of_retries_ends_the_run_unless_it_is_ignored():
    assert list(violations(outcomes("hammers", "--scenario outage")["outage"])) == ["retry-storm"]
    found = violations(outcomes("hammers", "--scenario outage --ignore retry-storm")["outage"])
    assert list(found) == ["loop"]
    assert "keeps retrying page 3" in found["loop"]


def test_the_timeline_says_why_a_request_was_refused():
    timeline = outcomes("loses_the_shop", "--scenario baseline", "feed")["baseline"]["timeline"]
    assert " 400 GET /feed?" in timeline[-1]
    assert timeline[-1].endswith("the parameter shop is required")


def test_after_a_refresh_only_what_came_since_may_be_held(server):
    server.fetch("/orders?page=1")
    server.fetch("/orders?page=2")
    server.json("/_mockpager/refresh", method="POST")
    server.fetch("/orders?page=1")
    assert verdict(server, ids=[1, 2, 3, 4], scope="visited") == {"result": "pass", "findings": []}
    kept = violations(verdict(server, ids=[1, 2, 3, 4, 5, 6], scope="visited"))
    assert kept["unknown-item"].startswith("5 and 6 were sent only before the refresh.")
    assert list(violations(verdict(server, ids=[2, 3, 4], scope="visited"))) == ["dropped-item"]
    assert len(server.json("/_mockpager/requests")["requests"]) == 3


def test_an_old_copy_of_a_row_is_a_note_unless_strict(server):
    old = server.json("/orders?page=1")["data"] + server.json("/orders?page=2")["data"]
    server.json("/_mockpager/collections/orders/changes", {"update": {"id": 2, "set": {"name": "Renamed"}}})
    assert verdict(server, items=old, strict=True) == {"result": "pass", "findings": []}

    new = server.json("/orders?page=1")["data"] + old[4:]
    usual = verdict(server, items=old)
    assert (usual["result"], [(f["code"], f["ids"]) for f in usual["findings"]]) == ("pass", [("stale-copy", [2])])
    assert '"Renamed"' in violations(verdict(server, items=old, strict=True))["stale-copy"]
    assert verdict(server, items=[item | {"kind": 0} for item in new], strict=True)["result"] == "pass"


def test_a_collection_gives_its_items_when_asked(server):
    page = server.json("/orders")["data"]
    path = "/_mockpager/collections/orders?offset=1&limit=2"
    assert server.json(path) == server.json(f"{path}&items=false") == {"total": 6, "ids": [2, 3]}
    assert server.json(f"{path}&items=true") == {"total": 6, "ids": [2, 3], "items": page[1:3]}
