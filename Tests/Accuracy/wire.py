"""What a client would get from its HTTP library.

Clients are started thousands of times, and importing `json`, `socket` and `threading` would take longer than all the
rest of a run. So this uses the C modules beneath them.
"""

import _json
import _signal
import _socket
import _thread
import posix
import resource
import sys
import time

ORIGIN: str = posix.environ.get(b"MOCKPAGER_URL", b"").decode()
SIZE: int = 10
_CPU_SECONDS: float = 1.0
_MEMORY_BYTES: int = 256 << 20
_UNRESERVED: bytes = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"


class GaveUp(Exception):
    """An error exit that the client means, so it has no traceback."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class _Decoding:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


_scan = _json.make_scanner(_Decoding)
_encode = _json.make_encoder(None, None, _json.encode_basestring_ascii, None, ":", ",", False, False, True)


def to_json(value: object) -> str:
    return "".join(_encode(value, 0))


def from_json(text: str) -> object:
    return _scan(text, 0)[0]


class Reply:
    def __init__(self, status: int, fields: list[tuple[str, str]], text: str) -> None:
        self.status = status
        self.fields = fields
        self.headers = {}
        for name, value in fields:
            self.headers[name] = f"{self.headers[name]}, {value}" if name in self.headers else value
        self.text = text
        self.body = None

    def parse(self) -> "Reply":
        try:
            self.body = from_json(self.text)
        except (StopIteration, SystemError, ValueError):  # SystemError: json.decoder is not loaded
            raise ValueError("the body is not JSON") from None
        return self

    def links(self) -> dict[str, str]:
        """The Link header's URLs by relation, in the order sent."""
        links = {}
        for entry in self.headers.get("link", "").split("<")[1:]:
            target, _, attributes = entry.partition(">")
            links[attributes.partition("rel=")[2].split(";")[0].strip('", ')] = target
        return links


class Trail:
    """The positions that one walk has been led to."""

    def __init__(self) -> None:
        self._positions = set()

    def follow(self, position: object) -> object:
        if repr(position) in self._positions:
            raise GaveUp("the pages go in a circle")
        self._positions.add(repr(position))
        return position


def quote(value: object) -> str:
    return "".join(chr(byte) if byte in _UNRESERVED else f"%{byte:02X}" for byte in str(value).encode())


def send(url: str, params: dict, headers: dict | None = None, json: object = None, method: str = "") -> Reply:
    """One GET, or a POST of `json`, without the parameters and headers that are None.

    A broken exchange raises OSError.
    """
    target = url.removeprefix(ORIGIN)
    if not target.startswith("/"):
        raise GaveUp(f"{url} is not on the API's host")
    query = "&".join(f"{name}={quote(value)}" for name, value in params.items() if value is not None)
    if query:
        target += ("&" if "?" in target else "?") + query
    authority = ORIGIN.removeprefix("http://")
    host, _, port = authority.partition(":")
    fields, content = {"Host": authority, **(headers or {})}, ""
    if json is not None:
        content = to_json(json)
        fields |= {"Content-Type": "application/json", "Content-Length": len(content)}
    request = f"{method or ('POST' if content else 'GET')} {target} HTTP/1.0\r\n"
    request += "".join(f"{name}: {value}\r\n" for name, value in fields.items() if value is not None)
    connection = _socket.socket()
    try:
        connection.connect((host.encode(), int(port)))
        connection.sendall(f"{request}\r\n{content}".encode())
        received = b"".join(iter(lambda: connection.recv(65536), b""))
    finally:
        connection.close()
    head, blank_line, body = received.partition(b"\r\n\r\n")
    status_line, *lines = head.decode().split("\r\n")
    headers = [(name.lower(), value.strip()) for name, _, value in (line.partition(":") for line in lines)]
    # A 304 gives the length of a body that it does not send.
    length = 0 if " 304 " in status_line else int(dict(headers).get("content-length", 0))
    if not blank_line or len(body) < length:
        raise ConnectionError("the reply was cut short")
    return Reply(int(status_line.split()[1]), headers, body.decode(errors="replace"))


def seconds_until(http_date: str) -> float:
    _, day, month, year, clock, _ = http_date.split()
    month_number = "JanFebMarAprMayJunJulAugSepOctNovDec".index(month) // 3 + 1
    moment = (int(year), month_number, int(day), *map(int, clock.split(":")), 0, 0, 0)
    posix.putenv("TZ", "UTC")
    time.tzset()
    return max(0.0, time.mktime(moment) - time.time())


class Task:
    """Calls a function on another thread."""

    def __init__(self, function: object, *arguments: object, **keywords: object) -> None:
        self._error = None
        self._running = _thread.allocate_lock()
        self._running.acquire()
        _thread.start_new_thread(self._run, (function, arguments, keywords))

    def _run(self, function: object, arguments: tuple, keywords: dict) -> None:
        try:
            self._value = function(*arguments, **keywords)
        except Exception as error:
            self._error = error
        self._running.release()

    def result(self) -> object:
        with self._running:
            if self._error:
                raise self._error
            return self._value


def run(client: object) -> None:
    """Prints what the client returns for the endpoint's URL."""
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    # A mutant that spins must still time out, but need not take a core from the others until then.
    _signal.signal(_signal.SIGVTALRM, lambda *_: time.sleep(3600))
    _signal.setitimer(_signal.ITIMER_VIRTUAL, _CPU_SECONDS)
    try:
        held = client(posix.environ[b"MOCKPAGER_CHECK_URL"].decode().partition("?")[0])
    except GaveUp as error:
        sys.exit(f"gave up: {error}")
    print(to_json(held), flush=True)
    posix._exit(0)
