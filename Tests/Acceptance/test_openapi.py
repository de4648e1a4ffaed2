"""/_mockpager/openapi.json is valid OpenAPI, and tells the truth about real replies."""

import http.client
import json
import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from harness import ROOT, serve

PRESETS = sorted(path.stem for path in (ROOT / "data/presets").glob("*.yaml"))
# For the endpoints whose positions are not numbers: the parameter, and how to get its next value from a reply.
# None means that only the Link header has it.
CURSORS = {
    "stripe": ("starting_after", lambda body: body["data"][-1]["id"]),
    "slack": ("cursor", lambda body: body["response_metadata"]["next_cursor"]),
    "google": ("pageToken", lambda body: body["nextPageToken"]),
    "aws": ("NextToken", lambda body: body["NextToken"]),
    "notion": ("start_cursor", lambda body: body["next_cursor"]),
    "relay": ("variables.after", lambda body: body["data"]["items"]["pageInfo"]["endCursor"]),
    "odata": ("$skiptoken", lambda body: parse_qs(urlsplit(body["@odata.nextLink"]).query)["$skiptoken"][0]),
    "elasticsearch": ("search_after", lambda body: body["hits"]["hits"][-1]["sort"]),
    "dynamodb": ("ExclusiveStartKey", lambda body: body["LastEvaluatedKey"]),
    "kubernetes": ("continue", lambda body: body["metadata"]["continue"]),
    "mastodon": ("max_id", lambda body: body[-1]["id"]),
    "hubspot": ("after", lambda body: body["paging"]["next"]["after"]),
    "shopify": ("page_info", None),
}
NUMBERS = {"page", "page_number", "first_page", "page[number]", "_page", "offset"}
# Rows whose fields differ in type, or are missing, as in a real export.
ROWS = [{"id": n, "price": n / 2, "tags": ["new"] * (n % 3), "owner": {"id": n} if n % 4 else None} for n in range(25)]
ROWS[-1] = {"id": 99, "note": "only here"}

RULES = [
    {"when": {"endpoint": "items", "page": [1, "last"], "params": {"per_page": 20}}, "times": 1, "insert": 2},
    {"when": {"request": [7, 8], "every": 2, "chance": 0.5}, "delay": "1ms..2ms", "drip": {"median": 1, "p99": "2ms"}},
    {"when": {"page": 9}, "fail": {"status": 429, "retry_after": 1, "retry_after_format": "date"}, "hold": "gate"},
    {"when": {"page": 9}, "rate_limit": {"requests": 5, "per": "1s"}, "fault": "html", "quirk": ["short-page"]},
    {"when": {"nth_page": [2, 3]}, "insert": {"count": "2.5 pages", "fit": True}, "delete": {"fit": True}},
    {"when": {"nth_page": 4}, "move": {"from": 0, "to": 5, "fit": True}, "update": {"set": "any", "fit": True}},
]
CHANGES = [
    {"insert": {"count": "page", "at": "tail", "items": [{"name": "Mine"}]}, "delete": {"ids": [3]}},
    {"move": {"from": 5, "to": "head"}, "update": {"id": 4, "set": {"name": "Renamed"}}},
]
# Method, route, query and body. They run after a walk, so that no list in a reply is empty.
CONTROL_CALLS = [
    ("get", "/health", {}, None),
    ("get", "/", {}, None),
    ("get", "/openapi.json", {}, None),
    ("get", "/certificate.pem", {}, None),
    ("get", "/sandboxes", {}, None),
    ("get", "/sandbox", {}, None),
    ("put", "/sandbox", {}, {"seed": 2, "items": 5, "page_size": None, "scenarios": ["append"], "rules": RULES}),
    ("patch", "/sandbox", {}, {"latency": {"median": "1ms", "p99": 2}}),
    ("delete", "/sandbox", {}, None),
    ("post", "/reset", {}, None),
    ("post", "/refresh", {}, None),
    ("post", "/rules", {}, RULES[0]),
    ("get", "/collections/{name}", {"offset": 1, "limit": 5}, None),
    ("get", "/collections/{name}", {"items": "true"}, None),
    ("post", "/collections/{name}/changes", {}, CHANGES),
    ("get", "/holds/{name}", {"wait": "1ms"}, None),
    ("post", "/holds/{name}/release", {}, None),
    ("get", "/requests", {"after": 1, "last": 9}, None),
    ("post", "/verdict", {}, {"ids": [1, 1, "x"], "scope": "visited", "strict": True, "ignore": ["loop"]}),
    ("post", "/verdict", {}, {"items": [{"id": 1}], "lists": "all", "ignore": ["retry-storm", "stale-copy"]}),
    ("post", "/verdict", {}, {"collection": "photos", "lists": "all", "params": {"query": ["cars", "boats"]}}),
    ("get", "/overview", {}, None),
    ("get", "/map", {"cells": 7}, None),
]


@dataclass
class Operation:
    """One method of one path, called as the document describes it."""

    document: dict
    path: str
    method: str
    reply_headers: http.client.HTTPMessage | None = None

    @property
    def description(self):
        return self.document["paths"][self.path][self.method]

    def parameters(self, place):
        return {each["name"] for each in self.description.get("parameters", []) if each.get("in") == place}

    def check_request(self, body):
        self.check(body, self.description["requestBody"]["content"]["application/json"]["schema"])

    def check(self, value, schema):
        Draft202012Validator({**schema, "components": self.document["components"]}).validate(value)

    def send(self, values=None, body=None, headers=None):
        """Returns the status and the body, once they have matched the document."""
        values, headers = dict(values or {}), dict(headers or {})
        for parameter in self.description.get("parameters", []):
            if parameter.get("required"):
                place = headers if parameter["in"] == "header" else values
                place.setdefault(parameter["name"], parameter["schema"].get("const", "1"))
        target = re.sub(r"\{(\w+)\}", lambda capture: str(values.pop(capture[1])), self.path)
        if body is None and self.method != "get":
            body, values = nested(values), {}
        connection = http.client.HTTPConnection(urlsplit(self.document["servers"][0]["url"]).netloc, timeout=30)
        payload = None if body is None else json.dumps(body)
        headers["Content-Type"] = "application/json"
        connection.request(self.method.upper(), f"{target}?{urlencode(values)}", payload, headers)
        with connection.getresponse() as reply:
            media, text = reply.headers.get_content_type(), reply.read().decode()
        connection.close()
        self.reply_headers = reply.headers

        responses = self.description["responses"]
        response = responses.get(str(reply.status), responses["default"])
        if "$ref" in response:
            response = self.document["components"]["responses"][response["$ref"].rpartition("/")[2]]
        if "content" not in response:
            assert text == ""
            return reply.status, None
        content = {name.partition(";")[0]: entry for name, entry in response["content"].items()}
        value = json.loads(text) if "json" in media else text
        self.check(value, (content.get(media) or content["*/*"])["schema"])
        return reply.status, value


def nested(values):
    """{"a.b": 1} as {"a": {"b": 1}}."""
    body = {}
    for name, value in values.items():
        parent, _, key = name.rpartition(".")
        (body.setdefault(parent, {}) if parent else body)[key] = value
    return body


def operations(document):
    return [
        Operation(document, path, method)
        for path, item in document["paths"].items()
        for method in item
        if method != "parameters"
    ]


def served(server, summary=None):
    found = operations(server.json("/_mockpager/openapi.json"))
    return [
        operation
        for operation in found
        if not operation.path.startswith("/_mockpager/") and summary in (None, operation.description["summary"])
    ]


def paged(server):
    found = [operation for operation in served(server) if "A page" in str(operation.description["responses"])]
    assert found
    return found


def position(operation):
    """The name of the parameter that picks a page, and its first value: None for a cursor."""
    if cursor := CURSORS.get(operation.description["tags"][0]):
        return cursor[0], None
    parameter = next(parameter for parameter in operation.description["parameters"] if parameter["name"] in NUMBERS)
    # A page may also be a word, such as "last".
    number, *_ = parameter["schema"].get("anyOf", [parameter["schema"]])
    return parameter["name"], number["minimum"]


def next_cursor(operation, body):
    name, read = CURSORS[operation.description["tags"][0]]
    if read is None:
        link = re.search(r'<([^>]+)>; rel="next"', operation.reply_headers["Link"])[1]
        return parse_qs(urlsplit(link).query)[name][0]
    value = read(body)
    return value if operation.method != "get" or isinstance(value, str) else json.dumps(value)


def restart(server, **settings):
    server.json("/_mockpager/sandbox", {"page_size": 10, **settings}, "PUT")


def journal(server):
    return server.json("/_mockpager/requests")["requests"]


@pytest.fixture(scope="module", params=["built-in", "data", *PRESETS])
def server(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("openapi") / "orders.json"
    data.write_text(json.dumps(ROWS))
    with serve(*{"built-in": [], "data": ["--data", data]}.get(request.param, ["--preset", request.param])) as running:
        yield running


def test_document_is_valid_openapi(server):
    errors = OpenAPIV31SpecValidator(server.json("/_mockpager/openapi.json")).iter_errors()
    assert [error.message for error in errors] == []


def test_first_middle_and_last_pages_match(server):
    for operation in paged(server):
        restart(server, items=25)
        name, first = position(operation)
        _, body = operation.send({} if first is None else {name: first})
        for turn in (1, 2):
            if first is None:
                value = next_cursor(operation, body)
            else:
                value = first + turn * (10 if name == "offset" else 1)
            _, body = operation.send({name: value})
        assert [len(entry["ids"]) for entry in journal(server)] == [10, 10, 5], operation.path


def test_empty_list_and_page_past_the_end_match(server):
    for operation in paged(server):
        restart(server, items=0)
        name, first = position(operation)
        assert operation.send()[0] == 200
        if first is not None:
            operation.send({name: 99})
        assert not any(entry["ids"] for entry in journal(server))


def test_errors_match(server):
    for operation in paged(server):
        restart(server, rules=[{"times": 1, "fail": {"status": 429, "retry_after": 1}}, {"times": 1, "fail": 503}])
        assert operation.send()[0] >= 400
        assert operation.send()[0] == 503
        operation.send({position(operation)[0]: "junk"})


def test_fixed_replies_and_single_items_match(server):
    restart(server)
    for operation in served(server):
        assert operation.send()[0] in (200, 404)
    for operation in served(server, "One item"):
        assert operation.send({"id": "no-such-id"})[0] == 404


@pytest.fixture(scope="module")
def shaped_server():
    with serve("--config", ROOT / "Tests/Acceptance/shaped_api.yaml") as running:
        yield running


@pytest.fixture
def shaped(shaped_server):
    """Finds an operation of shaped_api.yaml, in a sandbox that has just been emptied."""
    shaped_server.json("/_mockpager/sandbox", {}, "PUT")
    document = shaped_server.json("/_mockpager/openapi.json")
    return lambda method, path: Operation(document, path, method)


def sent(operation, status, *arguments, **options):
    """The body of a reply whose status the document lists, and does not leave to its default."""
    found, body = operation.send(*arguments, **options)
    assert found == status, body
    assert str(status) in operation.description["responses"]
    return body


def test_a_shaped_document_is_valid_openapi(shaped_server):
    test_document_is_valid_openapi(shaped_server)


def test_writes_and_their_refusals_match(shaped):
    create = shaped("post", "/notes")
    create.check_request({"text": "Mine"})
    note = {"id": sent(create, 201, body={"text": "Mine"})["id"]}
    assert "Location" in create.description["responses"]["201"]["headers"]
    assert create.send(body=note)[0] == 409
    assert create.send(body=[])[0] == 400
    for method, body in [("patch", {"done": True}), ("put", {"text": "Only this"})]:
        update = shaped(method, "/notes/{id}")
        update.check_request(body)
        sent(update, 200, note, body)
        assert update.send({"id": 999}, body)[0] == 404
    sent(shaped("get", "/notes/{id}"), 200, note)
    sent(shaped("get", "/notes"), 200)
    sent(shaped("delete", "/notes/{id}"), 204, note)


def test_a_change_by_a_fixed_endpoint_matches(shaped):
    finish = shaped("post", "/notes/{id}/done")
    sent(finish, 200, {"id": 1})
    assert finish.send({"id": 999})[0] == 404


def test_parts_that_come_and_go_match(shaped):
    first, last = (sent(shaped("get", "/parts"), 200, {"page": page}) for page in (1, 2))
    assert ("paging" in first, first["back"], len(first["links"])) == (True, None, 1)
    assert ("paging" in last, last["back"], last["links"]) == (False, {"href": "/parts?page=1"}, [])


def test_keys_and_what_each_adds_match(shaped):
    search = shaped("post", "/search")
    after = {"search_after": sent(search, 200)["hits"][-1]["sort"]}
    search.check_request(after)
    assert [hit["id"] for hit in sent(search, 200, body=after)["hits"]] == [4, 5]
    assert search.send(body={"search_after": [1, 2, 3]})[0] == 400

    scan = shaped("post", "/scan")
    start = {"start": sent(scan, 200)["last"]}
    scan.check_request(start)
    assert "last" not in sent(scan, 200, body=start)

    since = shaped("get", "/since")
    assert sent(since, 200, {"since_id": 0})["next"] == 3


def test_header_parameters_match(shaped):
    ranges = shaped("get", "/ranges")
    assert {"Range", "X-Done"} <= ranges.parameters("header")
    assert not any("header:" in name for name in ranges.parameters("query"))
    assert len(sent(ranges, 200, headers={"Range": "1-2"})) == 2
    assert ranges.send(headers={"Range": "junk"})[0] == 400
    entry = sent(shaped("get", "/_mockpager/requests"), 200)["requests"][0]
    assert entry["position"]["value"] == "1-2"


def test_tokens_and_standing_refusals_match(shaped):
    private = shaped("get", "/private")
    assert private.description["security"]
    assert private.send() == (401, {"denied": "unauthorized"})
    bearer = {"Authorization": "Bearer " + sent(shaped("post", "/login"), 200)["token"]}
    sent(private, 200, headers=bearer)
    assert private.send({"page": 2}, headers=bearer)[1]["error"]["code"] == "too-deep"
    rules, expiry = shaped("post", "/_mockpager/rules"), {"expire_tokens": True}
    rules.check_request(expiry)
    sent(rules, 200, body=expiry)
    assert private.send(headers=bearer)[0] == 401


def test_what_a_change_needs_is_described(shaped):
    retitle = shaped("post", "/retitle")
    schema = retitle.description["requestBody"]["content"]["application/json"]["schema"]
    assert (set(schema["properties"]), schema["required"]) == ({"note", "text", "by"}, ["note", "text"])
    sent(retitle, 200, body={"note": "1", "text": "New"})


def test_a_filter_that_the_cursor_remembers_is_not_required_beside_it(shaped):
    remembering = shaped("get", "/remembering")
    cursor = sent(remembering, 200, {"done": "false"})["next"]
    assert len(sent(remembering, 200, {"cursor": cursor})["rows"]) == 2


def test_an_unchanged_page_matches(shaped):
    notes = shaped("get", "/notes")
    sent(notes, 200)
    sent(notes, 304, headers={"If-None-Match": notes.reply_headers["ETag"]})


def test_children_match(shaped):
    comments = shaped("get", "/notes/{note}/comments")
    assert [comment["note"] for comment in sent(comments, 200, {"note": 2})] == [2, 2]
    assert comments.send({"note": 999})[0] == 404
    assert sent(shaped("get", "/_mockpager/collections/{name}"), 200, {"name": "comments", "parent": 2})["total"] == 2


@pytest.fixture
def walked():
    """A server whose journal has a page, a repeat, a refusal and an unknown path, and which holds a reply."""
    with serve("--insert", "2", "--after-page", "1") as running:
        server_host = urlsplit(running.url).netloc
        running.json("/_mockpager/rules", {"when": {"page": 3}, "hold": "items"})
        connection = http.client.HTTPConnection(server_host, timeout=30)
        for target in ("/items", "/items?page=2", "/items?page=junk", "/nowhere"):
            connection.request("GET", target)
            connection.getresponse().read()
        connection.request("GET", "/items?page=3")
        assert running.json("/_mockpager/holds/items?wait=30s") == {"held": 1}
        yield running.json("/_mockpager/openapi.json")
        connection.close()


@pytest.mark.parametrize(
    ("method", "route", "query", "body"), CONTROL_CALLS, ids=[" ".join(c[:2]) for c in CONTROL_CALLS]
)
def test_control_call_and_its_reply_match(walked, method, route, query, body):
    operation = Operation(walked, "/_mockpager" + route, method)
    if body is not None:
        operation.check_request(body)
    name = {"name": "items"} if "{name}" in route else {}
    status, _ = operation.send(name | query, {} if body is None and method != "get" else body)
    assert status == (404 if route == "/certificate.pem" else 200)


def test_every_described_control_route_is_called(walked):
    described = {(o.method, o.path.removeprefix("/_mockpager")) for o in operations(walked) if "_mockpager" in o.path}
    called_below = {("get", "/requests/{n}/body"), ("post", "/checks"), ("get", "/checks/{id}")}
    called_below |= {("post", "/checks/{id}/results"), ("post", "/checks/{id}/lines"), ("delete", "/checks/{id}")}
    assert described == {call[:2] for call in CONTROL_CALLS} | called_below


def test_a_reply_body_matches(walked):
    own = {"Mockpager-Sandbox": "body"}
    _, page = Operation(walked, "/items", "get").send(headers=own)
    body = Operation(walked, "/_mockpager/requests/{n}/body", "get")
    assert json.loads(body.send({"n": 1}, headers=own)[1]["body"]) == page
    assert body.send({"n": 2}, headers=own)[0] == 404


def test_the_calls_of_a_check_match(walked):
    start = Operation(walked, "/_mockpager/checks", "post")
    # The server reads no file for a caller.
    assert "unknown scenario" in start.send(body={"endpoint": "items", "scenario": "./a.yaml"})[1]["error"]["message"]
    options = {"endpoint": "items", "scenario": ["append", {"name": "own.yaml", "text": "rules: []"}], "jobs": 1}
    start.check_request(options)
    check = {"id": start.send(body=options)[1]["check"]}
    events = Operation(walked, "/_mockpager/checks/{id}", "get")
    assert events.send(check | {"wait": "30s"})[1]["events"][0]["scenario"] == "baseline"
    results = Operation(walked, "/_mockpager/checks/{id}/results", "post")
    assert results.send(check, {"run": 2, "ids": []})[0] == 400
    assert results.send(check, {"run": 1, "error": "no network"})[0] == 200
    (last,) = events.send(check | {"after": 1, "wait": "30s"})[1]["events"]
    assert last["report"]["scenarios"][0]["stderr"] == "no network"
    assert Operation(walked, "/_mockpager/checks/{id}", "delete").send(check, {})[0] == 200
    assert events.send(check)[0] == 404


def test_the_lines_of_a_feed_match(walked):
    start, options = Operation(walked, "/_mockpager/checks", "post"), {"endpoint": "items", "feed": True}
    start.check_request(options)
    check = {"id": start.send(body=options)[1]["check"]}
    Operation(walked, "/_mockpager/checks/{id}", "get").send(check | {"wait": "30s"})
    lines = Operation(walked, "/_mockpager/checks/{id}/lines", "post")
    assert lines.send(check, {"run": 1, "line": {"gestures": ["appear", "more"]}})[1] == {"line": {"do": "appear"}}
    assert lines.send(check, {"run": 1, "line": {"rows": []}})[1] == {"line": None}
    assert Operation(walked, "/_mockpager/checks/{id}", "delete").send(check, {})[0] == 200


def test_map_and_verdict_of_an_unused_sandbox_match(walked):
    fresh = {"Mockpager-Sandbox": "fresh"}
    assert Operation(walked, "/_mockpager/map", "get").send(headers=fresh)[1]["cells"] == []
    assert Operation(walked, "/_mockpager/verdict", "post").send(headers=fresh)[1]["result"] == "inconclusive"


def test_control_refusals_match(walked):
    assert Operation(walked, "/_mockpager/rules", "post").send(body={"isnert": 1})[0] == 400
    assert Operation(walked, "/_mockpager/requests", "get").send({"after": "junk"})[1]["error"]["param"] == "after"
    assert Operation(walked, "/_mockpager/sandbox", "get").send(headers={"Origin": "https://example.com"})[0] == 403
