"""A --tls-dir folder that a release made goes on working, so devices need not trust a new certificate."""

import itertools
import os
import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import BINARY, ROOT

FOLDERS = sorted(ROOT.glob("Tests/Fixtures/released/*/tls"))
# Version 0.1.0, whose key.pem is the key of the authority itself.
FIRST = ROOT / "Tests/Fixtures/released/6933d37/tls"
# The certificates have expired, so the server and its client both run on a day when they were valid.
VALID, EXPIRED = "2020-06-01 00:00:00", "2022-06-01 00:00:00"
CLIENT = 'curl -sSf --cacert trusted.pem "$MOCKPAGER_URL/items?per_page=1" "$MOCKPAGER_URL/_mockpager/certificate.pem"'
# Each call that changes a folder. A processor has only some of the names.
CALLS = ["write", "fchmod", "fsync", "?rename,?renameat,?renameat2", "?unlink,?unlinkat"]
NEEDS_STRACE = pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def restore(folder):
    shutil.rmtree("tls", ignore_errors=True)
    shutil.copytree(folder, "tls")
    os.chmod("tls/key.pem", 0o600)  # As the release left it; git keeps no such mode.
    shutil.copy(folder / "certificate.pem", "trusted.pem")


def start(*options, client=CLIENT, day=VALID, under=()):
    command = ["faketime", "-m", "--exclude-monotonic", day, *under, BINARY, "run", *(options or ["--tls-dir", "tls"])]
    environment = {"PATH": os.environ["PATH"]}
    return subprocess.run(
        [*command, "--", "sh", "-c", client], env=environment, capture_output=True, text=True, timeout=60
    )


def injecting(calls, fault):
    return ["strace", "-o", os.devnull, "-e", f"inject={calls}:{fault}"]


def crashes(prepare, day):
    """Kills a start at each call that can change the folder, and yields after each."""
    for calls in CALLS:
        for number in itertools.count(1):
            prepare()
            result = start(client="true", day=day, under=injecting(calls, f"signal=KILL:when={number}"))
            if result.returncode == 0:
                break
            assert number < 20, result.stderr
            yield


def assert_trusted(result):
    trusted = Path("trusted.pem").read_text()
    assert result.returncode == 0, result.stderr
    assert result.stdout == '[{"id":1,"name":"Item 1"}]' + trusted
    assert Path("tls/certificate.pem").read_text() == trusted


def openssl(*arguments):
    return subprocess.check_output(["openssl", *arguments], text=True)


def assert_authoritys_key_is_gone():
    own = openssl("pkey", "-pubout", "-in", "tls/key.pem")
    assert own == openssl("x509", "-noout", "-pubkey", "-in", "tls/server.pem")
    assert own != openssl("x509", "-noout", "-pubkey", "-in", "tls/certificate.pem")
    assert stat.S_IMODE(os.stat("tls/key.pem").st_mode) == 0o600
    old = (FIRST / "key.pem").read_text()
    assert [path for path in Path().rglob("*") if path.is_file() and path.read_text() == old] == []


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_a_released_folder_is_still_trusted_through_its_certificate(folder):
    restore(folder)
    for _ in range(2):  # The first start may migrate it.
        assert_trusted(start())
    assert_authoritys_key_is_gone()
    assert_trusted(start("--tls-cert", "tls/certificate.pem", "--tls-key", "tls/key.pem"))


def test_the_first_release_gets_a_leaf_once_with_any_new_name():
    restore(FIRST)
    result = start("--tls-dir", "tls", "--public-url", "https://new.test")
    assert_trusted(result)
    assert "has been replaced" in result.stderr
    assert sorted(os.listdir("tls")) == ["certificate.pem", "key.pem", "server.pem"]
    leaf = openssl("x509", "-text", "-in", "tls/server.pem")
    assert all(fact in leaf for fact in ["CA:FALSE", "10.0.2.2, DNS:new.test", "Not After : Jan 31 00:00:00 2021"])
    strictly = ["-x509_strict", "-purpose", "sslserver", "-no_check_time"]
    assert openssl("verify", *strictly, "-CAfile", "trusted.pem", "tls/server.pem") == "tls/server.pem: OK\n"

    assert "replaced" not in start().stderr
    assert openssl("x509", "-text", "-in", "tls/server.pem") == leaf
    assert "has expired, so it is replaced" in start(client="true", day=EXPIRED).stderr


def test_a_key_behind_a_link_is_destroyed_where_it_is():
    restore(FIRST)
    os.rename("tls/key.pem", "elsewhere.pem")
    os.symlink("../elsewhere.pem", "tls/key.pem")
    assert_trusted(start())
    assert_authoritys_key_is_gone()


def test_servers_that_start_together_migrate_it_once():
    restore(FIRST)
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda _: start(), range(6)))
    for result in results:
        assert_trusted(result)
    assert sum("has been replaced" in result.stderr for result in results) == 1
    assert_authoritys_key_is_gone()


@NEEDS_STRACE
def test_a_crash_at_any_step_of_the_migration_loses_nothing():
    seen = set()
    for _ in crashes(lambda: restore(FIRST), VALID):
        seen.add((Path("tls/server.pem").exists(), Path("tls/key.pem").read_text() == (FIRST / "key.pem").read_text()))
        assert_trusted(start())
        assert_authoritys_key_is_gone()
    assert seen == {(False, True), (True, True), (True, False)}


@NEEDS_STRACE
@pytest.mark.parametrize("folder", [None, *FOLDERS], ids=lambda folder: folder.parent.name if folder else "new")
def test_a_crash_while_a_certificate_is_made_leaves_a_folder_that_opens(folder):
    count = 0
    for _ in crashes(lambda: restore(folder) if folder else shutil.rmtree("tls", ignore_errors=True), EXPIRED):
        result = start(client=CLIENT.replace("trusted.pem", "tls/certificate.pem"), day=EXPIRED)
        assert result.returncode == 0, result.stderr
        count += 1
    assert count >= 9


@NEEDS_STRACE
def test_a_folder_that_cannot_be_written_is_served_with_a_warning():
    restore(FIRST)
    result = start(under=injecting(CALLS[3], "error=EROFS"))
    assert_trusted(result)
    assert "tls/key.pem is still a key that can pose as any site" in result.stderr
    assert sorted(os.listdir("tls")) == ["certificate.pem", "key.pem"]
