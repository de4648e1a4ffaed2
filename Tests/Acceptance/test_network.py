"""What another machine can reach. Each machine is a network namespace, and one cable joins them and nothing else."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import pytest

from harness import BINARY, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs network namespaces")

SERVER, SERVER_V6 = "192.0.2.1", "[2001:db8::1]"
GUARDED = ["/_mockpager/", "/_mockpager/requests", "/_sandbox/a/_mockpager/overview", "/_mockpager/openapi.json"]


@dataclass(frozen=True)
class Machine:
    process_id: int

    def command(self, *words):
        return ["nsenter", f"--target={self.process_id}", "--user", "--net", "--preserve-credentials", *words]

    def run(self, *words, **options):
        return subprocess.run(self.command(*words), stdout=subprocess.PIPE, text=True, check=True, **options).stdout

    def ask(self, host, path, *options):
        """The status and the body. Port 8080 is free, as the machine is new."""
        curl = ["curl", "-sSg", "--noproxy", "*", "--max-time", "30", "--write-out", "%{http_code}"]
        output = self.run(*curl, *options, f"http://{host}:8080{path}")
        return int(output[-3:]), output[:-3]

    @contextmanager
    def serving(self, *options, **variables):
        """Yields the server's first line and its process."""
        command = self.command("env", *(f"{name}={value}" for name, value in variables.items()), BINARY, "serve")
        with subprocess.Popen(
            [*command, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                yield server.stdout.readline(), server
            finally:
                server.terminate()


@pytest.fixture(scope="module")
def machines():
    with ExitStack() as stack:

        def boot(*command):
            """The machine lasts until its stdin closes."""
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen([*command, "sh", "-c", "echo; read _"], **pipes))
            assert process.stdout.readline(), "this user may not make a network namespace"
            return Machine(process.pid)

        home = boot("unshare", "--user", "--map-root-user", "--net")
        other = boot(*home.command("unshare", "--net"))
        home.run("ip", "link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns", str(other.process_id))
        for number, machine in enumerate([home, other], 1):
            steps = [f"address add 192.0.2.{number}/24 dev cable", f"address add 2001:db8::{number}/64 dev cable nodad"]
            machine.run("ip", "-batch", "-", input="\n".join([*steps, "link set lo up", "link set cable up", ""]))
        yield home, other


@pytest.mark.parametrize(("host", "called"), [("0.0.0.0", SERVER), (SERVER, SERVER), ("::", SERVER), ("::", SERVER_V6)])
def test_another_machine_gets_the_endpoints_and_health_alone(machines, host, called):
    home, other = machines
    with home.serving("--host", host):
        for path in ["/items", "/_mockpager/health"]:
            assert other.ask(called, path, "-H", "Host: mockpager:8080")[0] == 200
        for path in GUARDED:
            status, body = other.ask(called, path, "-H", "Host: localhost:8080", "-H", "Accept: text/html")
            assert status == 403
            assert "start it with --control-token TOKEN" in json.loads(body)["error"]["message"]
            assert home.ask(called, path)[0] == 200
        assert other.ask(called, "/_mockpager/reset", "-X", "POST")[0] == 403
        assert '"url":"/items"' in home.ask(called, "/_mockpager/requests")[1]


@pytest.mark.parametrize(("host", "shown"), [("0.0.0.0", "0.0.0.0"), ("::", "[::]")])
def test_a_server_on_every_address_says_so_and_answers_localhost(machines, host, shown):
    home, _ = machines
    with home.serving("--host", host) as (line, server):
        assert line == f"mockpager listening on http://{shown}:8080\n"
        assert "need --control-token" in server.stderr.readline()
        assert [home.ask(name, "/_mockpager/requests")[0] for name in ["127.0.0.1", "127.0.0.2"]] == [200, 200]
        assert home.ask("127.0.0.1", "/_mockpager/requests", "-H", "Host: rebound.example:8080")[0] == 403


def test_the_compose_example_lets_in_whoever_has_its_token(machines):
    home, other = machines
    image = re.search(r"^ENV (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1]
    compose = (ROOT / "docs/examples/compose.yml").read_text()
    setting = re.search(r"MOCKPAGER_CONTROL_TOKEN: (.*)", compose)[1]
    # Compose fills in a variable as the shell does.
    token = home.run("env", "MOCKPAGER_CONTROL_TOKEN=sesame", "bash", "-c", f'printf %s "{setting}"')
    with home.serving(MOCKPAGER_CONTROL_TOKEN=token, **dict(pair.split("=") for pair in image.split())):
        for path in GUARDED:
            assert [machine.ask(SERVER, path)[0] for machine in machines] == [401, 401]
            assert other.ask(SERVER, path, "-H", "Host: mockpager:8080", "--oauth2-bearer", "sesame")[0] == 200
        home.run("env", *image.split(), BINARY, "health")
