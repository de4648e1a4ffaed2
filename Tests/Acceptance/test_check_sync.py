"""`check --sync` and `--protocol` with real processes and folders, and the sync verdict over HTTP."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from support import is_running, numbers_in, request, violations

from harness import mockpager, serve

# With milliseconds, a change need not wait for the next second.
CONFIG = """
collections:
  orders:
    count: 9
    updated: at
    version: version
    item: {id: "{{n}}", version: 1, at: "{{time_as 2025-03-01T00:00:00.000Z 1h}}"}
endpoints:
  orders:
    path: /orders
    paging: cursor
    size: 2
    filters: {since: {field: at, op: ">="}}
    sort: {fields: [at], default: at}
    body: {data: "{{items}}", next: "{{next_url}}"}
"""
CONNECTOR = """
import json, os, sys
from http.client import HTTPConnection

def variable(name):
    return os.environ["MOCKPAGER_" + name]

def rows(since):
    target = "/orders?since=" + since
    while target:
        connection = HTTPConnection(variable("URL").removeprefix("http://"))
        connection.request("GET", target.removeprefix(variable("URL")))
        page = json.load(connection.getresponse())
        yield from page["data"]
        target = page["next"]

protocol, *streams = sys.argv[1:]
if protocol == "rows":
    print(json.dumps(list({row["id"]: row for row in rows(variable("CHECK_START"))}.values())))
    sys.exit()
given = json.load(open(variable("CHECK_STATE_FILE")))
with open("states", "a") as log:
    print(json.dumps([variable("CHECK_SCENARIO"), variable("CHECK_RUN"), given]), file=log)
if protocol == "airbyte" and given:
    given = given[0]["stream"]["stream_state"]
for row in rows(given["at"] if given else variable("CHECK_START")):
    stream, state = streams[0] if streams else "orders", {"at": row["at"]}
    if protocol == "singer":
        print(json.dumps({"type": "RECORD", "stream": stream, "record": row}))
        print(json.dumps({"type": "STATE", "value": state}), flush=True)
    else:
        state = {"type": "STREAM", "stream": {"stream_descriptor": {"name": stream}, "stream_state": state}}
        print(json.dumps({"type": "RECORD", "record": {"stream": stream, "data": row}}))
        print(json.dumps({"type": "STATE", "state": state}), flush=True)
"""
RUN = f"{shlex.quote(sys.executable)} -S connector.py"
BASELINE = ("--sync", "--scenario", "baseline")
LAST_STAMP = "2025-03-01T08:00:00.000Z"


@pytest.fixture(autouse=True)
def project(clean_surroundings, write, tmp_path, monkeypatch):
    write("api.yaml", CONFIG)
    write("connector.py", CONNECTOR)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))


def check(*options, script):
    return mockpager("check", "--config", "api.yaml", "--format", "json", *options, "--", "sh", "-c", script)


def outcomes(*options, script):
    result = check(*options, script=script)
    assert result.stdout, result.stderr
    return {scenario["name"]: scenario for scenario in json.loads(result.stdout)["scenarios"]}


def results(*options, script):
    return {name: outcome["result"] for name, outcome in outcomes(*options, script=script).items()}


def given_states(scenario):
    entries = map(json.loads, Path("states").read_text().splitlines())
    return [(int(run), state) for name, run, state in entries if name == scenario]


@pytest.mark.parametrize(
    ("protocol", "line", "cause"),
    [
        ("singer", "INFO all done", "is not JSON"),
        ("singer", '{"level": "info"}', "has no type"),
        ("singer", '{"type": "RECORD", "stream": "orders", "record": {"key": 1}}', 'no "id"'),
        ("singer", '{"type": "STATE"}', "cannot be saved"),
        ("singer", '{"type": "BATCH", "stream": "orders"}', "batching"),
        ("singer", '{"type": "ACTIVATE_VERSION", "stream": "orders"}', "a stream and a version"),
        ("airbyte", '{"type": "RECORD", "record": {"stream": "orders", "data": {"id": null}}}', 'no "id"'),
        ("airbyte", '{"type": "STATE", "state": {"type": "STREAM"}}', "cannot be saved"),
    ],
)
def test_a_bad_line_is_an_error_that_quotes_it(protocol, line, cause):
    found = outcomes("--sync", "--protocol", protocol, script=f"{RUN} {protocol}; echo {shlex.quote(line)}")
    assert list(found) == ["baseline"]
    message = violations(found["baseline"])["client-error"]
    for words in ("Run 1", "Line 19", cause, line):
        assert words in message


def test_a_state_that_cannot_be_written_is_an_error_that_quotes_it():
    script = f'{RUN} singer; rm "$MOCKPAGER_CHECK_STATE_FILE"; mkdir "$MOCKPAGER_CHECK_STATE_FILE"'
    message = violations(outcomes(*BASELINE, "--protocol", "singer", script=script)["baseline"])["client-error"]
    assert "cannot be saved" in message and LAST_STAMP in message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt its orphans")
def test_a_kill_is_a_sigkill_and_no_process_lives_to_see_the_next_run():
    script = f"""
        case $MOCKPAGER_CHECK_SCENARIO-$MOCKPAGER_CHECK_RUN in
        kill-resume-1)
          trap 'touch warned' TERM INT HUP EXIT
          echo $$ >> children
          tail -f /dev/null & echo $! >> children
          setsid tail -f /dev/null & echo $! >> children
          (setsid tail -f /dev/null & echo $! >> children) ;;
        kill-resume-2) ps -o stat= -p "$(paste -sd, children)" > survivors ;;
        esac
        {RUN} singer
    """
    found = results("--sync", "--protocol", "singer", "--scenario", "kill-resume", script=script)
    assert found == {"baseline": "pass", "kill-resume": "pass"}
    assert [is_running(child) for child in numbers_in(Path("children"))] == [False] * 4
    assert [state for state in Path("survivors").read_text().split() if state[0] != "Z"] == []
    assert not Path("warned").exists()
    killed, resumed, closing = given_states("kill-resume")
    assert [killed, resumed] == [(1, {}), (2, {"at": "2025-03-01T03:00:00.000Z"})]
    assert closing[1]["at"] > LAST_STAMP


@pytest.mark.parametrize("ending", ["true", "exit 1"])
def test_folders_are_removed_and_links_in_them_are_not_followed(write, ending):
    Path("outside").mkdir()
    write("outside/precious", "kept")
    script = f"""
        {RUN} rows; here=$PWD; cd "$MOCKPAGER_CHECK_STATE_DIR"; pwd > "$here/folder"
        mkdir -p a/b; ln -sfn "$here/outside" a/b/folder; ln -sf "$here/outside/precious" file; {ending}
    """
    assert check(*BASELINE, script=script).returncode == (ending != "true")
    assert Path(Path("folder").read_text().strip()).is_relative_to(Path("scratch").resolve())
    assert list(Path("scratch").iterdir()) == []
    assert Path("outside/precious").read_text() == "kept"


def test_a_folder_that_was_swapped_for_a_link_is_not_followed(write):
    Path("outside").mkdir()
    write("outside/precious", "kept")
    script = f'{RUN} rows; rm -r "$MOCKPAGER_CHECK_STATE_DIR"; ln -s "$PWD/outside" "$MOCKPAGER_CHECK_STATE_DIR"'
    assert check(*BASELINE, script=script).returncode == 0
    assert list(Path("scratch").iterdir()) == []
    assert Path("outside/precious").read_text() == "kept"


def test_save_keeps_the_folder_and_the_state_and_leaves_an_earlier_one_alone():
    script = f'{RUN} singer; echo $MOCKPAGER_CHECK_RUN >> "$MOCKPAGER_CHECK_STATE_DIR/runs"'
    for _ in range(2):
        assert check(*BASELINE, "--protocol", "singer", "--save", "saved", script=script).returncode == 0
    for name in ("baseline", "baseline-2"):
        assert numbers_in(Path("saved", name, "state/runs")) == [1, 2]
        assert json.loads(Path("saved", name, "state.json").read_text()) == {"at": LAST_STAMP}


def test_save_to_a_file_is_refused_before_any_run():
    Path("taken").touch()
    done = check("--explore", "1", "--save", "taken", script="touch ran")
    assert (done.returncode, Path("ran").exists()) == (2, False)
    assert "cannot write in taken" in done.stderr


def test_stream_picks_one_of_several():
    other = shlex.quote(json.dumps({"type": "RECORD", "stream": "account", "record": {"name": "has no id"}}))
    singer = (*BASELINE, "--protocol", "singer")
    script = f"echo {other}; {RUN} singer sales"
    message = violations(outcomes(*singer, script=script)["baseline"])["client-error"]
    assert '"account" and "sales"' in message and "--stream" in message
    assert results(*singer, "--stream", "sales", script=script) == {"baseline": "pass"}
    assert '"sales"' in violations(outcomes(*singer, "--stream", "sale", script=script)["baseline"])["client-error"]
    assert results(*singer, script=f"echo {other}; {RUN} singer orders") == {"baseline": "pass"}


def test_a_scenario_file_gives_the_runs(write):
    runs = [{"kill_at_page": 2}, {"may_fail": True, "rules": [{"when": {"page": 2}, "fail": 500}]}]
    write("rough.json", json.dumps({"runs": [*runs, {"before": [{"touch": {"ids": [1]}}]}]}))
    found = outcomes("--sync", "--protocol", "airbyte", "--scenario", "rough.json", script=f"{RUN} airbyte")
    assert found["rough"]["result"] == "pass"
    states = [state and state[0]["stream"]["stream_state"]["at"] for _, state in given_states("rough")]
    assert states[:3] == [[], "2025-03-01T01:00:00.000Z", "2025-03-01T02:00:00.000Z"]
    assert len(states) == 4 and states[3] > LAST_STAMP

    refused = check("--scenario", "rough.json", script="true")
    assert refused.returncode == 2 and "--sync" in refused.stderr


@pytest.mark.parametrize(("protocol", "state"), [("singer", {}), ("airbyte", [])])
def test_a_protocol_without_sync_runs_the_ordinary_battery_and_allows_repeats(protocol, state):
    options = ("--protocol", protocol, "--scenario", "short-page")
    script = f"{RUN} {protocol} > out.$$; cat out.$$; head -2 out.$$"
    assert results(*options, script=script) == {"baseline": "pass", "short-page": "pass"}
    assert given_states("baseline") == [(1, state)]
    assert "dropped-item" in violations(outcomes(*options, script=f"{RUN} {protocol} | sed 1d")["baseline"])


def test_the_verdict_over_http():
    with serve("--config", "api.yaml") as server:

        def verdict(rows):
            reply = server.json("/_mockpager/verdict", {"sync": True, "items": rows})
            return reply["result"], {finding["code"]: finding for finding in reply["findings"]}

        result, findings = verdict([])
        assert (result, list(findings)) == ("inconclusive", ["no-requests"])
        rows, url = [], "/orders"
        while url:
            page = server.json(url.removeprefix(server.url))
            rows, url = rows + page["data"], page["next"]
        assert verdict(rows[::-1]) == ("pass", {})
        assert verdict([{"id": row["id"]} for row in rows])[0] == "inconclusive"

        server.fetch("/_mockpager/collections/orders/changes", [{"touch": {"ids": [2]}}, {"delete": {"ids": [3]}}])
        result, findings = verdict([*rows[1:], rows[4], {**rows[0], "id": 99}])
        assert result == "fail"
        assert {code: finding["ids"] for code, finding in findings.items()} == {
            "missing-row": [1],
            "stale-row": [2],
            "duplicate-item": [5],
            "unknown-item": [99],
            "unseen-delete": [3],
        }
        assert "sent and thrown away" in findings["missing-row"]["message"]
        assert "never asked for" in findings["stale-row"]["message"]


def test_the_verdict_needs_a_collection_with_stamps():
    with serve() as server:
        reply = request(f"{server.url}/_mockpager/verdict", b'{"sync": true, "items": []}')
    assert reply.status == 400 and "updated" in reply.json["error"]["message"]
