"""Send a user's functions to another process, wherever they were defined."""

import base64
import functools
import importlib.machinery
import io
import pickle
import sys
from collections.abc import Callable
from typing import Any

from belzebub.engine.errors import InputError
from belzebub.engine.options import Options
from belzebub.play.matches.players import Player

_CACHED = type(functools.cache(len))


def pack(player: Player) -> str:
    """The player's options, with any functions of the user's, as a line of text."""
    import cloudpickle  # type: ignore[import-untyped]

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: Any) -> Any:
            # Left alone, a function under `@cache` is sent as a name that means nothing there.
            if type(thing) is _CACHED and not _importable(thing.__module__):
                cached: Any = thing
                return _cached, (cached.__wrapped__, cached.cache_parameters())
            return super().reducer_override(thing)

    options = player.options or Options()
    names = {getattr(function, "__module__", "") for function in (options.evaluate, options.order)}
    by_value = [
        sys.modules[name]
        for name in names - {"__main__"} - cloudpickle.list_registry_pickle_by_value()
        if name in sys.modules and not _importable(name)
    ]
    for module in by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        Pickler(data := io.BytesIO()).dump(options)
    except Exception as error:
        raise InputError(
            f"{player.name} cannot be sent to another process ({error}). Its functions must not "
            "refer to an open file, a lock, a widget or the like"
        ) from error
    finally:
        for module in by_value:
            cloudpickle.unregister_pickle_by_value(module)
    return base64.b64encode(data.getvalue()).decode()


def unpack(text: str) -> Options:
    """The options that `pack` was given."""
    options: Options = pickle.loads(base64.b64decode(text))
    return options


def _importable(module: str | None) -> bool:
    """False of a notebook, a script, and a module that was loaded from a file by hand."""
    if not module or module == "__main__":
        return False
    return importlib.machinery.PathFinder.find_spec(module.partition(".")[0]) is not None


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
