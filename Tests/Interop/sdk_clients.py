"""Each vendor's SDK, pointed at a base URL and left to do its own paging and retrying.

`python sdk_clients.py NAME` is a command for `mockpager check`. It starts once per scenario, so every SDK is imported
only where it is used.
"""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from isolation import isolate

PAGE_SIZE: int = 20
KEY: str = "dummy-key"

IDs = Iterator[int | str]


def github_issues(url: str, **filters: Any) -> Any:
    from github import Auth, Github

    client = Github(base_url=url, auth=Auth.Token(KEY), per_page=PAGE_SIZE, seconds_between_requests=None)
    return client.get_repo("octo-org/hello-world").get_issues(**filters)


def walk_github(url: str) -> IDs:
    return (issue.id for issue in github_issues(url))


def walk_github_backward(url: str) -> IDs:
    return (issue.id for issue in github_issues(url).reversed)


def gitlab_projects(url: str, **filters: Any) -> Any:
    from gitlab import Gitlab

    return Gitlab(url, private_token=KEY).projects.list(iterator=True, per_page=PAGE_SIZE, **filters)


def walk_gitlab(url: str) -> IDs:
    return (project.id for project in gitlab_projects(url))


def walk_stripe(url: str, **position: str) -> IDs:
    import stripe

    stripe.api_base, stripe.api_key, stripe.enable_telemetry = url, KEY, False
    return (customer.id for customer in stripe.Customer.list(limit=PAGE_SIZE, **position).auto_paging_iter())


def walk_slack(url: str) -> IDs:
    from slack_sdk import WebClient

    for page in WebClient(KEY, base_url=f"{url}/api/").conversations_list(limit=PAGE_SIZE):
        yield from (channel["id"] for channel in page["channels"])


def drive_files(url: str) -> Any:
    from googleapiclient.discovery import build
    from httplib2 import Http

    # Without an http object of its own, the client searches the network for credentials.
    options = {"api_endpoint": f"{url}/drive/v3/"}
    return build("drive", "v3", http=Http(), static_discovery=True, client_options=options).files()


def walk_google(url: str) -> IDs:
    files = drive_files(url)
    request = files.list(pageSize=PAGE_SIZE)
    while request is not None:
        page = request.execute()
        yield from (file["id"] for file in page["files"])
        request = files.list_next(request, page)


@cache
def aws_session() -> Any:
    """Shared, as a session takes long to read its service models."""
    from boto3 import Session

    # Without explicit keys, boto3 searches the network for credentials too.
    return Session(aws_access_key_id=KEY, aws_secret_access_key=KEY, region_name="us-east-1")


def walk_aws(url: str) -> IDs:
    paginator = aws_session().client("secretsmanager", endpoint_url=url).get_paginator("list_secrets")
    for page in paginator.paginate(PaginationConfig={"PageSize": PAGE_SIZE}):
        yield from (secret["Name"] for secret in page["SecretList"])


def walk_dynamodb(url: str, **options: Any) -> IDs:
    paginator = aws_session().client("dynamodb", endpoint_url=url).get_paginator("scan")
    for page in paginator.paginate(TableName="orders", PaginationConfig={"PageSize": PAGE_SIZE}, **options):
        yield from (item["sk"]["S"] for item in page["Items"])


def walk_notion(url: str, **options: Any) -> IDs:
    from notion_client import Client
    from notion_client.helpers import iterate_paginated_api

    query = Client(auth=KEY, base_url=url).data_sources.query
    pages = iterate_paginated_api(query, data_source_id="tasks", page_size=PAGE_SIZE, **options)
    return (page["id"] for page in pages)


def spotify_client(url: str) -> Any:
    from spotipy import Spotify

    client = Spotify(auth=KEY)
    client.prefix = f"{url}/v1/"
    return client


def walk_spotify(url: str) -> IDs:
    client = spotify_client(url)
    page = client.current_user_playlists(limit=PAGE_SIZE)
    while page:
        yield from (playlist["id"] for playlist in page["items"])
        page = client.next(page)


def walk_spotify_backward(url: str) -> IDs:
    client = spotify_client(url)
    page = client.current_user_playlists(limit=PAGE_SIZE)
    while page["next"]:
        page = client.next(page)
    while page:
        yield from (playlist["id"] for playlist in reversed(page["items"]))
        page = client.previous(page)


def relay_connection(url: str) -> Callable[..., Any]:
    """gql has no paginator: this sends one query, with the keyword arguments as its variables."""
    from gql import Client, GraphQLRequest
    from gql.transport.requests import RequestsHTTPTransport

    client = Client(transport=RequestsHTTPTransport(f"{url}/graphql"))
    query = """
        query ($first: Int, $after: String, $last: Int, $before: String) {
          items(first: $first, after: $after, last: $last, before: $before) {
            edges { node { id } }
            pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
          }
        }
    """
    return lambda **variables: client.execute(GraphQLRequest(query, variable_values=variables))["items"]


def walk_relay(url: str) -> IDs:
    fetch, cursor, has_more = relay_connection(url), None, True
    while has_more:
        page = fetch(first=PAGE_SIZE, after=cursor)
        yield from (edge["node"]["id"] for edge in page["edges"])
        cursor, has_more = page["pageInfo"]["endCursor"] or cursor, page["pageInfo"]["hasNextPage"]


def walk_relay_backward(url: str) -> IDs:
    fetch, cursor, has_more = relay_connection(url), None, True
    while has_more:
        page = fetch(last=PAGE_SIZE, before=cursor)
        yield from (edge["node"]["id"] for edge in reversed(page["edges"]))
        cursor, has_more = page["pageInfo"]["startCursor"], page["pageInfo"]["hasPreviousPage"]


def walk_with_dlt(url: str, path: str, items_at: str, paginator: dict[str, Any]) -> IDs:
    """`paginator` is spelled as in a dlt REST source's configuration."""
    from dlt.sources.helpers.rest_client import RESTClient
    from dlt.sources.rest_api.config_setup import create_paginator

    for page in RESTClient(url).paginate(path, data_selector=items_at, paginator=create_paginator(paginator)):
        yield from (item["id"] for item in page)


def walk_odata(url: str) -> IDs:
    return walk_with_dlt(url, "/items", "value", {"type": "json_link", "next_url_path": "'@odata.nextLink'"})


def elasticsearch_hits(url: str) -> Callable[..., Any]:
    from elasticsearch import Elasticsearch

    client, order = Elasticsearch(url), [{"timestamp": "asc"}, {"sequence": "asc"}]
    return lambda **options: client.search(index="events", size=PAGE_SIZE, sort=order, **options)["hits"]["hits"]


def walk_elasticsearch(url: str) -> IDs:
    search, position = elasticsearch_hits(url), None
    while hits := search(search_after=position):
        yield from (hit["_id"] for hit in hits)
        position = hits[-1]["sort"]


def walk_kubernetes(url: str) -> IDs:
    from kubernetes.client import ApiClient, Configuration, CoreV1Api

    api, token = CoreV1Api(ApiClient(Configuration(host=url))), None
    while True:
        page = api.list_pod_for_all_namespaces(limit=PAGE_SIZE, _continue=token)
        yield from (pod.metadata.name for pod in page.items)
        if not (token := page.metadata._continue):
            return


def mastodon_client(url: str) -> Any:
    from mastodon import Mastodon

    return Mastodon(access_token=KEY, api_base_url=url)


def walk_mastodon(url: str) -> IDs:
    client = mastodon_client(url)
    return (str(status.id) for status in client.pagination_iterator(client.timeline_home(limit=PAGE_SIZE)))


def walk_mastodon_backward(url: str) -> IDs:
    client = mastodon_client(url)
    for page in client.pagination_page_iterator(client.timeline_home(limit=PAGE_SIZE, min_id=1), "previous"):
        yield from (str(status.id) for status in reversed(page))


def shopify_products(url: str, **filters: Any) -> Any:
    import shopify

    # A shopify.Session would put myshopify.com in place of the host.
    shopify.ShopifyResource.site = f"{url}/admin/api/2025-01"
    return shopify.Product.find(limit=PAGE_SIZE, **filters)


def walk_shopify(url: str, **filters: Any) -> IDs:
    from shopify import PaginatedIterator

    return (product.id for page in PaginatedIterator(shopify_products(url, **filters)) for product in page)


def walk_shopify_backward(url: str) -> IDs:
    page = shopify_products(url)
    while page.has_next_page():
        page = page.next_page(no_cache=True)
    while True:
        yield from reversed([product.id for product in page])
        if not page.has_previous_page():
            return
        page = page.previous_page(no_cache=True)


def hubspot_contacts(url: str) -> Any:
    from hubspot import HubSpot

    return HubSpot(access_token=KEY, host=url).crm.contacts


def walk_hubspot(url: str) -> IDs:
    return (contact.id for contact in hubspot_contacts(url).get_all())


def postgrest_table(url: str) -> Any:
    from postgrest import SyncPostgrestClient

    return SyncPostgrestClient(url).table("items")


def walk_postgrest(url: str) -> IDs:
    table, start = postgrest_table(url), 0
    while rows := table.select("*").order("id").range(start, start + PAGE_SIZE - 1).execute().data:
        yield from (row["id"] for row in rows)
        start += len(rows)


@dataclass(frozen=True)
class SDK:
    preset: str
    walk: Callable[[str], IDs]
    walk_backward: Callable[[str], IDs] | None = None
    page_size: int = PAGE_SIZE
    ends_on_empty_page: bool = False


# By their names on PyPI, with the service after a colon where one is used twice.
SDKS: dict[str, SDK] = {
    "PyGithub": SDK("github", walk_github, walk_github_backward),
    "python-gitlab": SDK("gitlab", walk_gitlab),
    "stripe": SDK("stripe", walk_stripe),
    "slack_sdk": SDK("slack", walk_slack),
    "google-api-python-client": SDK("google", walk_google),
    "boto3": SDK("aws", walk_aws),
    "notion-client": SDK("notion", walk_notion),
    "spotipy": SDK("spotify", walk_spotify, walk_spotify_backward),
    "gql": SDK("relay", walk_relay, walk_relay_backward),
    "dlt": SDK("odata", walk_odata),
    "elasticsearch": SDK("elasticsearch", walk_elasticsearch, ends_on_empty_page=True),
    "boto3:dynamodb": SDK("dynamodb", walk_dynamodb),
    "kubernetes": SDK("kubernetes", walk_kubernetes),
    "Mastodon.py": SDK("mastodon", walk_mastodon, walk_mastodon_backward, ends_on_empty_page=True),
    "ShopifyAPI": SDK("shopify", walk_shopify, walk_shopify_backward),
    "hubspot-api-client": SDK("hubspot", walk_hubspot, page_size=100),
    "postgrest": SDK("postgrest", walk_postgrest, ends_on_empty_page=True),
}


def print_ids(name: str, url: str) -> None:
    for item_id in SDKS[name].walk(url):
        print(item_id)


if __name__ == "__main__":
    isolate()
    print_ids(sys.argv[1], os.environ["MOCKPAGER_URL"])
