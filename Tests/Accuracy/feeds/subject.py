"""The decorator that declares a correct feed. Each becomes a program of its own, so it may use only the kit."""

import inspect
import re
from collections.abc import Callable

from Accuracy.subject import Subject

CORRECT: dict[str, Subject] = {}


def feed(api: str) -> Callable[[type], type]:
    """`api` is CONFIG/ENDPOINT, or the name of a built-in endpoint."""

    def register(model: type) -> type:
        name = "feed." + "-".join(re.findall("[A-Z][a-z]*", model.__name__)).lower()
        source = inspect.getsource(model).partition("\n")[2]
        config, _, endpoint = api.rpartition("/")
        CORRECT[name] = Subject(name, model.__name__, source, config, endpoint, is_feed=True)
        return model

    return register
