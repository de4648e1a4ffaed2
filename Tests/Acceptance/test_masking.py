"""No credential that a client sends is in anything that mockpager shows."""

import json
import subprocess

import pytest
from support import check, request

from harness import mockpager, serve

SECRET = "hunter2"
CURL = f'curl -s -H "X-JWT: {SECRET}" -H "X-Credential: {SECRET}" "$MOCKPAGER_URL/api/users?api_key={SECRET}&page=1"'
PER_USER = """
version: 1
collections: {rows: {count: 30, item: {id: "{{n}}"}}}
endpoints:
  rows:
    {path: /rows, collection: rows, paging: page, vary_by: api_key, item_path: "/rows/{id}", writes: [create],
     body: {rows: "{{items}}", next: "{{next_url}}"}}
"""


@pytest.mark.parametrize("form", ["text", "json"])
def test_the_log(form):
    log = mockpager("run", "--log", form, "--", "sh", "-c", CURL).stderr
    assert "/api/users?api_key=***&page=1" in log
    assert SECRET not in log


@pytest.mark.parametrize("form", ["text", "json", "junit"])
def test_a_report_with_its_timeline_last_words_and_replay_line(form):
    script = f'{CURL} --verbose -o /dev/null; echo "failed: $*" >&2; exit 1'
    result = check("--format", form, "--", "sh", "-c", script, "sh", "--password", SECRET)
    assert "200 GET /api/users?api_key=***" in result.stdout
    assert "failed: --password ***" in result.stdout
    assert "sh --password " in result.stdout
    assert SECRET not in result.stdout + result.stderr


@pytest.mark.parametrize("form", ["text", "json", "junit"])
def test_a_request_that_the_client_logs_among_its_ids(form):
    script = f'{CURL} -o /dev/null --write-out "GET %{{url_effective}}"'
    report = check("--format", form, "--", "sh", "-c", script).stdout
    assert "unknown-item" in report
    assert SECRET not in report


def test_a_masked_replay_line_still_runs():
    script = f"{CURL} -o /dev/null; echo 1"
    report = json.loads(check("--format", "json", "--", "sh", "-c", script).stdout)
    again = subprocess.run(["sh", "-c", report["scenarios"][0]["replay"]], capture_output=True, text=True)
    assert report["scenarios"][0]["findings"][0]["message"] in again.stdout


def test_all_that_the_inspector_reads(write):
    with serve("--config", write("api.yaml", PER_USER)) as server:
        assert SECRET in request(f"{server.url}/rows?api_key={SECRET}", Origin="https://other.test").json["next"]
        request(f"{server.url}/rows?api_key={SECRET}", json.dumps({"password": SECRET}).encode())
        for route in ["requests", "requests/1/body", "requests/2/body", "overview", "map"]:
            shown = server.fetch(f"/_mockpager/{route}").decode()
            assert ("***" in shown, SECRET in shown) == (True, False), route

        assert server.json("/_mockpager/collections/rows/changes?api_key=***", {"insert": 2})["total"] == 33
        assert server.json(f"/_mockpager/collections/rows?api_key={SECRET}")["total"] == 33
