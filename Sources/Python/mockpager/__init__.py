"""A mock server that finds the bugs in code that pages through an API."""

from ._control import Error
from ._feed import Feed, Screen
from ._results import Finding, Report, Scenario, Verdict
from ._sandbox import Sandbox
from ._server import Server
from ._sync import SyncRun
from ._web_feed import WebFeed

__all__ = [
    "Error",
    "Feed",
    "Finding",
    "Report",
    "Sandbox",
    "Scenario",
    "Screen",
    "Server",
    "SyncRun",
    "Verdict",
    "WebFeed",
]
