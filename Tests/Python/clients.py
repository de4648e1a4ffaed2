"""Clients of the users endpoint. As a program, this runs the one that it is told to."""

import json
import os
import sys
from urllib.request import ProxyHandler, Request, build_opener

DIRECT = build_opener(ProxyHandler({}))


def get(url: str) -> dict:
    with DIRECT.open(url, timeout=10) as reply:
        return json.load(reply)


def post(url: str, body: dict) -> dict:
    request = Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with DIRECT.open(request, timeout=10) as reply:
        return json.load(reply)


def fetch_rows(base_url: str) -> list[dict]:
    """Keeps an item again when a page repeats it."""
    rows, page, total_pages = [], 1, 1
    while page <= total_pages:
        body = get(f"{base_url}/api/users?page={page}")
        rows += body["data"] or []
        page, total_pages = page + 1, body["total_pages"]
    return rows


def fetch_naively(base_url: str) -> list[int]:
    return [row["id"] for row in fetch_rows(base_url)]


def fetch_ids(base_url: str) -> list[int]:
    return list(dict.fromkeys(fetch_naively(base_url)))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](os.environ["MOCKPAGER_URL"])))
