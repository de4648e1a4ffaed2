"""The files that `--output` and `--port-file` write."""

import os
import signal
import stat
from pathlib import Path

import pytest
from support import CLIENT, check, started, wait_until

from harness import mockpager

FILES = {
    "api.yaml": "version: 1\ncollections: {rows: {file: rows.json}}\nendpoints:\n"
    '  rows: {path: /rows, collection: rows, paging: page, body: "{{items}}"}\n',
    "rows.json": '[{"id": 1}, {"id": 2}]',
    "page.json": '{"data": [{"id": 1}, {"id": 2}], "page": 1, "total": 9}',
    "slow.yaml": "version: 1\nrules: [{delay: 1ms}]\n",
    "client.sh": "touch started\n",
    "bin/client": "#!/bin/sh\ntouch started\n",
}
WRITERS = [["check", "--output"], ["run", "--port-file"]]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("writer", WRITERS, ids=" ".join)
@pytest.mark.parametrize(
    "rest",
    [
        "api.yaml --config api.yaml -- sh client.sh",
        "rows.json --config api.yaml -- sh client.sh",
        "bin/../rows.json --data rows.json -- sh client.sh",
        "link --data rows.json -- sh client.sh",
        "rows.json --data link -- sh client.sh",
        "page.json --from page.json -- sh client.sh",
        "page.json --from - -- sh client.sh",
        "slow.yaml --data rows.json --scenario slow.yaml -- sh client.sh",
        "client.sh --data rows.json -- sh client.sh",
        "slow.yaml --data rows.json -- sh client.sh --settings=slow.yaml",
        "bin/client --data rows.json -- client",
    ],
)
def test_an_input_is_not_replaced(write, writer, rest):
    os.mkdir("bin")
    for name, text in FILES.items():
        os.chmod(write(name, text), 0o755)
    os.symlink("rows.json", "link")
    before = contents()
    with open("page.json") as page:
        result = mockpager(*writer, *rest.split(), stdin=page, env={"PATH": f"bin:{os.environ['PATH']}"})
    assert result.returncode == 2
    assert f"{writer[1]}: this would replace" in result.stderr
    assert contents() == before


@pytest.mark.parametrize("name", ["certificate.pem", "server.pem", "key.pem"])
@pytest.mark.parametrize("options", ["--tls-dir tls", "--tls-cert tls/certificate.pem --tls-key tls/key.pem"])
def test_a_certificate_or_key_is_not_replaced(options, name):
    mockpager("run", "--tls-dir", "tls", "--", "true")
    before = contents()
    result = mockpager("run", *options.split(), "--port-file", f"tls/{name}", "--", "true")
    assert (result.returncode, "this would replace" in result.stderr) == (2, True)
    assert contents() == before


def test_the_command_may_be_told_of_the_port_file_run_after_run():
    for _ in range(2):
        result = mockpager("run", "--port-file", "port", "--", "cat", "port")
        assert result.stderr.endswith(f"127.0.0.1:{int(result.stdout)}\n")


@pytest.mark.parametrize("mode", [0o600, 0o664], ids=oct)
def test_a_file_keeps_its_mode(write, mode):
    for name in ["report", "port"]:
        os.chmod(write(name, "old"), mode)
    check("--scenario", "baseline", "--output", "report", "--", *CLIENT, umask=0o022)
    mockpager("run", "--port-file", "port", "--", "true", umask=0o022)
    assert "passed" in Path("report").read_text()
    assert int(Path("port").read_text()) > 0
    assert [stat.S_IMODE(os.stat(name).st_mode) for name in os.listdir()] == [mode, mode]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_an_interrupted_check_leaves_no_report(write, number):
    client = ["sh", "-c", 'touch started; while kill -0 "$PPID"; do sleep 0.1; done']
    with started("check", "--endpoint", "users", "--output", write("report", "all passed"), "--", *client) as process:
        wait_until(Path("started").exists)
        process.send_signal(number)
        process.wait(30)
    assert Path("report").read_text() == ""


def test_a_client_that_cannot_start_leaves_no_report(write):
    assert check("--output", write("report", "all passed"), "--", "./absent").returncode == 2
    assert Path("report").read_text() == ""
