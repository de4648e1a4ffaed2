"""`init --from` on responses shaped like those of real APIs, each walked as that API's own client would walk it.

api_shapes/apis.toml describes the APIs and their clients.
"""

import json
import re
import tomllib
from dataclasses import dataclass
from email import message_from_string
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from support import Reply, request

from harness import mockpager, serve

FOLDER = Path(__file__).with_name("api_shapes")
APIS = tomllib.loads((FOLDER / "apis.toml").read_text())
FILES = {path.stem: path for path in FOLDER.iterdir() if path.suffix != ".toml"}
WRONG = [name for name, api in APIS.items() if "wrong" in api]
ABSENT = "<absent>"
MOST_PAGES = 200

every_api = pytest.mark.parametrize("name", APIS)


def at(value, pointer):
    for key in pointer.split("/")[1:]:
        if isinstance(value, list) and key.isdigit() and int(key) < len(value):
            value = value[int(key)]
        elif isinstance(value, dict) and key in value:
            value = value[key]
        else:
            return ABSENT
    return value


def read(reply, place):
    kind, _, name = place.partition(":")
    if kind == "header":
        return reply.headers.get(name, ABSENT)
    if kind != "link":
        return at(reply.json, place)
    relation, _, attribute = name.partition(":")
    for url, rest in re.findall(r"<([^>]*)>([^<]*)", reply.headers.get("Link", "")):
        attributes = dict(re.findall(r'(\w+)="([^"]*)"', rest))
        if attributes.get("rel") == relation:
            return {"true": True, "false": False}.get(attributes.get(attribute), ABSENT) if attribute else url
    return ABSENT


def saved_reply(name):
    text = FILES[name].read_text()
    head, body = text.partition("\n")[2].split("\n\n", 1) if text.startswith("HTTP/") else ("", text)
    return Reply(200, message_from_string(head), body.encode())


@cache
def draft(name):
    kept = [f"--keep={field}" for field in APIS[name].get("keep", [])]
    result = mockpager("init", "--from", FILES[name], "--url", APIS[name]["url"], *kept)
    assert result.returncode == 0, result.stderr
    return result.stdout


def items_in(api, replies):
    return [item for reply in replies for item in read(reply, api["items"])]


def is_last(api, replies, size):
    [(sign, place)] = api["end"].items()
    if sign == "short":
        return len(read(replies[-1], api["items"])) < size
    value = read(replies[-1], place)
    if sign == "absent":
        assert value not in (None, ""), f"{place} is {value!r}, where the API leaves it out"
        return value is ABSENT
    assert value is not ABSENT, f"page {len(replies)} has no {place}"
    assert value is not None or sign == "null", f"{place} is null on page {len(replies)}"
    match sign:
        case "total":
            return len(items_in(api, replies)) >= int(value)
        case "pages":
            return len(replies) >= int(value)
        case "repeated":
            return len(replies) > 1 and value == read(replies[-2], place)
    return value == {"null": None, "blank": "", "true": True, "false": False}[sign]


def next_position(api, replies):
    rule = api["next"]
    if "page" in rule:
        return rule["page"] + len(replies)
    if "offset" in rule:
        return rule["offset"] + len(items_in(api, replies))
    if "last" in rule:
        return at(items_in(api, replies)[-1], api["id"])
    value = read(replies[-1], rule.get("token") or rule["link"])
    assert value not in (ABSENT, None, ""), f"page {len(replies)} is not the last, and does not lead on"
    return value


def walk(api, origin, size):
    """Yields each reply that the API's client gets."""
    first = urlsplit(api.get("first", api["url"]))
    url, rule, replies = f"{origin}{first.path}?{first.query}", api["next"], []
    body, headers = api.get("post"), api.get("headers", {})
    while len(replies) < MOST_PAGES:
        assert url.startswith(f"{origin}/"), f"a link leaves the mock: {url}"
        if body:
            reply = request(url, json.dumps(body).encode(), **headers, **{"Content-Type": "application/json"})
        else:
            reply = request(url, **headers)
        assert reply.status == 200, f"{url}: {reply.status} {reply.body}"
        assert isinstance(read(reply, api["items"]), list), f"no list at {api['items']}"
        replies.append(reply)
        yield reply
        if is_last(api, replies, size):
            return
        position = next_position(api, replies)
        if "link" in rule:
            url = read(reply, rule["base"]) + position if "base" in rule else urljoin(url, position)
        elif rule["param"].startswith("header:"):
            headers = headers | {rule["param"].removeprefix("header:"): position}
        elif body:
            body = body | {rule["param"]: position}
        else:
            url = f"{origin}{first.path}?{urlencode(dict(parse_qsl(first.query)) | {rule['param']: position})}"
    raise AssertionError("the list never ends")


@dataclass(frozen=True)
class Walk:
    replies: list[Reply]
    size: int
    failure: str | None


@cache
def walked(name):
    api, replies, failure = APIS[name], [], None
    size = len(read(saved_reply(name), api["items"]))
    with TemporaryDirectory() as folder:
        config = Path(folder, "api.yaml")
        config.write_text(draft(name))
        with serve("--config", config) as server:
            try:
                for reply in walk(api, server.url, size):
                    replies.append(reply)
            except AssertionError as error:
                failure = str(error).splitlines()[0]
    return Walk(replies, size, failure)


def check_paging(name):
    api, result = APIS[name], walked(name)
    if result.failure:
        raise AssertionError(result.failure)
    ids = [at(item, api["id"]) for item in items_in(api, result.replies)]
    total = int(re.search(r"^    count: (\d+)", draft(name), re.MULTILINE)[1])
    assert len(ids) == len(set(ids)) == total, f"{len(ids)} items of {total}, with {len(set(ids))} ids"
    assert total > result.size, "the list has one page"

    saved, pages, follow = saved_reply(name), -(-total // result.size), api.get("follow", {})
    follow = follow | {place: sign for sign, place in api["end"].items() if sign in ("total", "pages")}
    for index, reply in enumerate(result.replies[:pages]):
        offset = index * result.size
        page_ids = ids[offset : offset + result.size]
        assert len(read(reply, api["items"])) == len(page_ids), f"page {index + 1} has the wrong length"
        right = {
            "total": total,
            "pages": pages,
            "size": result.size,
            "count": len(page_ids),
            "page": api["next"].get("page", 1) + index,
            "offset": offset,
            "row": offset + 1,
            "more": index + 1 < pages,
            "present_if_more": index + 1 < pages,
            "present_if_earlier": index > 0,
            "first_id": page_ids[0],
            "last_id": page_ids[-1],
        }
        for place, meaning in follow.items():
            value = read(reply, place) is not ABSENT if meaning.startswith("present") else read(reply, place)
            expected = read(saved, place) if meaning == "constant" else right[meaning]
            assert str(value) == str(expected), f"{place} on page {index + 1} is {value!r}, not {expected!r}"
            if meaning in ("total", "pages"):
                assert value == read(saved, place), f"{place} is {value!r}, unlike the saved one"


def types_in(value, place=""):
    """Every place in a value with its JSON type. A list's elements share one place."""
    kind = "number" if type(value) in (int, float) else type(value).__name__
    found = {(place, kind)}
    if isinstance(value, dict):
        found = found.union(*(types_in(member, f"{place}/{key}") for key, member in value.items()))
    elif isinstance(value, list):
        found = found.union(*(types_in(member, f"{place}/*") for member in value))
    return found


def spelling(time):
    """A time's text with its digits made alike. A number stays a number."""
    return re.sub(r"\d", "0", json.dumps(time))


def values(items, pointer):
    outer, star, inner = pointer.partition("/*")
    if star:
        return values([element for item in items for element in at(item, outer)], inner)
    return {at(item, pointer) for item in items} - {None}


def test_the_table_lists_every_file_and_nine_in_ten_page_rightly():
    assert set(APIS) == set(FILES)
    assert len(WRONG) * 10 <= len(APIS)


@pytest.mark.parametrize("name", [name for name in APIS if name not in WRONG])
def test_the_real_client_gets_every_item_once_and_totals_follow(name):
    check_paging(name)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_draft_has_a_guess_at_the_spot(name):
    with pytest.raises(AssertionError):
        check_paging(name)
    assert re.search(rf"^ *{re.escape(APIS[name]['wrong']['spot'])}.*# guess", draft(name), re.MULTILINE)


@every_api
def test_the_saved_page_keeps_its_keys_and_types(name):
    api, replies = APIS[name], walked(name).replies
    index = api.get("saved_page", 0)
    assert len(replies) > index, walked(name).failure
    saved, served = types_in(saved_reply(name).json), types_in(replies[index].json)
    assert served - saved == set()
    # A field that is only sometimes null need not be both ways on one short page.
    assert {place for place, _ in saved} == {place for place, _ in served}


@every_api
def test_items_keep_what_a_typed_decoder_needs(name):
    api = APIS[name]
    saved, served = items_in(api, [saved_reply(name)]), items_in(api, walked(name).replies)
    assert served, walked(name).failure
    faults = {}
    for pointer in api.get("enums", []):
        faults[pointer] = values(served, pointer) - values(saved, pointer)
    for pointer in api.get("times", []):
        spellings = {spelling(time) for time in values(saved, pointer)}
        faults[pointer] = {time for time in values(served, pointer) if spelling(time) not in spellings}
    for pointer, prefix in api.get("ids", {}).items():
        originals = values(saved, pointer)
        letter = r"\d" if all(each.removeprefix(prefix).isdigit() for each in originals) else "."
        form = f"{re.escape(prefix)}{letter}{{{len(min(originals)) - len(prefix)}}}"
        faults[pointer] = {
            each for each in values(served, pointer) if not (isinstance(each, str) and re.fullmatch(form, each))
        }
    assert {pointer: min(map(repr, found)) for pointer, found in faults.items() if found} == {}


@every_api
def test_nothing_private_is_in_the_draft(name):
    api = APIS[name]
    saved = items_in(api, [saved_reply(name)])
    private = {text for pointer in api["private"] for text in values(saved, pointer)} | set(api.get("secrets", []))
    hosts = set(re.findall(r"\w+\.example\.com", api["url"] + FILES[name].read_text()))
    assert sorted(text for text in private | hosts if text in draft(name)) == []
