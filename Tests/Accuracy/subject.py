"""A client to be checked, and the decorator that declares a correct one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

Client = Callable[[str], list]


@dataclass(frozen=True)
class Subject:
    name: str
    function: str
    source: str
    # Empty for the built-in endpoints, and "preset" for the preset that has the endpoint's name.
    config: str
    endpoint: str
    flag: str = ""
    # Options that make `check` harder to pass, so unlike a flag they need no excuse.
    demands: str = ""
    brief: bool = False
    # With any, only these and the baseline run.
    scenarios: tuple[str, ...] = ()
    is_sync: bool = False
    is_feed: bool = False
    # The rest are for buggy clients. Only a slip declares its causes.
    parent: str = ""
    causes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


CORRECT: dict[str, Subject] = {}
NOT_MUTATED: set[str] = set()


def client(
    api: str, flag: str = "", demands: str = "", mutate: bool = True, brief: bool = False
) -> Callable[[Client], Client]:
    """`api` is CONFIG/ENDPOINT. `mutate=False` is for a client that is slow to check, or whose mutants
    are mostly correct clients too, because much of what it does is optional. `brief` saves more time: the client
    has no mutants, and skips the scenarios that would only test `get` once more.
    """

    def register(function: Client) -> Client:
        name = function.__name__.replace("_", "-")
        source = inspect.getsource(function).partition("\n")[2]
        config, endpoint = api.split("/")
        CORRECT[name] = Subject(name, function.__name__, source, config, endpoint, flag, demands, brief)
        if brief or not mutate:
            NOT_MUTATED.add(name)
        return function

    return register
