"""Unmodified clients get exactly the list from the presets."""

import math

import pytest
from sdk_clients import (
    PAGE_SIZE,
    SDKS,
    elasticsearch_hits,
    github_issues,
    gitlab_projects,
    mastodon_client,
    postgrest_table,
    walk_dynamodb,
    walk_shopify,
    walk_stripe,
    walk_with_dlt,
)

from harness import serve

# Items to pages: an empty list, full pages only, and a short last page.
PAGES = {0: 1, 60: 3, 95: 5}
every_count = pytest.mark.parametrize("count", PAGES)

# Preset to the path, the place of the items and dlt's paginator. odata is among the SDKs.
DLT_SOURCES = {
    "django": ("/items", "results", {"type": "json_link", "next_url_path": "next"}),
    "spring": ("/items", "content", {"type": "page_number", "base_page": 0, "total_path": "totalPages"}),
    "laravel": ("/items", "data", {"type": "json_link", "next_url_path": "next_page_url"}),
    "jsonapi": ("/items", "data", {"type": "json_link", "next_url_path": "links.next"}),
    "json-server": ("/items", "data", {"type": "cursor", "cursor_path": "next", "cursor_param": "_page"}),
    "github": ("/repos/octo-org/hello-world/issues", "$", {"type": "header_link"}),
    "spotify": ("/v1/me/playlists", "items", {"type": "offset", "limit": PAGE_SIZE, "total_path": "total"}),
}


def serve_preset(preset, count):
    return serve("--preset", preset, "--items", str(count))


def true_ids(server, preset, count):
    ids = server.json(f"/_mockpager/collections/{preset}")["ids"]
    assert len(ids) == count
    # The collection is oldest first, and the timeline is by falling id.
    return ids[::-1] if preset == "mastodon" else ids


def journal(server, preset, prefix=""):
    return [entry for entry in server.json(f"{prefix}/_mockpager/requests")["requests"] if entry["endpoint"] == preset]


@every_count
@pytest.mark.parametrize("name", SDKS)
def test_an_sdk_gets_the_list_with_one_request_a_page(name, count):
    sdk = SDKS[name]
    with serve_preset(sdk.preset, count) as server:
        assert list(sdk.walk(server.url)) == true_ids(server, sdk.preset, count)
        requests = max(1, math.ceil(count / sdk.page_size) + sdk.ends_on_empty_page)
        pages = [entry["page"] for entry in journal(server, sdk.preset)]
        assert len(pages) == requests
        # An empty page after a short one has no number of its own.
        numbered = requests - (sdk.ends_on_empty_page and count % sdk.page_size > 0)
        assert pages[:numbered] == list(range(1, numbered + 1))


@every_count
@pytest.mark.parametrize("name", [name for name, sdk in SDKS.items() if sdk.walk_backward])
def test_an_sdk_gets_the_list_backward(name, count):
    sdk = SDKS[name]
    with serve_preset(sdk.preset, count) as server:
        assert list(sdk.walk_backward(server.url)) == true_ids(server, sdk.preset, count)[::-1]


@pytest.mark.parametrize("count", [1, 60, 95])
def test_stripe_gets_everything_before_the_last_item_backward(count):
    with serve_preset("stripe", count) as server:
        *earlier, last = true_ids(server, "stripe", count)
        assert list(walk_stripe(server.url, ending_before=last)) == earlier[::-1]


@every_count
@pytest.mark.parametrize("preset", DLT_SOURCES)
def test_dlt_gets_the_list(preset, count):
    with serve_preset(preset, count) as server:
        assert list(walk_with_dlt(server.url, *DLT_SOURCES[preset])) == true_ids(server, preset, count)


@every_count
def test_pygithub_counts_the_list_from_the_last_link(count):
    with serve_preset("github", count) as server:
        assert github_issues(server.url).totalCount == count


@every_count
def test_python_gitlab_reads_the_totals_from_the_headers(count):
    with serve_preset("gitlab", count) as server:
        projects = gitlab_projects(server.url)
        assert (projects.total, projects.total_pages, projects.current_page) == (count, PAGES[count], 1)


def test_hubspot_gets_a_list_longer_than_its_pages():
    with serve_preset("hubspot", 250) as server:
        assert list(SDKS["hubspot-api-client"].walk(server.url)) == true_ids(server, "hubspot", 250)


def test_elasticsearch_continues_after_values_that_no_hit_has():
    with serve_preset("elasticsearch", 95) as server:
        [first, *_] = elasticsearch_hits(server.url)(search_after=[1735689600001, 0])
    assert (first["_id"], first["sort"]) == ("event-4", [1735689660000, 4])


def test_boto3_scans_from_a_key_of_its_own():
    key = {"pk": {"S": "2024-01-13"}, "sk": {"S": "order-000090"}}
    with serve_preset("dynamodb", 95) as server:
        assert list(walk_dynamodb(server.url, ExclusiveStartKey=key)) == true_ids(server, "dynamodb", 95)[90:]


@pytest.mark.parametrize(
    ("bounds", "numbers"),
    [
        ({}, [95, 94, 93]),
        ({"max_id": 50}, [49, 48, 47]),
        ({"since_id": 50}, [95, 94, 93]),
        ({"since_id": 93}, [95, 94]),
        ({"min_id": 50}, [53, 52, 51]),
        ({"max_id": 60, "since_id": 50}, [59, 58, 57]),
        ({"max_id": 60, "min_id": 50}, [53, 52, 51]),
        ({"max_id": 52, "min_id": 50}, [51]),
        ({"max_id": 999}, [95, 94, 93]),
    ],
)
def test_mastodon_bounds_a_page(bounds, numbers):
    base = 11 * 10**16
    with serve_preset("mastodon", 95) as server:
        page = mastodon_client(server.url).timeline_home(limit=3, **{name: base + n for name, n in bounds.items()})
    assert [int(status.id) - base for status in page] == numbers


def test_mastodon_polls_for_new_statuses_from_the_first_page():
    with serve_preset("mastodon", 95) as server:
        client = mastodon_client(server.url)
        first = client.timeline_home()
        assert client.fetch_previous(first) == []
        server.json("/_mockpager/collections/mastodon/changes", {"insert": 2})
        assert [int(status.id) - int(first[0].id) for status in client.fetch_previous(first)] == [2, 1]


def test_shopify_keeps_the_filter_of_its_first_request():
    with serve_preset("shopify", 95) as server:
        products = server.json("/admin/api/2025-01/products.json?limit=250")["products"]
        drafts = [product["id"] for product in products if product["status"] == "draft"]
        assert PAGE_SIZE < len(drafts) < 95
        assert list(walk_shopify(server.url, status="draft")) == drafts


def test_shopify_takes_a_list_of_statuses():
    with serve_preset("shopify", 95) as server:
        products = server.json("/admin/api/2025-01/products.json?limit=250")["products"]
        kept = [product["id"] for product in products if product["status"] != "draft"]
        assert PAGE_SIZE < len(kept) < 95
        assert list(walk_shopify(server.url, status="active,archived")) == kept


def test_the_elasticsearch_dsl_takes_a_first_slice_and_iterates_through_a_point_in_time():
    from elasticsearch import Elasticsearch
    from elasticsearch.dsl import Search

    with serve_preset("elasticsearch", 95) as server:
        search, ids = Search(using=Elasticsearch(server.url), index="events"), true_ids(server, "elasticsearch", 95)
        assert search[0:7].to_dict()["from"] == 0
        assert [hit.meta.id for hit in search[0:7]] == ids[:7]
        assert [hit.meta.id for hit in search.iterate()] == ids


def test_boto3_scans_the_whole_table_as_its_only_segment():
    with serve_preset("dynamodb", 95) as server:
        assert list(walk_dynamodb(server.url, Segment=0, TotalSegments=1)) == true_ids(server, "dynamodb", 95)


@pytest.mark.parametrize(("limit", "offset", "ids"), [("NaN", 93, [94, 95]), (2, "undefined", [1, 2])])
def test_postgrest_ignores_a_junk_limit_or_offset(limit, offset, ids):
    with serve_preset("postgrest", 95) as server:
        rows = postgrest_table(server.url).select("*").limit(limit).offset(offset).execute().data
    assert [row["id"] for row in rows] == ids


def test_postgrest_reads_the_total_from_content_range():
    with serve_preset("postgrest", 95) as server:
        assert postgrest_table(server.url).select("*", count="exact").range(10, 19).execute().count == 95


@pytest.mark.parametrize("name", SDKS)
def test_an_sdk_stays_under_a_sandbox_prefix(name):
    sdk = SDKS[name]
    with serve_preset(sdk.preset, 95) as server:
        assert list(sdk.walk(f"{server.url}/_sandbox/mine")) == true_ids(server, sdk.preset, 95)
        assert journal(server, sdk.preset) == []


@pytest.mark.parametrize(
    "rule",
    [
        {"when": {"page": 3}, "times": 1, "fail": {"status": 429, "retry_after": 1}},
        {"rate_limit": {"requests": 2, "per": "1s"}},
    ],
    ids=["one refusal", "quota"],
)
@pytest.mark.parametrize(
    ("name", "refusal"),
    [("PyGithub", 403), ("python-gitlab", 429), ("notion-client", 429), ("spotipy", 429), ("boto3", 400)],
)
def test_an_sdk_retries_its_way_through_a_rate_limit_in_a_sandbox(name, refusal, rule, monkeypatch):
    # boto3 waits a random time and not the one it is told, so its usual three attempts may not outlast the window.
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "10")
    sdk, prefix = SDKS[name], "/_sandbox/limited"
    with serve_preset(sdk.preset, 95) as server:
        server.json(f"{prefix}/_mockpager/rules", rule)
        assert list(sdk.walk(server.url + prefix)) == true_ids(server, sdk.preset, 95)
        assert {entry["status"] for entry in journal(server, sdk.preset, prefix)} == {200, refusal}
