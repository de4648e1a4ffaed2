"""Text that is not UTF-8 is read as `--encoding` says, or refused with its place."""

import json
from pathlib import Path

import pytest

from harness import mockpager

READERS = [
    ("a.csv", "id,n\n1,Мир\n", "2:3", ["dump", "a", "--data"], '"n":"Мир"'),
    ("a.csv", "id,n\n1,Мир\n", "2:3", ["validate"], "of 1 item"),
    ("a.yaml", "rows:\n- {id: 1, n: Мир}", "2:14", ["validate"], "of 1 item"),
    ("a.json", '{"page": 1, "total": 9,\n"data": [{"id": 1, "Мир": 2}]}', "2:21", ["init", "--from"], "Мир"),
]


@pytest.mark.parametrize(("name", "text", "place", "command", "expected"), READERS)
def test_the_flag_that_the_refusal_names_reads_the_file(name, text, place, command, expected):
    Path(name).write_bytes(text.encode("cp1251"))
    refused = mockpager(*command, name)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert f"{name}:{place}: this is not UTF-8 text; name its encoding with --encoding" in refused.stderr
    assert expected in mockpager(*command, name, "--encoding", "windows-1251").stdout


def test_a_config_that_is_not_utf_8_is_refused_with_the_step_to_take():
    config = {"collections": {"a": {"items": [{"id": "Zoë"}]}}}
    Path("a.json").write_bytes(json.dumps(config, ensure_ascii=False).encode("cp1252"))
    assert (
        "a.json:1:44: this is not UTF-8 text; save the text as UTF-8" in mockpager("list", "--config", "a.json").stderr
    )
    assert "file as UTF-8" in mockpager("validate", "a.json", "--encoding", "cp1252").stderr
