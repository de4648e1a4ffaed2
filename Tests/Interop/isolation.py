"""Keeps the vendors' clients away from the network, and from the credentials and settings of whoever runs them."""

import os
import sys
from typing import Any

_LOOPBACK: set[str | None] = {"127.0.0.1", "::1", "localhost", None}


def isolate() -> None:
    """Lasts for the rest of this process."""
    for name, value in list(os.environ.items()):
        # With --as-host, the proxy is mockpager itself.
        if (name.lower().endswith("_proxy") and value != os.environ.get("MOCKPAGER_URL")) or name.startswith("AWS_"):
            del os.environ[name]
    os.environ.update(
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        AWS_EC2_METADATA_DISABLED="true",
        NETRC=os.devnull,
        RUNTIME__DLTHUB_TELEMETRY="false",
    )
    sys.addaudithook(_refuse_other_hosts)


def _refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    # Each of these clients resolves a host before it connects, even a numeric one.
    if event == "socket.getaddrinfo" and arguments[0] not in _LOOPBACK:
        raise RuntimeError(f"a client tried to reach {arguments[0]}")
