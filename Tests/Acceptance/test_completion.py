"""The completion scripts, tried with the Tab key in real interactive shells."""

import os
import pty
import select
import subprocess
from pathlib import Path

import pytest
from support import PATIENCE

from harness import mockpager

SHELLS = {
    "bash": (["bash", "--norc", "--noprofile"], "source ./script"),
    "zsh": (["zsh", "-f"], "autoload -U compinit; compinit -u -D; source ./script"),
    "zsh-fpath": (["zsh", "-f"], "cp script _mockpager; fpath+=$PWD; autoload -U compinit; compinit -u -D"),
}
COMPLETIONS = {
    "ser\t": "serve",
    "serve --late\t": "serve --latency",
    "serve --preset gith\t": "serve --preset github",
    "serve --preset=gith\t": "serve --preset=github",
    "serve --config my\t": "serve --config my api.yaml",
    "serve --scenario append --scenario outa\t": "serve --scenario append --scenario outage",
    "check --scenario my\t": "check --scenario my api.yaml",
    "check --format ju\t": "check --format junit",
    "check --strict -- mkfif\t": "check --strict -- mkfifo",
    "run -- cat my\t": "run -- cat my api.yaml",
    "validate my\t": "validate my api.yaml",
    "conv\tmy\t": "convert my api.yaml",
    "list scen\t": "list scenarios",
    "health --late\t": "health --late",
}


def type_into(command, lines):
    """Types each line at a fresh prompt, and waits for it to run."""
    screen, terminal = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    environment = {"PATH": os.environ["PATH"], "HOME": os.getcwd(), "TERM": "xterm", "PS1": "ready> "}
    with subprocess.Popen(command, env=environment, start_new_session=True, **streams) as shell:
        try:
            for line in lines:
                read_until(screen, b"ready> ")
                os.write(screen, f"{line}; echo ran''-it\n".encode())
                read_until(screen, b"ran-it")
        finally:
            shell.kill()


def read_until(screen, marker):
    seen = b""
    while not seen.endswith(marker):
        assert select.select([screen], [], [], PATIENCE)[0], seen
        seen += os.read(screen, 1)


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_names_and_files(write, shell):
    command, set_up = SHELLS[shell]
    write("script", mockpager("completion", command[0]).stdout)
    write("my api.yaml", "")
    stand_in = 'mockpager() { echo "$@" >> completed; }'
    type_into(command, [set_up, stand_in, *(f"mockpager {keys}" for keys in COMPLETIONS)])
    assert dict(zip(COMPLETIONS, Path("completed").read_text().splitlines(), strict=True)) == COMPLETIONS
