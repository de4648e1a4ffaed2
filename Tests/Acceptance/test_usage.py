"""Wrong usage exits 2 before a port opens, and says what would be right."""

import shlex

import pytest

from harness import BINARY, mockpager

MISTAKES = {
    "": "Usage: mockpager COMMAND",
    "srve": 'did you mean "serve"',
    "--port 80": "mockpager serve --port",
    "serve --prot 1": 'did you mean "--port"',
    "serve --port": "--port needs a value",
    "serve --port 65536": "from 0 to 65,535",
    "serve --seed 1 --seed 2": "--seed is given twice",
    "serve --strict": "an option of check",
    "serve 8080": '"8080"',
    "serve --latency 5x": "250ms",
    "serve --latency 2s..1s": "shorter duration first",
    "serve --log jsn": 'did you mean "json"',
    "serve --log json --quiet": "contradicts --quiet",
    "serve --preset gthub": 'did you mean "github"',
    "serve --scenario insert-fw": 'did you mean "insert-few"',
    "serve --page-base 2": "--page-base",
    "serve --after-page 1": "needs --insert or --delete",
    "serve --pointer /rows": "needs --data",
    "serve --encoding cp1252": "use the encoding key",
    "serve --data a.csv --encoding klingon": '--encoding: unknown encoding "klingon"',
    "serve --watch": "no file to watch",
    "serve --config absent.yaml": "absent.yaml",
    "serve --public-url example.com": "https://",
    "serve --allow-origin example.com": "https://",
    "serve --tls-key key.pem": "--tls-cert",
    "run": "COMMAND is missing",
    "check -- true": "--endpoint products, category",
    "check --endpoint user -- true": 'did you mean "users"',
    "check --endpoint users --skip baseline -- true": "always runs",
    "check --endpoint users --ignore lop -- true": 'did you mean "loop"',
    "check --endpoint users --format xml -- true": "junit",
    "check --endpoint users --jobs 0 -- true": "from 1 to 256",
    "check --endpoint users --timeout 0s -- true": "longer than 0",
    "check --endpoint users --output absent/report -- true": "absent/report",
    "check --endpoint users --output . -- true": "--output",
    "check --endpoint users --ids-file ids.txt -- true": "--ids-file takes no value",
    "dump user": 'did you mean "users"',
    "list preset": 'did you mean "presets"',
    "init --url /orders": "needs --from",
    "completion fish": "bash and zsh",
}


@pytest.mark.parametrize(("line", "advice"), MISTAKES.items(), ids=MISTAKES)
def test_a_mistake_in_the_arguments_is_explained(line, advice):
    result = mockpager(*shlex.split(line), timeout=30)
    assert (result.returncode, result.stdout) == (2, "")
    assert advice in result.stderr


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("MOCKPAGER_LATENCY", "soon", "MOCKPAGER_LATENCY"),
        ("MOCKPAGER_LATENCEY", "1s", 'did you mean "MOCKPAGER_LATENCY"'),
        ("MOCKPAGER_TLS", "maybe", "true or false"),
    ],
)
def test_a_mistake_in_the_environment_is_explained(name, value, advice):
    result = mockpager("run", "--", BINARY, "--version", env={name: value})
    assert (result.returncode, advice in result.stderr) == (2, True)


def test_the_variables_that_kubernetes_adds_are_no_mistake():
    variables = {"MOCKPAGER_PORT": "tcp://127.0.0.1:80", "MOCKPAGER_SERVICE_HOST": "127.0.0.1"}
    assert mockpager("run", "--", BINARY, "--version", env=variables).returncode == 0


def test_a_mistake_in_a_config_starts_with_its_place(write):
    result = mockpager("serve", "--config", write("api.yaml", "version: 1\nlatncy: 1s\n"))
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith('api.yaml:2:1: unknown key "latncy"; did you mean "latency"?')
