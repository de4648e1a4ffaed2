"""Calls to the control API."""

from __future__ import annotations

import dataclasses
import http.client
import json
import ssl
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from typing import Any
from urllib.parse import urlencode, urlsplit

_PATIENCE: float = 120


class Error(Exception):
    """The server did not start, did not answer, or refused a call. It is never a judgement of the client."""


@dataclasses.dataclass(frozen=True)
class Control:
    """The routes under one base URL. It uses http.client, which knows nothing of proxy variables."""

    url: str
    token: str | None
    _kept_open: http.client.HTTPConnection | None = None

    @contextmanager
    def connected(self) -> Iterator[Control]:
        """The same routes over one connection, for many calls in a row from one thread at a time."""
        with closing(self._connection(0)) as connection:
            yield dataclasses.replace(self, _kept_open=connection)

    def call(
        self, method: str, route: str, body: object = None, query: Mapping[str, object] | None = None, wait: float = 0
    ) -> Any:
        """`wait` is how many seconds the server may keep the reply back."""
        __tracebackhide__ = True
        query = {**(query or {}), **({"wait": duration(wait)} if wait else {})}
        target = f"{urlsplit(self.url).path}/_mockpager/{route}" + (f"?{urlencode(query)}" if query else "")
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        data = body if body is None or isinstance(body, bytes) else encode(body)
        try:
            with nullcontext(self._kept_open) if self._kept_open else closing(self._connection(wait)) as connection:
                connection.request(method, target, data, headers)
                reply = connection.getresponse()
                text = reply.read().decode(errors="replace")
        except (OSError, http.client.HTTPException) as error:
            raise Error(f"mockpager at {self.url} did not answer {method} /{route}: {error}") from None
        if reply.status >= 400:
            raise Error(_reason(text) or f"{method} /{route} got status {reply.status}")
        return json.loads(text)

    def _connection(self, wait: float) -> http.client.HTTPConnection:
        parts, timeout = urlsplit(self.url), wait + _PATIENCE
        if parts.scheme == "http":
            return http.client.HTTPConnection(parts.netloc, timeout=timeout)
        # The peer is always our own child process, whose certificate may be self-signed or for another name.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        return http.client.HTTPSConnection(parts.netloc, timeout=timeout, context=context)


def encode(body: object) -> bytes:
    return json.dumps(body, default=_plain, allow_nan=False).encode()


def given(**values: object) -> dict[str, object]:
    """Leaves out what is None, so that the server's default applies."""
    return {key: value for key, value in values.items() if value is not None}


def duration(seconds: float) -> str:
    return f"{round(seconds * 1000)}ms"


def names(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def kept(values: object) -> list[object]:
    """What a client holds. A text or a mapping can be iterated, but would be judged as nonsense."""
    if isinstance(values, (str, bytes, Mapping)) or not isinstance(values, Iterable):
        raise TypeError(f"expected a list of ids or of whole items, not {type(values).__name__}")
    return list(values)


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, Mapping):
        return dict(value)
    return str(value)


def _reason(text: str) -> str:
    try:
        return str(json.loads(text)["error"]["message"])
    except (ValueError, LookupError, TypeError):
        return text.strip()
