"""Plays a release's `replies.jsonl` against the binary under test, beside the files that the release stored."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from harness import serve

Step = dict[str, Any]

# Headers that follow the clock or the release, and not a stored file.
_NOT_KEPT: set[str] = {"date", "content-length", "access-control-expose-headers", "x-ratelimit-reset", "x-reset"}


def play(recording: Path) -> Iterator[tuple[Step, dict[str, Any] | None]]:
    """Each step with its reply. A `serve` step has none, and replaces the running server."""
    with ExitStack() as running:
        for line in recording.read_text(encoding="utf-8").splitlines():
            step = json.loads(line)
            if "serve" in step:
                running.close()
                server = running.enter_context(serve("--latency", "0ms", *step["serve"], cwd=recording.parent))
                connection = running.enter_context(closing(HTTPConnection(urlsplit(server.url).netloc, timeout=30)))
                yield step, None
            else:
                yield step, _send(step, connection)


def _send(step: Step, connection: HTTPConnection) -> dict[str, Any]:
    method, target = step["request"].split()
    body = json.dumps(step["body"]) if "body" in step else None
    try:
        # Links are built from the Host header, so a fixed one keeps the port out of replies.
        connection.request(method, target, body, {"Host": "localhost"} | step.get("headers", {}))
        reply = connection.getresponse()
        text = reply.read().decode()
    except (ConnectionError, HTTPException):
        connection.close()
        return {"status": None, "headers": {}, "body": ""}
    headers = {name.lower(): value for name, value in reply.getheaders() if name.lower() not in _NOT_KEPT}
    # mockpager's own refusals may be reworded; their code may not.
    if reply.status >= 400 and text.startswith('{"error":{"code":'):
        text = json.loads(text)["error"]["code"]
    return {"status": reply.status, "headers": headers, "body": text}
