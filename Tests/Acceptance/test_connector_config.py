"""`check --connector-config`: what a tap or source is given, and what becomes of its credentials."""

import json
import sys
from pathlib import Path

import pytest
from test_check_sync import CONFIG

from harness import mockpager

SECRET = "hunter2-0123456789"
SETTINGS = {"api": {"urls": ["{{url}}/orders"]}, "since": "{{start}}", "other": '"{{ config.x }}\\', "token": SECRET}
# It notes how it was called. `trouble` in its config says how to misbehave.
CONNECTOR = """
import json, os, sys
from urllib.request import urlopen

protocol, *words = sys.argv[1:]
if "--help" in words:
    sys.exit(print(os.environ.get("USAGE", "--catalog")))
paths = {flag: words[words.index(flag) + 1] for flag in words if flag.startswith("--") and flag != "--discover"}
files = {flag: json.load(open(path)) for flag, path in paths.items()}
config = files["--config"]
modes = [oct(os.stat(path).st_mode & 0o777) for path in (paths["--config"], os.path.dirname(paths["--config"]))]
with open("calls", "a") as log:
    print(json.dumps({"words": [w for w in words if w not in paths.values()], "modes": modes, **files}), file=log)

def emit(**message):
    print(json.dumps(message))

url, trouble = config["api"]["urls"][0], config.get("trouble")
if "--catalog" not in files:
    urlopen(url + "/absent" * (trouble == "route"))
    if trouble == "trace":
        emit(type="TRACE", trace={"type": "ERROR", "error": {"message": "cannot use " + config["token"]}})
    if trouble in ("exit", "trace"):
        sys.exit("who is " + config["token"])
    if trouble == "junk":
        print(config)
    elif protocol == "singer":
        emit(streams=[{"tap_stream_id": name, "schema": {}} for name in ("users", "sales")])
    else:
        streams = [{"name": name, "supported_sync_modes": ["incremental"]} for name in ("users", "sales")]
        emit(type="LOG", log={})
        emit(type="CATALOG", catalog={"streams": streams})
    sys.exit()
if trouble == "leak":
    print("I am " + config["token"], file=sys.stderr)
    print("." * 290 + config["token"])
url += "?since=" + config["since"]
while url:
    page = json.load(urlopen(url))
    for row in page["data"]:
        emit(type="RECORD", stream="sales", record=row if protocol == "singer" else {"stream": "sales", "data": row})
    url = page["next"]
emit(type="STATE", value={"n": 1}, state={"data": {"n": 1}})
"""


@pytest.fixture(autouse=True)
def project(clean_surroundings, write, tmp_path, monkeypatch):
    write("api.yaml", CONFIG)
    write("connector.py", CONNECTOR)
    write("settings.json", json.dumps(SETTINGS))
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))


def check(protocol, *options, stream="sales"):
    """No check may show the credential, or leave it behind."""
    picked = ["--stream", stream] if stream else []
    done = mockpager(
        *["check", "--config", "api.yaml", "--scenario", "baseline", "--protocol", protocol, *picked, *options],
        *["--connector-config", "settings.json", "--", sys.executable, "-S", "connector.py", protocol],
    )
    assert SECRET[:7] not in done.stdout + done.stderr
    assert list(Path("scratch").iterdir()) == []
    return done


def calls():
    return [json.loads(line) for line in Path("calls").read_text().splitlines()]


def test_a_tap_discovers_once_and_gets_its_files():
    done = check("singer", "--sync", "--scenario", "changes-between", "--save", "saved")
    assert done.returncode == 0, done.stdout
    discovery, first, second, *rest = calls()
    assert discovery["words"] == ["--config", "--discover"]
    assert rest and {" ".join(call["words"]) for call in (first, second, *rest)} == {"--config --catalog --state"}
    assert (first["--state"], second["--state"]) == ({}, {"n": 1})
    assert [each["metadata"][0]["metadata"]["selected"] for each in first["--catalog"]["streams"]] == [False, True]
    assert first["--config"] | {"api": SETTINGS["api"]} == SETTINGS | {"since": "2025-02-28T23:59:59Z"}
    assert discovery["modes"] == first["modes"] == ["0o600", "0o700"]
    assert [path for path in Path("saved").rglob("*") if path.is_file() and SECRET in path.read_text()] == []


def test_a_tap_that_knows_properties_gets_the_catalog_there_too(monkeypatch):
    monkeypatch.setenv("USAGE", "[--properties PROPERTIES] [--catalog CATALOG]")
    assert check("singer").returncode == 0
    assert calls()[-1]["--properties"] == calls()[-1]["--catalog"]


def test_a_source_gets_no_state_until_it_has_one():
    assert check("airbyte", "--sync").returncode == 0
    read = ["read", "--config", "--catalog"]
    assert [call["words"] for call in calls()] == [["discover", "--config"], read, [*read, "--state"]]
    (stream,) = calls()[-1]["--catalog"]["streams"]
    assert (stream["stream"]["name"], stream["sync_mode"], stream["cursor_field"]) == ("sales", "incremental", ["at"])
    assert calls()[-1]["--state"] == {"n": 1}


@pytest.mark.parametrize("protocol", ["singer", "airbyte"])
def test_without_sync_the_requests_of_discovery_are_not_judged(protocol):
    done = check(protocol, "--scenario", "short-page", "--format", "json")
    assert [(each["result"], each["findings"]) for each in json.loads(done.stdout)["scenarios"]] == [("pass", [])] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{{\n  "token": {SECRET}}}', "settings.json:2:12: the connector's config is not JSON"),
        ('{"url": {{url}}}', "go inside strings"),
        ("", "is not JSON"),
        ("[]", "must be a JSON object"),
    ],
)
def test_a_bad_config_is_refused_before_any_run(write, text, message):
    write("settings.json", text)
    done = check("singer")
    assert (done.returncode, Path("calls").exists()) == (2, False)
    assert message in done.stderr


@pytest.mark.parametrize(
    ("protocol", "trouble", "messages"),
    [
        ("singer", "exit", ["exited with status 1", "who is ***"]),
        ("singer", "junk", ["printed no singer catalog"]),
        ("singer", "route", ["Requests that were refused", "/orders/absent"]),
        ("airbyte", "junk", ["printed no airbyte catalog"]),
        ("airbyte", "trace", ["cannot use ***"]),
    ],
)
def test_a_failed_discovery_says_why(write, protocol, trouble, messages):
    write("settings.json", json.dumps(SETTINGS | {"trouble": trouble}))
    done = check(protocol)
    assert (done.returncode, len(calls())) == (2, 1)
    for message in ["discovery failed", *messages]:
        assert message in done.stderr


@pytest.mark.parametrize("protocol", ["singer", "airbyte"])
@pytest.mark.parametrize(("stream", "message"), [("sale", 'did you mean "sales"'), (None, "--stream: users and sales")])
def test_the_stream_must_be_one_that_was_discovered(protocol, stream, message):
    done = check(protocol, stream=stream)
    assert done.returncode == 2 and message in done.stderr


def test_a_credential_that_the_connector_repeats_is_masked(write):
    write("settings.json", json.dumps(SETTINGS | {"trouble": "leak"}))
    done = check("singer")
    assert done.returncode == 1 and "I am ***" in done.stdout and "...***" in done.stdout


def test_it_needs_a_protocol_and_a_file_and_is_never_overwritten():
    assert "needs --protocol" in check("rows", stream=None).stderr
    assert check("singer", "--output", "settings.json").returncode == 2
    assert json.loads(Path("settings.json").read_text()) == SETTINGS
    Path("settings.json").unlink()
    done = check("singer")
    assert done.returncode == 2 and "settings.json" in done.stderr
