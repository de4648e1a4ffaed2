import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.error import HTTPError

import pytest
from clients import fetch_ids, fetch_naively, fetch_rows, get, post
from mockpager import Error, Server


def codes(verdict):
    return [finding.code for finding in verdict.findings]


def test_a_client_that_returns_nothing_is_an_error_and_not_a_pass(mockpager):
    fetch_naively(mockpager.url)
    with pytest.raises(TypeError, match="not NoneType"):
        mockpager.verdict(None)
    with pytest.raises(TypeError, match="not NoneType"):
        mockpager.verdict(items=None)
    assert str(mockpager.verdict()).startswith("pass (on the requests alone")


def test_a_verdict_says_what_is_wrong(mockpager):
    mockpager.configure(items=4, page_size=2)
    mockpager.add_rules({"when": {"page": 1}, "insert": 1})
    ids = fetch_naively(mockpager.url)
    verdict = mockpager.verdict(ids)
    assert not verdict.passed and not verdict
    assert (verdict.findings[0].ids, verdict.findings[0].requests) == ([2], [1, 2])
    assert repr(verdict).startswith("<Verdict fail: duplicate-item")
    assert str(verdict).startswith("fail\n  duplicate-item: 2 appears twice.")
    assert mockpager.verdict(iter(ids), ignore="duplicate-item").passed


def test_holding_nothing_differs_from_not_saying(mockpager):
    assert mockpager.verdict().result == "inconclusive"
    fetch_ids(mockpager.url)
    assert mockpager.verdict().passed
    assert "dropped-item" in codes(mockpager.verdict([]))


def test_items_may_be_dataclasses(mockpager):
    @dataclass
    class User:
        id: int

    assert mockpager.verdict(items=[User(row["id"]) for row in fetch_rows(mockpager.url)]).passed


def test_changes_refresh_and_reset(mockpager):
    mockpager.configure(items=3)
    stale = fetch_ids(mockpager.url)
    mockpager.change("users", {"delete": 1}, {"move": {"id": 3, "to": "head"}})
    assert mockpager.ids("users") == [3, 2]
    mockpager.expect_refresh()
    assert mockpager.verdict(fetch_ids(mockpager.url)).passed
    assert "unknown-item" in codes(mockpager.verdict(stale))
    assert [request["ids"] for request in mockpager.requests()] == [[1, 2, 3], [3, 2]]
    mockpager.reset()
    assert (mockpager.ids("users", limit=2), mockpager.requests()) == ([1, 2], [])


def test_params_pick_a_list(mockpager):
    mockpager.configure(items=3)
    mockpager.change("photos", {"delete": 1}, params={"query": "red & blue"})
    assert [len(mockpager.ids("photos", params={"query": query})) for query in ("red & blue", "red")] == [2, 3]


def test_holds(mockpager):
    mockpager.configure(rules=[{"hold": "late"}])
    with pytest.raises(Error, match="no reply was held under 'late' within 0.01 s"):
        mockpager.wait_until_held("late", timeout=0.01)
    with ThreadPoolExecutor() as pool:
        page = pool.submit(get, f"{mockpager.url}/api/users")
        assert mockpager.wait_until_held("late") == 1
        assert mockpager.release("late") == 1
        assert page.result()["data"]


def test_writes_stay_in_their_sandbox_and_show_in_its_journal(tmp_path):
    (tmp_path / "notes.json").write_text('[{"id": 1, "text": "old"}]')
    server = Server("--data", "notes.json", "--writable", cwd=tmp_path)
    with server, server.sandbox() as writer, server.sandbox() as other:
        get(f"{writer.url}/notes")
        created = post(f"{writer.url}/notes", {"text": "new", "password": "made-up"})
        assert (writer.ids("notes"), other.ids("notes")) == ([created["id"], 1], [1])
        read, write = writer.requests()
        assert (read["body"], json.loads(write["body"])) == (None, {"text": "new", "password": "***"})
        assert writer.verdict([created["id"], 1]).passed


def test_a_child_list_and_a_position_in_a_body(tmp_path):
    (tmp_path / "api.yaml").write_text("""
        collections: {orders: {count: 2}, lines: {parent: orders, count: 2}}
        endpoints: {lines: {path: /lines, methods: POST, parent: order, paging: offset}}
    """)
    with Server("--config", "api.yaml", cwd=tmp_path) as server, server.sandbox() as sandbox:
        post(f"{sandbox.url}/lines", {"order": 2, "offset": 1})
        (request,) = sandbox.requests()
        assert request["position"] == {"name": "offset", "value": "1"}
        assert request["ids"] == sandbox.ids("lines", params={"parent": "2"})[1:]


def test_a_refusal_has_the_servers_words(mockpager):
    with pytest.raises(Error, match='did you mean "insert"'):
        mockpager.add_rules({"insret": 1})


@pytest.mark.parametrize("options", [[], ["--tls"], ["--control-token", "a"], ["--control-token=a"], ["--log", "json"]])
def test_a_server_without_the_fixture(options):
    with Server("--items", "2", *options) as server, server.sandbox() as first, server.sandbox() as second:
        first.change("users", {"delete": 1})
        assert (first.ids("users"), second.ids("users")) == ([2], [1, 2])
    with pytest.raises(Error, match="did not answer"):
        first.reset()


def test_the_token_comes_from_its_variable(monkeypatch):
    monkeypatch.setenv("MOCKPAGER_CONTROL_TOKEN", "sesame")
    with Server("--items", "2") as server, server.sandbox() as sandbox:
        assert sandbox.ids("users") == [1, 2]
        with pytest.raises(HTTPError, match="401"):
            get(f"{sandbox.url}/_mockpager/requests")
