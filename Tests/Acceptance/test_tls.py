"""HTTPS, as curl, Python, Node and openssl see it."""

import json
import os
import re
import ssl
import stat
import subprocess
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support import curl

from harness import mockpager, serve

CERTIFICATE = "tls/certificate.pem"


def openssl(*arguments):
    return subprocess.run(["openssl", *arguments], capture_output=True, text=True, check=True).stdout


def make_pair(name, *key_options):
    subject = ["-subj", "/CN=mine", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = key_options or ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    openssl("req", "-x509", *key, *subject, "-keyout", f"{name}.key", "-out", f"{name}.crt")


def download_certificate(server):
    return curl("--insecure", f"{server.url}/_mockpager/certificate.pem").stdout


def fetch_with_curl(url):
    return curl("--cacert", CERTIFICATE, url).stdout


def fetch_with_python(url):
    context = ssl.create_default_context(cafile=CERTIFICATE)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))
    with opener.open(url) as reply:
        return reply.read()


def fetch_with_node(url):
    script = "require('https').get(process.argv[1], reply => reply.pipe(process.stdout))"
    return subprocess.check_output(["node", "-e", script, url], env=os.environ | {"NODE_EXTRA_CA_CERTS": CERTIFICATE})


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("fetch", [fetch_with_curl, fetch_with_python, fetch_with_node])
def test_a_client_that_trusts_the_certificate_gets_https_links(fetch, host):
    with serve("--tls-dir", "tls") as server:
        origin = server.url.replace("127.0.0.1", host)
        page = json.loads(fetch(f"{origin}/v1/curated"))
    assert origin.startswith("https://")
    assert page["next_page"] == f"{origin}/v1/curated?page=2"
    assert page["photos"][0]["url"].startswith(f"{origin}/_images/")


def test_the_certificate_is_refused_until_it_is_trusted(write):
    with serve("--tls") as server:
        assert curl(f"{server.url}/items").returncode == 60
        assert curl("--cacert", write("got.pem", download_certificate(server)), f"{server.url}/items").returncode == 0


def test_the_served_certificate_is_no_authority_and_the_authoritys_key_is_gone():
    with serve("--tls-dir", "tls") as server:
        served = ssl.get_server_certificate(("127.0.0.1", urlsplit(server.url).port))
    assert sorted(os.listdir("tls")) == ["certificate.pem", "key.pem", "server.pem"]
    assert served == Path("tls/server.pem").read_text()
    assert "CA:FALSE" in openssl("x509", "-noout", "-text", "-in", "tls/server.pem")
    assert "CA:TRUE" in openssl("x509", "-noout", "-text", "-in", CERTIFICATE)
    assert openssl("pkey", "-pubout", "-in", "tls/key.pem") != openssl("x509", "-noout", "-pubkey", "-in", CERTIFICATE)


def test_the_certificate_has_the_local_names_and_meets_apples_rules(write):
    with serve("--tls", "--public-url", "https://mock.test:8443") as server:
        served = ssl.get_server_certificate(("127.0.0.1", urlsplit(server.url).port))
    text = openssl("x509", "-noout", "-text", "-in", write("got.pem", served))
    names = re.findall(r"(?:DNS|IP Address):([^,\s]+)", text)
    start, end = map(ssl.cert_time_to_seconds, re.findall(r"Not (?:Before|After) ?: (.+)", text))
    assert names == ["localhost", "127.0.0.1", "0:0:0:0:0:0:0:1", "10.0.2.2", "mock.test"]
    assert end - start <= 398 * 86_400
    assert all(fact in text for fact in ["TLS Web Server Authentication", "ecdsa-with-SHA256", "P-256"])


@pytest.mark.parametrize(("fault", "status"), [("reset", 56), ("close", 52), ("truncate", 18), ("hang", 28)])
def test_faults_reach_the_client(write, fault, status):
    config = write("api.yaml", f"version: 1\nrules: [{{when: {{page: 2}}, fault: {fault}}}]")
    with serve("--tls", "--config", config) as server:
        limit = ["--max-time", "0.5"] if fault == "hang" else []
        assert curl("--insecure", *limit, f"{server.url}/items?page=2").returncode == status
        assert curl("--insecure", "--fail", f"{server.url}/items").returncode == 0


def test_plain_http_on_the_https_port_does_no_harm():
    with serve("--tls") as server:
        assert curl("--fail", server.url.replace("https", "http")).returncode != 0
        assert curl("--insecure", "--fail", f"{server.url}/items").returncode == 0


def test_a_folder_keeps_the_certificate_and_guards_the_key():
    with serve("--tls-dir", "tls") as first, serve("--tls-dir", "tls") as second:
        assert download_certificate(first) == download_certificate(second) == Path(CERTIFICATE).read_text()
    assert stat.S_IMODE(Path("tls/key.pem").stat().st_mode) == 0o600


def test_a_kept_certificate_is_replaced_for_a_new_name_with_a_notice():
    mockpager("run", "--tls-dir", "tls", "--public-url", "https://old.test", "--", "true")
    result = mockpager("run", "--tls-dir", "tls", "--public-url", "https://new.test", "--", "true")
    assert "does not cover new.test" in result.stderr
    assert "DNS:old.test, DNS:new.test" in openssl("x509", "-noout", "-text", "-in", "tls/server.pem")


@pytest.mark.parametrize("key_options", [[], ["-newkey", "rsa:2048", "-nodes"]], ids=["ec", "rsa"])
def test_the_users_own_certificate_is_served(key_options):
    make_pair("mine", *key_options)
    with serve("--tls-cert", "mine.crt", "--tls-key", "mine.key") as server:
        assert curl("--cacert", "mine.crt", "--fail", f"{server.url}/items").returncode == 0


def test_the_users_own_authority_in_a_folder_is_left_alone():
    make_pair("mine")
    os.mkdir("tls")
    os.link("mine.crt", CERTIFICATE)
    assert "tls/key.pem: No such file" in mockpager("run", "--tls-dir", "tls", "--", "true").stderr
    os.link("mine.key", "tls/key.pem")
    assert "mockpager did not make it" in mockpager("run", "--tls-dir", "tls", "--", "true").stderr
    assert {name: os.stat(f"tls/{name}").st_nlink for name in os.listdir("tls")} == {"certificate.pem": 2, "key.pem": 2}


def test_a_file_with_both_parts_never_gives_its_key_away(write):
    make_pair("mine")
    both = write("both.pem", Path("mine.key").read_text() + Path("mine.crt").read_text())
    with serve("--tls-cert", both, "--tls-key", both) as server:
        assert download_certificate(server) == Path("mine.crt").read_text()


@pytest.mark.parametrize(
    ("certificate", "key", "message"),
    [
        ("absent.crt", "mine.key", "absent.crt: No such file"),
        ("empty", "mine.key", "empty: this is not a certificate"),
        ("mine.key", "mine.crt", "mine.key: this is not a certificate"),
        ("mine.crt", "empty", "empty: this is not an unencrypted private key"),
        ("mine.crt", "locked.key", "locked.key: this is not an unencrypted private key"),
        ("mine.crt", "other.key", "other.key: this key does not fit mine.crt"),
    ],
)
def test_a_bad_certificate_or_key_is_named(write, certificate, key, message):
    make_pair("mine")
    make_pair("other")
    write("empty", "")
    openssl("pkey", "-in", "mine.key", "-aes256", "-passout", "pass:secret", "-out", "locked.key")
    result = mockpager("run", "--tls-cert", certificate, "--tls-key", key, "--", "true")
    assert result.returncode == 2
    assert message in result.stderr
