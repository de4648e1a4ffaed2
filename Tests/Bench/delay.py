"""How late delayed replies are, with thousands waiting at once.

A request is timed from just before it is sent until the kernel's stamp on the arrival of its reply. Replies are read
only after that, so however slow this client is, it adds nothing to the figure.
"""

import re
import resource
import select
import socket
import struct
import time
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median, quantiles
from urllib.parse import urlsplit

from .effort import Effort
from .machine import pin_to_client_core, unpin
from .report import Figure, require, summary
from .workload import ANY_PAGE, serve_billion

CONNECTIONS: int = 5000
DELAY_MS: int = 500

_NANOSECONDS_PER_MS: int = 1_000_000
# Linux's SO_TIMESTAMPNS, which Python does not name, and the timespec that it delivers.
_STAMP_OPTION: int = 35
_STAMP: struct.Struct = struct.Struct("ll")
# The time over which a wave's requests are spread. Both leave all of them waiting at once.
_WAVES: dict[str, int] = {"sent evenly": DELAY_MS * 9 // 10, "sent in one burst": 0}


def lateness(effort: Effort) -> Iterator[Figure]:
    """Lateness with 5,000 connections, each delayed 500 ms"""
    with serve_billion("--latency", f"{DELAY_MS}ms") as server, ExitStack() as stack:
        _allow_descriptors(CONNECTIONS + 100)
        pin_to_client_core()
        stack.callback(unpin)
        address = urlsplit(server.url)
        connections = [stack.enter_context(_connect(address.hostname, address.port)) for _ in range(CONNECTIONS)]
        requests = [
            f"GET {ANY_PAGE}{page + 1} HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode()
            for page in range(CONNECTIONS)
        ]
        # An unmeasured wave makes sure that the server has accepted every connection.
        _wave(connections, requests, 0)
        for name, spread_ms in _WAVES.items():
            yield _figure(name, [_wave(connections, requests, spread_ms) for _ in range(effort.rounds)])


def _figure(name: str, waves: list[tuple[float, list[float]]]) -> Figure:
    sending = median(milliseconds for milliseconds, _ in waves)
    p99s = [quantiles(late, n=100)[-1] for _, late in waves]
    everyone = [each for _, late in waves for each in late]
    early = sum(each < 0 for each in everyone)
    return Figure(
        f"{CONNECTIONS:,} connections, each delayed {DELAY_MS} ms, {name} over {sending:.0f} ms",
        f"p99 {summary(p99s, ' ms', 1)} late; median {median(everyone):.1f} ms; {early} of {len(everyone):,} early",
    )


def _wave(connections: list[socket.socket], requests: list[bytes], spread_ms: int) -> tuple[float, list[float]]:
    """One request on each connection. Returns how long the sending took and how late each reply was, in ms."""
    began, sent = time.time_ns(), []
    for index, (connection, request) in enumerate(zip(connections, requests, strict=True)):
        due = began + spread_ms * _NANOSECONDS_PER_MS * index // CONNECTIONS
        while (now := time.time_ns()) < due:
            pass
        connection.send(request)
        sent.append(now)
    sending = (sent[-1] - began) / _NANOSECONDS_PER_MS
    require(sending < DELAY_MS, f"sending took {sending:.0f} ms, so the requests were not all waiting at once")

    # Reading while the server writes would compete with it for the sockets.
    last = select.poll()
    last.register(connections[-1], select.POLLIN)
    last.poll(10_000)
    waits = [_arrival(connection) - start for connection, start in zip(connections, sent, strict=True)]
    return sending, [wait / _NANOSECONDS_PER_MS - DELAY_MS for wait in waits]


def _arrival(connection: socket.socket) -> int:
    """Reads a whole reply, and returns when its last byte arrived."""
    reply = b""
    while not _is_whole(reply):
        try:
            piece, ancillary, _, _ = connection.recvmsg(1 << 16, socket.CMSG_SPACE(_STAMP.size))
        except OSError:
            piece = b""
        require(piece, "a connection got no whole reply")
        reply += piece
    require(reply.startswith(b"HTTP/1.1 200"), f"a reply began {reply[:20]!r}")
    require(ancillary, "this kernel does not stamp arrivals")
    seconds, nanoseconds = _STAMP.unpack(ancillary[0][2])
    return seconds * 10**9 + nanoseconds


def _is_whole(reply: bytes) -> bool:
    head, blank_line, body = reply.partition(b"\r\n\r\n")
    return bool(blank_line) and len(body) >= int(re.search(rb"Content-Length: (\d+)", head)[1])


def _connect(host: str, port: int) -> socket.socket:
    connection = socket.create_connection((host, port))
    connection.setsockopt(socket.SOL_SOCKET, _STAMP_OPTION, 1)
    # Python's own timeout would add a system call between the clock and the send.
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", 10, 0))
    return connection


def _allow_descriptors(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    require(hard >= count, f"the limit of {hard} descriptors is too low")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))
