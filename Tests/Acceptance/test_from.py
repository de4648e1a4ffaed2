"""`--from` with each kind of source, as people save it."""

import base64
import codecs
import json
import select
import socket
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml
from support import CLIENT, request

from harness import mockpager, serve

HOST = "https://api.shop.example"
THING = {"type": "object", "required": ["id"], "properties": {"id": {"type": "integer"}, "name": {"type": "string"}}}
THINGS = {"type": "array", "items": THING}
TEXT = {"type": "string"}


def things(*ids):
    return [{"id": id, "name": f"Thing number {id}"} for id in ids]


def saved(name, document):
    Path(name).write_text(json.dumps(document, indent=1))
    return name


def draft(*arguments):
    result = mockpager("init", *arguments)
    assert result.returncode == 0, result.stderr
    return result


def refusal(*arguments):
    result = mockpager(*arguments, timeout=30)
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr


def routes(*arguments):
    endpoints = yaml.safe_load(draft(*arguments).stdout)["endpoints"].values()
    return [" ".join([*endpoint.get("methods", ["GET"]), endpoint["path"]]) for endpoint in endpoints]


def walk(fetch, onward):
    """The bodies of a list. `fetch` takes a position, None at first; `onward` finds the next in a body."""
    pages = [fetch(None)]
    while position := onward(pages[-1]):
        assert len(pages) < 100, "the list never ends"
        pages.append(fetch(position))
    return pages


def by_parameter(server, path, name, **others):
    return lambda position: server.json(f"{path}?{urlencode(others | ({name: position} if position else {}))}")


def by_link(server, first):
    def fetch(link):
        assert link is None or link.startswith(server.url)
        return server.json(link.removeprefix(server.url) if link else first)

    return fetch


def count(pages, items):
    """How many items a walk got, none of them twice."""
    ids = [item["id"] for page in pages for item in items(page)]
    assert len(ids) == len(set(ids))
    return len(ids)


# Saved responses


@pytest.mark.parametrize("end", [{"next": None}, {"next": ""}, {}], ids=["null", "empty", "absent"])
def test_a_last_page_settles_how_the_end_is_spelled(end):
    first = ["--from", saved("1.json", {"data": things(1, 2), "next": "c2Vjb25k"}), "--url", f"{HOST}/things?limit=2"]
    last = ["--from", saved("2.json", {"data": things(3)} | end), "--url", f"{HOST}/things?limit=2&from=c2Vjb25k"]

    def line_of_next(*arguments):
        return next(line for line in draft(*arguments).stdout.splitlines() if line.strip().startswith("next:"))

    assert "# guess" in line_of_next(*first)
    assert "# guess" not in line_of_next(*first, *last)
    with serve(*first, *last) as server:
        pages = walk(by_parameter(server, "/things", "from", limit=20), lambda body: body.get("next"))
    assert count(pages, lambda body: body["data"]) == 95
    assert {key: value for key, value in pages[-1].items() if key != "data"} == end


def test_responses_of_two_lists_give_two_endpoints():
    page = saved("page.json", {"data": things(3, 4), "page": 2, "total": 9})
    arguments = ["--from", page, "--url", f"{HOST}/cats?page=2", "--from", page, "--url", f"{HOST}/dogs?page=2"]
    assert routes(*arguments) == ["GET /cats", "GET /dogs"]
    assert "GET /dogs: page paging by `page`; 9 items in 5 pages; " in draft(*arguments).stderr


def test_a_url_needs_a_response_of_its_own():
    page = saved("page.json", {"data": things(1)})
    assert "--url" in refusal("init", "--from", page, "--url", "/a", "--url", "/b")


# HAR

CREDENTIALS = {
    "bearer": "eyJhbGciOiJIUzI1NiJ9.c3ViamVjdA.c2lnbmVk",
    "header": "hdr4471",
    "cookie": "crumb8812",
    "set-cookie": "crumb9923",
    "query": "qry5530",
    "signature": "sig6641",
    "request body": "pwd7752",
    "reply": "rep3319",
    "reply header": "xsrf2208",
    "item": "itm1197",
}
REVIEWS = "query Reviews($first: Int, $after: String) { reviews(first: $first, after: $after) { edges { cursor } } }"
KEYS = f"api_key={CREDENTIALS['query']}&signature={CREDENTIALS['signature']}"


def entry(target, body, post=None, status=200, mime="application/json; charset=utf-8", in_base64=False):
    def pairs(members):
        return [{"name": name, "value": value} for name, value in members.items()]

    text = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
    content = {"text": base64.b64encode(text).decode(), "encoding": "base64"} if in_base64 else {"text": text.decode()}
    sent = {
        ":authority": HOST.removeprefix("https://"),
        "authorization": f"Bearer {CREDENTIALS['bearer']}",
        "x-api-key": CREDENTIALS["header"],
        "cookie": f"session={CREDENTIALS['cookie']}",
    }
    received = {
        "content-type": mime,
        "content-encoding": "gzip",
        "set-cookie": f"session={CREDENTIALS['set-cookie']}; HttpOnly",
        "x-csrf-token": CREDENTIALS["reply header"],
    }
    return {
        "startedDateTime": "2025-03-01T10:00:00.000Z",
        "request": {
            "method": "GET" if post is None else "POST",
            "url": HOST + target,
            "headers": pairs(sent),
            "cookies": pairs({"session": CREDENTIALS["cookie"]}),
        }
        | ({} if post is None else {"postData": {"mimeType": "application/json", "text": json.dumps(post)}}),
        "response": {"status": status, "headers": pairs(received), "content": {"mimeType": mime} | content},
    }


def har(*entries):
    return {"log": {"version": "1.2", "creator": {"name": "WebInspector"}, "pages": [], "entries": list(entries)}}


def browsing():
    def orders(number, *ids):
        items = [item | {"access_token": CREDENTIALS["item"]} for item in things(*ids)]
        link = f"{HOST}/v1/orders?page={number + 1}&per_page=2&{KEYS}"
        body = {"orders": items, "total": 45, "next": link, "session_token": CREDENTIALS["reply"]}
        return entry(f"/v1/orders?page={number}&per_page=2&{KEYS}", body)

    def search(ids, onward, **position):
        post = {"query": "lamp", "page_size": 2, "password": CREDENTIALS["request body"]} | position
        return entry("/v1/search", {"results": things(*ids), "next_cursor": onward, "has_more": bool(onward)}, post)

    def graphql(ids, after):
        edges = [{"cursor": f"Y3Vyc29y{item['id']}", "node": item} for item in things(*ids)]
        connection = {"edges": edges, "pageInfo": {"hasNextPage": True, "endCursor": edges[-1]["cursor"]}}
        post = {"query": REVIEWS, "variables": {"first": 2, "after": after}}
        return entry("/graphql", {"data": {"reviews": connection}}, post)

    tags = {"count": 30, "offset": 2, "items": [{"id": 3, "name": "Café ÿÿÿ???"}, {"id": 4, "name": ">>>>"}]}
    return har(
        entry("/", b"<!doctype html><title>Shop</title>", mime="text/html"),
        entry("/logo.png", b"\x89PNG\r\n\x1a\n\x00\x00", mime="image/png", in_base64=True),
        entry("/login", {"token": CREDENTIALS["bearer"]}, {"password": CREDENTIALS["request body"]}),
        entry("/v1/orders?page=1", {"errors": [{"code": "expired"}]}, status=401),
        orders(1, 1, 2),
        entry("/v1/currencies", {"data": things(1, 2)}),
        search([1, 2], "b253YXJk"),
        orders(2, 3, 4),
        entry("/v1/tags?offset=2&limit=2", tags, in_base64=True),
        entry("/v1/cancelled", b"", status=0),
        search([3], None, start_cursor="b253YXJk"),
        entry("/graphql", {"data": {"viewer": {"id": 1}}}, {"query": "{ viewer { id } }"}),
        graphql([1, 2], None),
        graphql([3, 4], "Y3Vyc29y2"),
    )


def test_a_capture_gives_an_endpoint_for_each_call():
    file = saved("shop.har", browsing())
    lists = ["GET /v1/orders", "POST /v1/search", "GET /v1/tags", "POST /graphql"]
    assert routes("--from", file) == [*lists, "POST /login", "GET /v1/currencies", "POST /graphql"]
    assert (
        "a fixed reply for POST /login, GET /v1/currencies and POST /graphql (viewer.id)"
        in draft("--from", file).stderr
    )


def test_the_lists_of_a_capture_page_as_they_did():
    with serve("--from", saved("shop.har", browsing())) as server:
        orders = walk(by_link(server, "/v1/orders?per_page=10"), lambda body: body["next"])
        found = walk(
            lambda cursor: server.json("/v1/search", {"page_size": 30} | ({"start_cursor": cursor} if cursor else {})),
            lambda body: body["next_cursor"],
        )
        reviews = walk(
            lambda after: server.json("/graphql", {"query": REVIEWS, "variables": {"first": 30, "after": after}})[
                "data"
            ]["reviews"],
            lambda body: body["pageInfo"]["hasNextPage"] and body["pageInfo"]["endCursor"],
        )
        tags = server.json("/v1/tags?offset=25&limit=10")
    assert (len(orders), count(orders, lambda body: body["orders"])) == (5, 45)
    assert [body["has_more"] for body in found] == [True, True, True, False]
    assert count(found, lambda body: body["results"]) == 95
    assert (len(reviews), count(reviews, lambda body: [edge["node"] for edge in body["edges"]])) == (4, 95)
    assert (tags["count"], tags["offset"], len(tags["items"])) == (30, 25, 5)


def test_nothing_private_stays_of_a_capture():
    result = draft("--from", saved("shop.har", browsing()))
    private = CREDENTIALS | {"host": "shop.example", "free text": "Thing number"}
    assert [place for place, text in private.items() if text in result.stdout + result.stderr] == []


def test_keep_copies_a_field_and_stderr_lists_what_was_copied():
    rows = [{"id": 1, "kind": "lamp", "plan": {"tier": "gold"}}, {"id": 2, "kind": "desk", "plan": {"tier": "tin"}}]
    source = ["--from", saved("page.json", {"data": rows, "total": 40}), "--url", "/things?page=1"]
    plain = draft(*source)
    assert "gold" not in plain.stdout and "--keep plan.tier" in plain.stdout
    assert "GET /things: copied the values of `kind`\n" in plain.stderr
    assert "copied the values of `kind` and `plan.tier`\n" in draft(*source, "--keep", "plan.tier").stderr
    with serve(*source, "--keep", "plan.tier") as server:
        assert {row["plan"]["tier"] for row in server.json("/things?limit=40")["data"]} == {"gold", "tin"}
    assert 'unknown field "plan.teir"; did you mean "plan.tier"?' in refusal("init", *source, "--keep", "plan.teir")
    assert "--from" in refusal("init", "--keep", "kind")
    assert "a description has no values" in refusal("init", "--from", saved("api.json", SHOP), "--keep", "name")


def test_a_capture_with_no_list_says_so():
    file = saved("shop.har", har(entry("/me", {"id": 1})))
    assert "no list is paged, so check has nothing to test" in draft("--from", file).stderr
    assert "page" in refusal("check", "--from", file, "--", *CLIENT)
    assert "none.har: there is no paged list" in refusal("init", "--from", saved("none.har", har()))


# Postman


def postman():
    def item(url, *bodies, method="GET", **more):
        sent = {"method": method, "header": [{"key": "X-Api-Key", "value": "{{apiKey}}"}], "url": url} | more
        examples = [{"name": "OK", "originalRequest": sent, "code": 200, "body": json.dumps(body)} for body in bodies]
        return {"name": "A request", "request": sent, "response": examples}

    members = {
        "raw": "{{baseUrl}}/teams/:teamId/members?page=1&per_page={{size}}",
        "host": ["{{baseUrl}}"],
        "path": ["teams", ":teamId", "members"],
        "query": [
            {"key": "page", "value": "1"},
            {"key": "per_page", "value": "{{size}}"},
            {"key": "cursor", "value": "old", "disabled": True},
        ],
        "variable": [{"key": "teamId", "value": "7"}],
    }
    raw = {"mode": "raw", "raw": '{"offset": 0, "limit": 2}'}
    team_items = [item(members, {"members": things(1, 2), "page": 1, "total": 11}), item("{{baseUrl}}/teams")]
    return {
        "info": {"name": "Shop", "schema": "https://schema.getpostman.com/json/collection/v2.1.0/collection.json"},
        "auth": {"type": "bearer", "bearer": [{"key": "token", "value": CREDENTIALS["bearer"]}]},
        "variable": [
            {"key": "baseUrl", "value": f"{HOST}/v3"},
            {"key": "size", "value": "2"},
            {"key": "apiKey", "value": CREDENTIALS["header"]},
        ],
        "item": [
            {"name": "People", "item": [{"name": "Teams", "item": team_items}]},
            item("{{baseUrl}}/search", {"hits": things(1, 2), "total": 7}, method="POST", body=raw),
        ],
    }


def test_a_collection_is_read_through_its_folders_and_variables():
    file = saved("shop.postman_collection.json", postman())
    result = draft("--from", file)
    assert routes("--from", file) == ["GET /v3/teams/{team_id}/members", "POST /v3/search"]
    assert "left out GET /v3/teams: it has no saved example" in result.stderr
    assert [text for text in [*CREDENTIALS.values(), "shop.example"] if text in result.stdout] == []
    with serve("--from", file) as server:
        members = server.json("/v3/teams/7/members?page=3&per_page=4")
        hits = server.json("/v3/search", {"offset": 4, "limit": 5})
    assert (members["page"], members["total"], len(members["members"])) == (3, 11, 3)
    assert (hits["total"], len(hits["hits"])) == (7, 3)


# OpenAPI and Swagger


def record(**properties):
    return {"type": "object", "properties": properties}


def operation(schema, extension=None, **parameters):
    return {
        "parameters": [{"name": name, "in": "query", "schema": {"type": kind}} for name, kind in parameters.items()],
        "responses": {"200": {"description": "OK", "content": {"application/json": {"schema": schema}}}},
    } | (extension or {})


def openapi(paths):
    return {"openapi": "3.0.3", "info": {"title": "Café", "version": "1"}, "servers": [{"url": f"{HOST}/v2"}]} | {
        "paths": paths
    }


PAGED = operation(record(data=THINGS, total={"type": "integer"}), page="integer", per_page="integer")
SHOP = openapi(
    {
        "/users": {"get": PAGED},
        "/users/{id}": {"get": operation(THING), "delete": {"responses": {"204": {"description": "Gone"}}}},
        "/users/{id}/orders": {"get": PAGED},
        "/admin/keys": {"get": PAGED},
        "/admin/logs": {"get": PAGED},
        "/colours": {"get": operation(THINGS)},
    }
)


def test_swagger_2():
    reply = record(things={"type": "array", "items": {"$ref": "#/definitions/Thing"}}, next_token=TEXT)
    token = {"name": "next_token", "in": "query", "type": "string"}
    get = {"parameters": [token], "responses": {"200": {"$ref": "#/responses/Things"}}}
    description = {
        "swagger": "2.0",
        "info": {"title": "Shop", "version": "1"},
        "host": "api.shop.example",
        "basePath": "/v1",
        "paths": {"/things": {"parameters": [{"$ref": "#/parameters/Limit"}], "get": get}},
        "parameters": {"Limit": {"name": "limit", "in": "query", "type": "integer", "default": 25, "maximum": 40}},
        "responses": {"Things": {"description": "OK", "schema": reply}},
        "definitions": {"Thing": {"allOf": [THING, record(note=TEXT | {"x-nullable": True})]}},
    }
    with serve("--from", saved("swagger.json", description)) as server:
        pages = walk(by_parameter(server, "/v1/things", "next_token"), lambda body: body.get("next_token"))
        assert len(server.json("/v1/things?limit=500")["things"]) == 40
    assert [len(body["things"]) for body in pages[:-1]] == [25] * 4
    assert {type(item["note"]) for body in pages for item in body["things"]} == {str, type(None)}


# The names in these say nothing, and `data` is a decoy, so only the extension can tell.
OPAQUE = record(data=THINGS, batch=THINGS, sequel=TEXT)


def test_x_ms_pageable_is_believed():
    get = operation(OPAQUE, {"x-ms-pageable": {"itemName": "batch", "nextLinkName": "sequel"}})
    with serve("--from", saved("api.json", openapi({"/things": {"get": get}}))) as server:
        pages = walk(by_link(server, "/v2/things"), lambda body: body.get("sequel"))
    assert count(pages, lambda body: body["batch"]) == 95


SPEAKEASY = {
    "type": "cursor",
    "inputs": [{"name": "spot", "in": "parameters", "type": "cursor"}],
    "outputs": {"results": "$.batch", "nextCursor": "$.sequel"},
}
FERN = {"cursor": "$request.spot", "next_cursor": "$response.sequel", "results": "$response.batch"}


@pytest.mark.parametrize("extension", [{"x-speakeasy-pagination": SPEAKEASY}, {"x-fern-pagination": FERN}], ids=min)
def test_a_declared_cursor_is_believed(extension):
    description = openapi({"/things": {"get": operation(OPAQUE, extension, spot="string")}})
    with serve("--from", saved("api.json", description)) as server:
        pages = walk(by_parameter(server, "/v2/things", "spot"), lambda body: body.get("sequel"))
    assert count(pages, lambda body: body["batch"]) == 95


SPEAKEASY_OFFSET = {
    "type": "offsetLimit",
    "inputs": [{"name": "spot", "in": "parameters", "type": "offset"}, {"name": "gulp", "type": "limit"}],
    "outputs": {"results": "$.batch"},
}
FERN_OFFSET = {"offset": "$request.spot", "step": "$request.gulp", "results": "$response.batch"}


@pytest.mark.parametrize(
    "extension", [{"x-speakeasy-pagination": SPEAKEASY_OFFSET}, {"x-fern-pagination": FERN_OFFSET}], ids=min
)
def test_a_declared_offset_is_believed(extension):
    description = openapi({"/things": {"get": operation(OPAQUE, extension, spot="integer", gulp="integer")}})
    with serve("--from", saved("api.json", description)) as server:
        assert [item["id"] for item in server.json("/v2/things?spot=5&gulp=3")["batch"]] == [6, 7, 8]


def test_what_is_left_out_is_named_with_its_reason():
    notes = draft("--from", saved("api.json", SHOP)).stderr
    assert "left out DELETE /v2/users/{id}: it is a write" in notes
    assert "a fixed reply for GET /v2/colours" in notes


def test_a_reference_out_of_the_file_is_never_followed():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        remote = {"$ref": f"http://127.0.0.1:{listener.getsockname()[1]}/page.json"}
        beside = {"$ref": saved("page.json", record(data=THINGS, marker=TEXT))}
        owned = record(data={"type": "array", "items": record(id={"type": "integer"}, owner=beside, seller=remote)})
        paths = {"/remote": remote, "/beside": beside, "/owned": owned}
        description = openapi({path: {"get": operation(schema, page="integer")} for path, schema in paths.items()})
        result = draft("--from", saved("api.json", description))
        assert select.select([listener], [], [], 0)[0] == []
    assert 'left out GET /v2/remote: it refers to another file or a URL, "http://127' in result.stderr
    assert 'left out GET /v2/beside: it refers to another file or a URL, "page.json"' in result.stderr
    assert "marker" not in result.stdout
    for field in ["owner:", "seller:"]:
        assert "# guess" in next(line for line in result.stdout.splitlines() if field in line)


@pytest.mark.parametrize(
    ("only", "paths"),
    [
        (["/v2/users"], ["/users"]),
        (["/users"], ["/users"]),
        (["/users/7/orders"], ["/users/{id}/orders"]),
        (["/admin"], ["/admin/keys", "/admin/logs"]),
        (["/users", "/admin/logs"], ["/users", "/admin/logs"]),
    ],
)
def test_only_picks_endpoints(only, paths):
    options = [f"--only={path}" for path in only]
    assert routes("--from", saved("api.json", SHOP), *options) == [f"GET /v2{path}" for path in paths]


def test_only_says_why_it_picks_nothing():
    file = saved("api.json", SHOP)
    assert "/v2/users" in refusal("init", "--from", file, "--only", "/v2/usres")
    writes = saved("writes.json", openapi({"/users": {"get": PAGED}, "/undo": {"delete": {"responses": {}}}}))
    assert "it is a write" in refusal("init", "--from", writes, "--only", "/undo")
    assert "--from" in refusal("init", "--only", "/users")


# The other commands


def test_serve_serves_what_init_prints(write):
    source = ["--from", saved("api.json", SHOP), "--only", "/users"]
    with serve(*source) as direct, serve("--config", write("api.yaml", draft(*source).stdout)) as printed:
        assert direct.json("/v2/users?page=2") == printed.json("/v2/users?page=2")
        assert request(f"{direct.url}/v2/admin/keys").status == 404


def test_run_takes_a_source():
    fetch = 'curl -s --noproxy "*" "$MOCKPAGER_URL/v2/users?per_page=3"'
    result = mockpager("run", "--from", saved("api.json", SHOP), "--", "sh", "-c", fetch)
    assert len(json.loads(result.stdout)["data"]) == 3
    assert "GET /v2/users: page paging by `page`; 95 items in 5 pages" in result.stderr


@pytest.mark.parametrize(("traits", "status"), [([], 0), (["keeps-duplicates"], 1)])
def test_check_takes_a_source(traits, status):
    page = saved("page.json", {"data": things(1, 2, 3, 4), "page": 1, "total": 18, "total_pages": 5})
    source = ["--from", page, "--url", f"{HOST}/things?page=1&per_page=4"]
    result = mockpager("check", *source, "--scenario", "insert-few", "--", *CLIENT, *traits)
    assert result.returncode == status, result.stdout + result.stderr


def test_list_and_dump_take_a_source():
    file = saved("api.json", SHOP)
    assert "GET /v2/admin/logs" in mockpager("list", "--from", file).stdout
    assert len(mockpager("dump", "users", "--from", file).stdout.splitlines()) == 95


def test_a_source_does_not_go_with_a_config(write):
    config = write("api.yaml", mockpager("init").stdout)
    assert "--config or --from" in refusal("list", "--config", config, "--from", saved("api.json", SHOP))


# Files as they come

FORMATS = {"OpenAPI description": SHOP, "HAR capture": browsing(), "Postman collection": postman()}


@pytest.mark.parametrize("command", [["list", "--config"], ["list", "--data"], ["validate"]], ids=lambda c: c[-1])
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("OpenAPI description", "api.json"),
        ("OpenAPI description", "api.yaml"),
        ("HAR capture", "shop.har"),
        ("Postman collection", "shop.json"),
    ],
)
def test_a_source_in_the_wrong_place_is_named(write, command, kind, name):
    dump = yaml.safe_dump if name.endswith(".yaml") else json.dumps
    message = refusal(*command, write(name, dump(FORMATS[kind])))
    assert kind in message and "mockpager init --from" in message


SPELLINGS = {
    "utf-8-mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
}


@pytest.mark.parametrize("kind", [*FORMATS, "response"])
def test_encodings_line_ends_and_names_make_no_difference(kind):
    document = FORMATS.get(kind, {"data": things(1, 2), "page": 1, "total": 9})
    texts = [json.dumps(document, indent=1, ensure_ascii=False)]
    if document is SHOP:
        texts.append(yaml.safe_dump(document, sort_keys=False, allow_unicode=True))
    expected = draft("--from", saved("plain.json", document)).stdout
    for text, misnamed in zip(texts, ["json.yaml", "yaml.json"], strict=False):
        for name, spell in (SPELLINGS | {misnamed: str.encode}).items():
            Path(name).write_bytes(spell(text))
            assert draft("--from", name).stdout == expected, name


def test_a_file_of_no_known_kind_says_what_is_taken(write):
    assert "OpenAPI" in refusal("init", "--from", write("rows.csv", "id,name\n1,Lamp\n"))


def test_a_file_that_was_cut_short_says_where(write):
    assert "shop.har:1:" in refusal("init", "--from", write("shop.har", json.dumps(browsing())[:900]))


def test_a_file_over_the_limit_is_refused():
    with open("huge.har", "wb") as file:
        file.truncate((256 << 20) + 1)
    assert "256 MiB" in refusal("init", "--from", "huge.har")


def test_keeping_the_id_copies_its_prefix_and_says_no_more():
    rows = [{"id": "invoice_71"}, {"id": "invoice_72"}]
    result = draft("--from", saved("page.json", {"data": rows, "total": 40}), "--url", "/things?page=1", "--keep", "id")
    assert "invoice_{{" in result.stdout
    assert "GET /things: copied the prefix of `id`\n" in result.stderr
