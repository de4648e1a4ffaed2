"""The small commands: `health`, `dump`, `list`, `validate`, `convert`, `--help` and `--version`."""

import json
import re
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support import started

from harness import ROOT, mockpager, serve

COMMANDS = ["serve", "run", "check", "init", "validate", "convert", "dump", "list", "health", "completion"]


def first_words(text):
    return [line.split()[0] for line in text.splitlines()]


def test_the_overview_names_every_command():
    assert re.findall(r"(?m)^  (\S+)", mockpager("--help").stdout) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(command):
    result = mockpager(command, "--help")
    assert (result.returncode, result.stderr) == (0, "")
    assert f"\nExample: mockpager {command} " in result.stdout
    assert len(result.stdout.splitlines()) <= 42


def test_the_version_is_the_one_that_the_server_reports():
    with serve() as server:
        version = server.json("/_mockpager/health")["version"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)
    assert mockpager("--version").stdout == f"mockpager {version}\n"


@pytest.mark.parametrize("options", [[], ["--tls"], ["--control-token", "secret"], ["--latency", "10m"]], ids=str)
def test_health_passes_while_a_server_runs_and_fails_after(options):
    with serve(*options) as server:
        port = str(urlsplit(server.url).port)
        assert mockpager("health", "--port", port).returncode == 0
    result = mockpager("health", "--port", port)
    assert (result.returncode, port in result.stderr) == (1, True)


def test_health_waits_for_a_server_that_starts_later():
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        port = str(stranger.getsockname()[1])
        with started("health", "--port", port, "--wait", "30s") as health:
            stranger.accept()[0].close()
            stranger.close()
            with started("serve", "--port", port):
                assert health.wait() == 0


def test_dump_prints_the_items_that_are_served():
    options = ["--seed", "7", "--items", "5", "--public-url", "https://mock.example"]
    with serve(*options) as server:
        served = server.json("/api/users")["data"]
    assert list(map(json.loads, mockpager("dump", "users", *options).stdout.splitlines())) == served


def test_dump_streams_and_ends_quietly_when_its_reader_leaves():
    with started("dump", "items", "--items", "1000000000000") as process:
        assert json.loads(process.stdout.readline()) == {"id": 1, "name": "Item 1"}
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["dump", "items"], ["init"], ["completion", "bash"]], ids=" ".join)
def test_output_that_cannot_be_written_is_a_failure(arguments):
    with open("/dev/full", "w") as full_disk, started(*arguments, stdout=full_disk) as process:
        assert (process.wait(), "No space left" in process.stderr.read()) == (1, True)


@pytest.mark.parametrize("topic", ["presets", "scenarios"])
def test_list_names_every_file_in_data(topic):
    names = sorted(path.stem for path in (ROOT / "data" / topic).glob("*.yaml"))
    assert sorted(first_words(mockpager("list", topic).stdout)) == names


def test_list_names_the_endpoints_of_a_data_file(write):
    assert first_words(mockpager("list", "--data", write("db.json", '{"a": [{}], "b": [{}]}')).stdout) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "text", "summary"),
    [
        ("api.yaml", "version: 1\ncollections: {a: {count: 3}}\nendpoints: {a: {preset: django}}", "3 items"),
        ("rows.csv", "id\n1\n2\n", "2 items"),
        ("rows.json", '[{"id": 1}]', "1 item"),
        ("saved.json", '{"total": 2, "data": [{"id": 1}, {"id": 2}]}', "2 items"),
        ("late.yaml", "version: 1\nclass: legal\nrules: [{insert: 1}]", "a legal scenario"),
    ],
)
def test_validate_sums_up_a_good_file(write, name, text, summary):
    result = mockpager("validate", write(name, text))
    assert (result.returncode, summary in result.stdout) == (0, True)


def test_validate_reads_data_files_beside_the_config(write):
    Path("api").mkdir()
    write("api/rows.csv", "id\n1\n1\n")
    config = write("api/api.yaml", "version: 1\ncollections: {a: {file: rows.csv}}\nendpoints: {a: {preset: django}}")
    result = mockpager("validate", config)
    assert (result.returncode, result.stderr.startswith("api/rows.csv:3:")) == (2, True)


def test_convert_prints_json_that_serves_the_same_items(write):
    text = "collections: {a: {count: 3, item: {id: '{{n}}', price: 1.50}}}\nendpoints: {a: {preset: django}}"
    config = write("api.yaml", text)
    converted = mockpager("convert", config).stdout
    assert json.loads(converted)["endpoints"] == {"a": {"preset": "django"}}
    dumps = [mockpager("dump", "a", "--config", file).stdout for file in (config, write("api.json", converted))]
    assert dumps[0] == dumps[1] != ""


def test_convert_names_the_place_of_a_mistake_and_prints_nothing(write):
    result = mockpager("convert", write("api.yaml", "version: 1\ncollections: {a: ]"))
    assert (result.returncode, result.stdout, result.stderr.startswith("api.yaml:2:")) == (2, "", True)
