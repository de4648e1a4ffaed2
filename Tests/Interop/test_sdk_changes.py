"""Each vendor's own way to ask for what has changed, through its SDK."""

import sys
from datetime import UTC, datetime

import pytest
from sdk_clients import (
    drive_files,
    github_issues,
    gitlab_projects,
    shopify_products,
    walk_notion,
    walk_with_dlt,
)

from harness import mockpager, serve

# Later than any stamp that a preset starts with.
SINCE = "2025-01-01T00:00:00Z"


def github(url):
    return [issue.id for issue in github_issues(url, since=datetime(2025, 1, 1, tzinfo=UTC), sort="updated")]


def gitlab(url):
    return [project.id for project in gitlab_projects(url, updated_after=SINCE, order_by="updated_at")]


def shopify(url):
    return [product.id for product in shopify_products(url, updated_at_min=SINCE, order="updated_at desc")]


def notion(url):
    since = {"timestamp": "last_edited_time", "last_edited_time": {"on_or_after": SINCE}}
    return list(walk_notion(url, filter=since, sorts=[{"timestamp": "last_edited_time", "direction": "descending"}]))


def google(url):
    request = drive_files(url).list(q=f"trashed = false and modifiedTime>'{SINCE}'", orderBy="modifiedTime desc")
    return [file["id"] for file in request.execute()["files"]]


def odata(url):
    path = f"/items?$filter=lastModifiedDateTime ge {SINCE}&$orderby=lastModifiedDateTime desc"
    return list(walk_with_dlt(url, path, "value", {"type": "single_page"}))


@pytest.mark.parametrize(
    ("changed", "stamp"),
    [
        (github, "updated_at"),
        (gitlab, "updated_at"),
        (shopify, "updated_at"),
        (notion, "last_edited_time"),
        (google, "modifiedTime"),
        (odata, "lastModifiedDateTime"),
    ],
)
def test_an_sdk_gets_what_changed_newest_first(changed, stamp):
    preset = changed.__name__
    with serve("--preset", preset) as server:
        collection = f"/_mockpager/collections/{preset}"
        ids = server.json(collection)["ids"]
        assert changed(server.url) == []
        server.json(f"{collection}/changes", {"touch": {"ids": [ids[40]]}})
        for row, month in [(70, 2), (10, 3)]:
            update = {"id": ids[row], "set": {stamp: f"2025-0{month}-01T00:00:00Z"}}
            server.json(f"{collection}/changes", {"update": update})
        assert changed(server.url) == [ids[40], ids[10], ids[70]]


CONNECTOR = """
import json, os, shelve, urllib.request
with shelve.open(os.environ["MOCKPAGER_CHECK_STATE_DIR"] + "/issues") as held:
    since = max((row["updated_at"] for row in held.values()), default=os.environ["MOCKPAGER_CHECK_START"])
    url = os.environ["MOCKPAGER_CHECK_URL"] + "?sort=updated&direction=asc&since=" + since
    for page in range(1, 9):
        held.update((str(row["id"]), row) for row in json.load(urllib.request.urlopen(f"{url}&page={page}")))
    print(json.dumps(list(held.values())))
"""


def test_github_serves_a_sync_as_it_stands():
    command = [sys.executable, "-c", CONNECTOR]
    result = mockpager("check", "--sync", "--preset", "github", "--scenario", "changes-between", "--", *command)
    assert (result.returncode, "not-incremental" in result.stdout) == (0, False), result.stdout
