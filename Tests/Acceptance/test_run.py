"""`mockpager run`: a server for the length of one command."""

import json
import os
import pty
import resource
import signal
from pathlib import Path

import pytest
from support import curl, is_running, started, wait_until

from harness import BINARY, mockpager


def test_standard_output_is_the_commands_alone():
    result = mockpager("run", "--items", "1", "--", "sh", "-c", 'curl -s --noproxy "*" "$MOCKPAGER_URL/items"')
    assert json.loads(result.stdout) == [{"id": 1, "name": "Item 1"}]
    assert result.stderr.startswith("mockpager listening on http://127.0.0.1:")
    assert "200 GET /items" in result.stderr


def test_xcodebuild_is_given_the_url_to_pass_on():
    plain, prefixed = mockpager("run", "--", "printenv", "MOCKPAGER_URL", "TEST_RUNNER_MOCKPAGER_URL").stdout.split()
    assert prefixed == plain.replace("//127.0.0.1:", "//localhost:") != plain


def test_the_simulators_url_reaches_the_server():
    script = 'curl -s "$TEST_RUNNER_MOCKPAGER_URL/items"'
    assert json.loads(mockpager("run", "--items", "1", "--", "sh", "-c", script).stdout)[0]["id"] == 1


def test_the_server_ends_with_the_command():
    url = mockpager("run", "--", "printenv", "MOCKPAGER_URL").stdout.strip()
    assert "connect" in curl(url).stderr


@pytest.mark.parametrize(("script", "status"), [("exit 0", 0), ("exit 7", 7), ("kill -KILL $$", 137)])
def test_the_status_is_the_commands(script, status):
    assert mockpager("run", "--", "sh", "-c", script).returncode == status


def test_input_and_arguments_reach_the_command():
    result = mockpager("run", "sh", "-c", 'cat; echo "$@"', "sh", "--help", "--port", "--", input="typed ")
    assert result.stdout == "typed --help --port --\n"


def test_a_command_that_cannot_start_is_named():
    result = mockpager("run", "--", "no-such-program")
    assert (result.returncode, "cannot start no-such-program" in result.stderr) == (2, True)


def test_the_command_may_call_mockpager_again():
    assert mockpager("run", "--", BINARY, "run", "--", "true").returncode == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_a_signal_is_passed_on_to_the_command(number):
    with started("run", "--", "sh", "-c", "echo $$; exec sleep 300") as process:
        child = int(process.stdout.readline())
        process.send_signal(number)
        assert process.wait() == 128 + number
    assert not is_running(child)


def test_after_ctrl_c_the_server_stays_for_the_commands_clean_up():
    script = """trap 'curl -sf --noproxy "*" "$MOCKPAGER_URL/items" && exit 5' INT; echo ready; read -r line"""
    keyboard, terminal = pty.openpty()
    options = {"preexec_fn": lambda: take_as_input(terminal)}
    with started("run", "--", "sh", "-c", script, **options) as process:
        process.stdout.readline()
        os.write(keyboard, b"\x03")
        assert process.wait() == 5


def take_as_input(terminal):
    """Makes it the controlling terminal, so that Ctrl-C reaches the whole process group."""
    os.setsid()
    os.dup2(os.open(os.ttyname(terminal), os.O_RDWR), 0)


def test_a_signal_reaches_the_commands_own_children():
    with started("run", "--", "sh", "-c", "sh -c 'sleep 300 & echo $!; wait' & wait") as process:
        grandchild = int(process.stdout.readline())
        process.terminate()
        assert wait_until(lambda: not is_running(grandchild))


@pytest.mark.parametrize("command", [["run"], ["check", "--endpoint", "items"]], ids=["run", "check"])
def test_the_command_gets_the_descriptor_limit_that_mockpager_got(command):
    limit = (500, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    script = ["--", "sh", "-c", "ulimit -n > limit"]
    mockpager(*command, *script, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limit))
    assert Path("limit").read_text() == "500\n"


def test_the_command_gets_the_control_token():
    script = 'echo "$MOCKPAGER_CONTROL_TOKEN $TEST_RUNNER_MOCKPAGER_CONTROL_TOKEN"'
    assert mockpager("run", "--control-token", "sesame", "--", "sh", "-c", script).stdout == "sesame sesame\n"
