"""Clients that lean on what one vendor's API does, each against its preset."""

import time

from Accuracy.retry import get
from Accuracy.subject import client
from Accuracy.wire import ORIGIN, SIZE, GaveUp, send


@client("preset/shopify", demands="--param status=active,draft", mutate=False)
def shopify_two_statuses(url: str) -> list:
    held, visited = {}, set()
    params = {"status": "active,draft", "limit": SIZE}
    while url:
        if url in visited:
            raise GaveUp("the pages go in a circle")
        visited.add(url)
        for _ in range(3):
            reply = send(url, params)
            if reply.status != 429:
                break
            seconds = reply.headers.get("retry-after", "0")
            time.sleep(float(seconds))
        if reply.status != 200:
            raise GaveUp(f"Shopify said {reply.status}")
        held.update((row["id"], row) for row in reply.parse().body["products"] or [])
        url, params = reply.links().get("next"), {}
    return list(held)


@client("preset/elasticsearch", brief=True)
def elasticsearch_point_in_time(url: str) -> list:
    held = {}
    pit = get(url.replace("_search", "_pit"), json={}, keep_alive="1m").body["id"]
    search = {"from": 0, "size": SIZE}
    while True:
        body = get(f"{ORIGIN}/_search", json=search | {"pit": {"id": pit}}).body
        hits, pit = body["hits"]["hits"], body["pit_id"]
        if hits is None:
            raise GaveUp("a reply has no hits")
        if not hits:
            send(f"{ORIGIN}/_pit", {}, json={"id": pit}, method="DELETE")
            return list(held)
        held.update((hit["_id"], hit) for hit in hits)
        search["search_after"] = hits[-1]["sort"]


@client("preset/dynamodb", brief=True)
def dynamodb_one_worker(url: str) -> list:
    held, starts = {}, []
    scan = {"TableName": "orders", "Limit": SIZE, "Segment": 0, "TotalSegments": 1}
    while True:
        body = get(url, headers={"X-Amz-Target": "DynamoDB_20120810.Scan"}, json=scan).body
        held.update((item["sk"]["S"], item) for item in body["Items"] or [])
        if not (start := body.get("LastEvaluatedKey")):
            return list(held)
        if start in starts:
            raise GaveUp("the pages go in a circle")
        starts.append(start)
        scan["ExclusiveStartKey"] = start


@client("preset/postgrest", brief=True)
def postgrest_undefined_at_first(url: str) -> list:
    """As JavaScript spells an offset that is not set yet."""
    held, offset = {}, 0
    while rows := get(url, offset=offset or "undefined", limit=SIZE).body:
        held.update((row["id"], row) for row in rows)
        offset += len(rows)
    return list(held)
