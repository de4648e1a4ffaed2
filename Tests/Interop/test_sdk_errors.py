"""The SDKs take the presets' error bodies for their vendors' own."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from sdk_clients import (
    SDKS,
    elasticsearch_hits,
    hubspot_contacts,
    postgrest_table,
    shopify_products,
    spotify_client,
    walk_dynamodb,
    walk_stripe,
)

from harness import serve

EXPIRED_CURSOR = {"when": {"page": 2}, "quirk": "expired-cursor"}
NO_QUOTA = {"rate_limit": {"requests": 0, "per": "1s"}}


def error_of(name, rule):
    sdk = SDKS[name]
    with serve("--preset", sdk.preset) as server:
        server.json("/_mockpager/rules", rule)
        with pytest.raises(Exception) as raised:
            list(sdk.walk(server.url))
    return raised.value


def test_stripe_names_an_unknown_id():
    from stripe import InvalidRequestError

    with serve("--preset", "stripe") as server, pytest.raises(InvalidRequestError) as raised:
        walk_stripe(server.url, starting_after="cus_none")
    error = raised.value
    assert (error.code, error.param) == ("resource_missing", "starting_after")
    assert error.user_message == "No such customer: 'cus_none'"


def test_stripe_is_refused_both_cursors_together():
    from stripe import InvalidRequestError

    with serve("--preset", "stripe") as server, pytest.raises(InvalidRequestError) as raised:
        walk_stripe(server.url, starting_after="cus_00000000000001", ending_before="cus_00000000000009")
    assert raised.value.http_status == 400


def test_stripe_retries_a_rate_limit():
    with serve("--preset", "stripe", "--scenario", "rate-limit", "--items", "95") as server:
        assert len(list(walk_stripe(server.url))) == 95


@pytest.mark.parametrize(
    ("rule", "status", "code"), [(EXPIRED_CURSOR, 200, "invalid_cursor"), (NO_QUOTA, 429, "ratelimited")]
)
def test_slack_sdk_reads_the_error_code(rule, status, code):
    response = error_of("slack_sdk", rule).response
    assert (response.status_code, response["error"]) == (status, code)


@pytest.mark.parametrize(
    ("rule", "status", "reason"), [(EXPIRED_CURSOR, 400, "invalid"), (NO_QUOTA, 429, "rateLimitExceeded")]
)
def test_the_google_client_reads_the_reason(rule, status, reason):
    error = error_of("google-api-python-client", rule)
    assert (error.status_code, error.error_details[0]["reason"]) == (status, reason)


def test_boto3_raises_the_modelled_exception_for_a_bad_token():
    assert type(error_of("boto3", EXPIRED_CURSOR)).__name__ == "InvalidNextTokenException"


def test_notion_client_reads_the_error_code():
    error = error_of("notion-client", EXPIRED_CURSOR)
    assert (error.status, error.code) == (400, "validation_error")


def test_gql_raises_the_query_error():
    error = error_of("gql", EXPIRED_CURSOR)
    assert (type(error).__name__, error.errors[0]["path"]) == ("TransportQueryError", ["items"])


def test_spotipy_is_refused_an_oversize_limit():
    from spotipy import SpotifyException

    with serve("--preset", "spotify") as server, pytest.raises(SpotifyException, match="Invalid limit") as raised:
        spotify_client(server.url).current_user_playlists(limit=51)
    assert raised.value.http_status == 400


def test_elasticsearch_is_refused_the_other_way_to_page():
    from elasticsearch import BadRequestError

    with serve("--preset", "elasticsearch") as server, pytest.raises(BadRequestError) as raised:
        elasticsearch_hits(server.url)(from_=20)
    assert raised.value.error == "illegal_argument_exception"


def test_boto3_is_refused_half_a_key():
    from botocore.exceptions import ClientError

    with serve("--preset", "dynamodb") as server, pytest.raises(ClientError) as raised:
        list(walk_dynamodb(server.url, ExclusiveStartKey={"sk": {"S": "order-000020"}}))
    assert raised.value.response["Error"]["Code"] == "ValidationException"


def test_boto3_is_refused_one_segment_of_several():
    from botocore.exceptions import ClientError

    with serve("--preset", "dynamodb") as server, pytest.raises(ClientError, match="TotalSegments"):
        list(walk_dynamodb(server.url, Segment=0, TotalSegments=2))


def test_boto3_retries_a_throttled_scan():
    with serve("--preset", "dynamodb") as server:
        server.json("/_mockpager/rules", {"when": {"page": 2}, "times": 1, "fail": 429})
        assert len(list(walk_dynamodb(server.url))) == 95


def test_kubernetes_is_told_that_its_token_expired():
    error = error_of("kubernetes", EXPIRED_CURSOR)
    assert (error.status, json.loads(error.body)["reason"]) == (410, "Expired")


def test_mastodon_waits_out_a_rate_limit():
    with serve("--preset", "mastodon") as server:
        server.json("/_mockpager/rules", {"when": {"page": 2}, "times": 1, "fail": 429})
        assert len(list(SDKS["Mastodon.py"].walk(server.url))) == 95


def test_shopify_is_told_to_wait_with_a_fraction():
    error = error_of("ShopifyAPI", {"fail": {"status": 429, "retry_after": 2}})
    assert (error.code, error.response.headers["Retry-After"]) == (429, "2.0")


def test_shopify_is_refused_a_filter_beside_page_info():
    from pyactiveresource.connection import BadRequest

    with serve("--preset", "shopify") as server:
        query = parse_qs(urlsplit(shopify_products(server.url, status="draft").next_page_url).query)
        assert set(query) == {"limit", "page_info"}
        with pytest.raises(BadRequest):
            shopify_products(server.url, status="draft", page_info=query["page_info"][0])


def test_hubspot_is_refused_an_oversize_limit():
    from hubspot.crm.contacts import ApiException

    with serve("--preset", "hubspot") as server, pytest.raises(ApiException) as raised:
        hubspot_contacts(server.url).basic_api.get_page(limit=101)
    assert (raised.value.status, json.loads(raised.value.body)["category"]) == (400, "VALIDATION_ERROR")


def test_postgrest_reads_the_error_code():
    from postgrest import APIError

    with serve("--preset", "postgrest") as server, pytest.raises(APIError) as raised:
        postgrest_table(server.url).select("*").range(20, 10).execute()
    assert raised.value.code == "PGRST103"
