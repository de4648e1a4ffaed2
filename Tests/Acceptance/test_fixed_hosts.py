"""`--as-host` and `check --tls`: clients that want HTTPS, or have their host built in. Every name here is invented."""

import json
import os
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support import PATIENCE, curl, request, wait_until

from harness import mockpager, serve

HOST = "api.example.test"
AS_HOST = ["--as-host", HOST]
CONNECT = f"CONNECT {HOST}:443 HTTP/1.1\r\nHost: {HOST}:443\r\n\r\n".encode()
# It follows links from the URL in its first argument, and then calls any others, whatever comes of that.
WALKER = """
import json, os, re, sys, urllib.request
url = os.path.expandvars(sys.argv[1]) + "/items"
while url:
    assert url.startswith(os.path.expandvars(sys.argv[1]))
    for attempt in range(3):
        try:
            with urllib.request.urlopen(url) as reply:
                items, links = json.load(reply), reply.headers["Link"]
            break
        except OSError:
            if attempt == 2: raise
    for item in items: print(item["id"])
    url = next(iter(re.findall('<([^>]+)>; rel="next"', links)), None)
for other in sys.argv[2:]:
    try: urllib.request.urlopen(other)
    except OSError: pass
"""


def address(server):
    return "127.0.0.1", urlsplit(server.url).port


def through(server, *arguments):
    """curl, with the server as its proxy and the server's certificate as all that it trusts."""
    Path("trusted.pem").write_text(curl("--insecure", f"{server.url}/_mockpager/certificate.pem").stdout)
    return curl(
        "--noproxy", "", "--proxy", "http://{}:{}".format(*address(server)), "--cacert", "trusted.pem", *arguments
    )


def journal(server):
    return server.json("/_mockpager/requests")["requests"]


def check(*options, urls):
    return mockpager("check", "--endpoint", "items", *options, "--", sys.executable, "-S", "-c", WALKER, *urls)


def environment_of(*options, **inherited):
    script = "import json, os; print(json.dumps(dict(os.environ)))"
    return json.loads(mockpager("run", *options, "--", sys.executable, "-c", script, env=os.environ | inherited).stdout)


@pytest.mark.parametrize("options", [[], ["--tls"], ["--public-url", "https://mock.example.test"]])
def test_links_name_the_host_and_scheme_that_were_asked_for(options):
    with serve(*AS_HOST, "--as-host", "Second.example.test", *options) as server:
        origins = [f"https://{HOST}", f"http://{HOST}", f"https://{HOST}:8443", "https://second.example.test"]
        # The third time, an ordinary request would come from the cache.
        for origin in 3 * origins:
            page = json.loads(through(server, f"{origin}/v1/curated").stdout)
            assert page["next_page"] == f"{origin}/v1/curated?page=2"
        tunnelled = json.loads(through(server, "--proxytunnel", f"http://{HOST}/v1/curated").stdout)
        assert tunnelled["next_page"] == f"http://{HOST}/v1/curated?page=2"
        assert through(server, "--fail", "--output", "image.png", page["photos"][0]["url"]).returncode == 0
        direct = json.loads(curl("--cacert", "trusted.pem", f"{server.url}/v1/curated").stdout)
        assert direct["next_page"] == f"{options[1] if options[1:] else server.url}/v1/curated?page=2"


@pytest.mark.parametrize("options", [[], ["--tls"]])
def test_the_servers_own_url_works_through_the_proxy(options):
    with serve(*AS_HOST, *options) as server:
        for tunnel in [[], ["--proxytunnel"]]:
            page = json.loads(through(server, *tunnel, f"{server.url}/v1/curated").stdout)
            assert page["next_page"] == f"{server.url}/v1/curated?page=2"


def test_another_host_is_refused_and_journalled_and_nothing_is_forwarded():
    with serve(*AS_HOST) as server, socket.create_server(("127.0.0.1", 0)) as bystander:
        beside = "{}:{}".format(*bystander.getsockname())
        assert "403" in through(server, "https://other.example.test/items").stderr
        assert "--as-host other.example.test" in through(server, "http://other.example.test/items").stdout
        assert "forbidden" in through(server, "-H", "Host: other.example.test", f"https://{HOST}/items").stdout
        assert "forbidden" in through(server, "-X", "OPTIONS", "http://other.example.test/_mockpager/health").stdout
        assert "403" in through(server, f"https://{beside}/").stderr
        assert "forbidden" in through(server, f"http://{beside}/").stdout
        entries = journal(server)
        bystander.setblocking(False)
        with pytest.raises(BlockingIOError):
            bystander.accept()
    assert [entry["status"] for entry in entries] == [403] * 6
    assert (entries[0]["method"], entries[0]["url"]) == ("CONNECT", "other.example.test:443")
    assert [entry["actions"][0].split("; add ")[1] for entry in entries] == [
        *["--as-host other.example.test"] * 4,
        *["--as-host 127.0.0.1"] * 2,
    ]


def test_the_log_names_the_flag_to_add():
    result = mockpager("run", *AS_HOST, "--", "curl", "-s", "https://other.example.test/")
    assert "403 CONNECT other.example.test:443" in result.stderr
    assert "add --as-host other.example.test\n" in result.stderr


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (f"CONNECT {HOST}", "a host and a port"),
        (f"CONNECT {HOST}:", "a host and a port"),
        (f"CONNECT {HOST}:99999999999999999999", "a host and a port"),
        (f"CONNECT https://{HOST}:443", "a host and a port"),
        (f"CONNECT me:hunter2@{HOST}:443", "a host and a port"),
        ("CONNECT /items", "a host and a port"),
        ("CONNECT $(id):443", "a host and a port"),
        (f"GET ftp://{HOST}/items", "names a URL"),
        (f"GET http://me:hunter2@{HOST}/items", "names a URL"),
        ("GET items", "names a URL"),
    ],
)
def test_a_malformed_request_is_told_what_is_wrong(line, complaint):
    with serve(*AS_HOST) as server, socket.create_connection(address(server), PATIENCE) as connection:
        connection.sendall(f"{line} HTTP/1.1\r\nHost: {HOST}\r\nConnection: close\r\n\r\n".encode())
        reply = connection.makefile().read()
        assert reply.startswith("HTTP/1.1 400") and complaint in reply
        assert "hunter2" not in reply + json.dumps(journal(server))


def test_a_connect_may_come_in_pieces_while_others_are_served():
    with serve(*AS_HOST) as server, socket.create_connection(address(server), PATIENCE) as connection:
        for piece in [CONNECT[:3], CONNECT[3:20], CONNECT[20:-1]]:
            connection.sendall(piece)
            assert request(f"{server.url}/items").status == 200
        connection.sendall(CONNECT[-1:] + f"GET /items HTTP/1.0\r\nHost: {HOST}\r\n\r\n".encode())
        reply = connection.makefile().read()
    assert reply.startswith("HTTP/1.1 200 Connection established\n\nHTTP/1.1 200 OK")
    assert f"<http://{HOST}/items?page=2>" in reply


def test_a_connect_that_never_ends_is_refused():
    with serve(*AS_HOST) as server, socket.create_connection(address(server), PATIENCE) as connection:
        connection.sendall(CONNECT[:-2] + b"Padding: " + b"x" * 40_000 + b"\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 431"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_callers_that_leave_halfway_leave_no_descriptor_behind():
    with serve(*AS_HOST) as server:
        descriptors = Path(f"/proc/{server.process.pid}/fd")
        before = len(os.listdir(descriptors))
        for start in [b"", b"CONN", CONNECT[:-2], CONNECT, CONNECT + b"\x16\x03", b"\xff\x00"]:
            with socket.create_connection(address(server), PATIENCE) as connection:
                connection.sendall(start)
        assert request(f"{server.url}/items").status == 200
        wait_until(lambda: len(os.listdir(descriptors)) == before)


@pytest.mark.parametrize("options", [[], ["--host", "0.0.0.0"]])
def test_the_control_api_takes_the_proxy_for_a_relay(options):
    with serve(*AS_HOST, "--as-host", "192.0.2.1", *options) as server:
        for origin in [
            f"https://{HOST}",
            f"http://{HOST}",
            "http://192.0.2.1",
            server.url.replace("0.0.0.0", "127.0.0.1"),
        ]:
            for how in [[], ["--proxytunnel"], ["--proxytunnel", "-H", "Host: localhost"]]:
                assert '"forbidden"' in through(server, *how, f"{origin}/_mockpager/requests").stdout
        assert '"ok"' in through(server, f"https://{HOST}/_mockpager/health").stdout


def test_the_control_token_is_needed_through_the_proxy_too():
    with serve(*AS_HOST, "--control-token", "secret") as server:
        proxy = ["--noproxy", "", "--proxy", server.url, f"{server.url}/_mockpager/requests"]
        assert '"unauthorized"' in curl(*proxy).stdout
        assert '"requests"' in curl(*proxy, "-H", "Authorization: Bearer secret").stdout


@pytest.mark.parametrize(("fault", "status"), [("reset", 56), ("close", 52), ("truncate", 18), ("hang", 28)])
def test_faults_reach_the_client_in_a_tunnel(write, fault, status):
    config = write("api.yaml", f"version: 1\nrules: [{{when: {{page: 2}}, fault: {fault}}}]")
    with serve(*AS_HOST, "--config", config) as server:
        limit = ["--max-time", "1"] if fault == "hang" else []
        assert through(server, *limit, f"https://{HOST}/items?page=2").returncode == status
        assert through(server, "--fail", f"https://{HOST}/items").returncode == 0


def test_a_reply_in_a_tunnel_is_delayed():
    with serve(*AS_HOST, "--latency", "300ms") as server:
        timing = through(server, "--output", "page", "--write-out", "%{time_starttransfer}", f"https://{HOST}/items")
    assert float(timing.stdout) >= 0.3


def test_a_reply_in_a_tunnel_is_held_and_a_client_that_leaves_is_noticed():
    with serve(*AS_HOST) as server, ThreadPoolExecutor() as pool:
        server.json("/_mockpager/rules", {"hold": "gate"})
        waiting = pool.submit(through, server, "--fail", f"https://{HOST}/items")
        wait_until(lambda: journal(server))
        with socket.create_connection(address(server), PATIENCE) as connection:
            connection.sendall(CONNECT)
            assert connection.recv(100).startswith(b"HTTP/1.1 200")
            context = ssl.create_default_context(cafile="trusted.pem")
            context.verify_flags |= ssl.VERIFY_X509_STRICT
            with context.wrap_socket(connection, server_hostname=HOST) as tunnel:
                tunnel.sendall(f"GET /items HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())
                wait_until(lambda: len(journal(server)) == 2)
        wait_until(lambda: [entry["outcome"] for entry in journal(server)] == ["pending", "abandoned"])
        server.json("/_mockpager/holds/gate/release", method="POST")
        assert waiting.result().returncode == 0


def test_a_kept_certificate_is_not_touched_for_the_sake_of_a_host():
    with serve("--tls-dir", "tls"):
        kept = {file: file.read_bytes() for file in Path("tls").iterdir()}
    with serve("--tls-dir", "tls", *AS_HOST) as server:
        assert through(server, "--fail", f"https://{HOST}/items").returncode == 0
        assert curl("--fail", "--cacert", "tls/certificate.pem", f"{server.url}/items").returncode == 0
    assert {file: file.read_bytes() for file in Path("tls").iterdir()} == kept


def test_a_new_folder_keeps_the_hosts_certificate_without_the_authoritys_key():
    for _ in range(2):
        with serve("--tls-dir", "tls", *AS_HOST) as server:
            assert through(server, "--fail", f"https://{HOST}/items").returncode == 0
            assert Path("trusted.pem").read_text() == Path("tls/certificate.pem").read_text()
    assert sorted(os.listdir("tls")) == ["certificate.pem", "key.pem", "server.pem"]
    key = subprocess.check_output(["openssl", "pkey", "-pubout", "-in", "tls/key.pem"])
    assert key == subprocess.check_output(["openssl", "x509", "-noout", "-pubkey", "-in", "tls/server.pem"])


@pytest.mark.parametrize("name", [f"https://{HOST}", f"{HOST}:443", "*.example.test", "a b", "a..b", "-x"])
def test_a_host_must_be_only_a_name(name):
    result = mockpager("run", f"--as-host={name}", "--tls-dir", "tls", "--", "true")
    assert result.returncode == 2 and "--as-host: expected a host name" in result.stderr
    assert not Path("tls").exists()


def test_no_inherited_variable_can_lead_round_the_proxy():
    inherited = dict.fromkeys(["NO_PROXY", "no_proxy", "No_Proxy", "npm_config_no_proxy"], "*")
    seen = environment_of(*AS_HOST, **inherited, HTTPS_PROXY="http://proxy.example.test")
    assert {name: value for name, value in seen.items() if name.lower().endswith("_proxy")} == {
        spell(name): value
        for spell in [str.lower, str.upper]
        for name, value in [
            *[(f"{scheme}_proxy", seen["MOCKPAGER_URL"]) for scheme in ["http", "https", "all"]],
            ("no_proxy", "127.0.0.1,localhost"),
        ]
    } | {"NODE_USE_ENV_PROXY": "1"}
    assert environment_of("--as-host", "api.localhost")["no_proxy"] == "127.0.0.1"


def test_the_certificate_is_handed_over_only_under_https_and_its_file_is_removed():
    names = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "AWS_CA_BUNDLE"]
    inherited = dict.fromkeys([*names, "no_proxy"], "mine")
    assert inherited.items() <= environment_of(**inherited).items()
    seen = environment_of("--tls", **inherited)
    (file,) = {seen[name] for name in names}
    assert file.endswith("/certificate.pem") and not Path(file).parent.exists()
    assert seen["no_proxy"] == "mine"
    assert environment_of("--tls-dir", "tls")["SSL_CERT_FILE"] == os.path.realpath("tls/certificate.pem")


def test_a_certificate_that_another_signed_leaves_the_commands_trust_alone():
    with serve("--tls-dir", "tls"):
        options = ["--tls-cert", "tls/server.pem", "--tls-key", "tls/key.pem"]
    assert environment_of(*options, SSL_CERT_FILE="mine")["SSL_CERT_FILE"] == "mine"


def test_node_trusts_what_run_hands_it():
    script = "require('https').get(process.env.MOCKPAGER_URL + '/items', reply => reply.pipe(process.stdout))"
    assert mockpager("run", "--tls", "--items", "1", "--", "node", "-e", script).stdout == '[{"id":1,"name":"Item 1"}]'


@pytest.mark.parametrize(
    ("options", "url"), [(["--tls"], "$MOCKPAGER_URL"), (AS_HOST, "$MOCKPAGER_URL"), (AS_HOST, f"https://{HOST}")]
)
def test_check_judges_a_client_as_it_would_over_plain_http(options, url):
    scenarios = ["--scenario", "connection-reset", "--scenario", "insert-few", "--format", "json"]
    report = json.loads(check(*options, *scenarios, urls=[url]).stdout)
    assert [each["result"] for each in report["scenarios"]] == ["pass", "pass", "fail"]
    assert report["scenarios"][2]["findings"][0]["code"] == "duplicate-item"
    assert " ".join(options) in report["scenarios"][2]["replay"]


def test_check_says_which_host_to_add():
    result = check(*AS_HOST, urls=["https://other.example.test"])
    assert result.returncode == 1
    assert "was refused with a 403: mockpager forwards nothing to other.example.test; add --as-host" in result.stdout


@pytest.mark.parametrize("form", ["text", "json", "junit"])
def test_a_refused_host_that_the_client_can_do_without_is_reported_and_fails_nothing(form):
    urls = [f"https://{HOST}", "https://telemetry.example.test"]
    result = check(*AS_HOST, "--scenario", "server-error", "--format", form, urls=urls)
    assert result.returncode == 0
    assert result.stdout.count("add --as-host telemetry.example.test") == 1
