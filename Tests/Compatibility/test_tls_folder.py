"""A --tls-dir folder that a release made goes on working, so devices need not trust a new certificate."""

import os
import shutil
import subprocess

import pytest

from harness import BINARY, ROOT

FOLDERS = sorted(ROOT.glob("Tests/Fixtures/released/*/tls"))
# The certificate has expired, so the server and its client both run on a day when it was valid.
FAKETIME = ["faketime", "-m", "--exclude-monotonic", "2020-06-01 00:00:00"]
CLIENT = 'curl -sSf --cacert trusted.pem "$MOCKPAGER_URL/items?per_page=1" "$MOCKPAGER_URL/_mockpager/certificate.pem"'


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_a_released_folder_is_still_trusted_through_its_certificate(folder, tmp_path):
    trusted = (folder / "certificate.pem").read_text()
    shutil.copytree(folder, tmp_path / "tls")
    (tmp_path / "tls/key.pem").chmod(0o600)  # As the release left it; git keeps no such mode.
    (tmp_path / "trusted.pem").write_text(trusted)

    command = [*FAKETIME, BINARY, "run", "--tls-dir", "tls", "--", "sh", "-c", CLIENT]
    environment = {"PATH": os.environ["PATH"]}
    for _ in range(2):  # The first start may migrate it.
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=60)
        assert result.returncode == 0, result.stderr
        assert result.stdout == '[{"id":1,"name":"Item 1"}]' + trusted
        assert (tmp_path / "tls/certificate.pem").read_text() == trusted
