"""`None` on its way to and from a widget's script.

A real kernel sends JSON. JupyterLite hands over objects instead, and there Pyodide turns `None` to
`undefined`, which is dropped, and turns `null` to a value of its own.
"""

import sys
from typing import Any

if sys.platform == "emscripten":
    import pyodide.ffi

    _NULL = getattr(pyodide.ffi, "jsnull", None)  # It came with Pyodide 0.28.
else:
    _NULL = None


def for_script(value: Any) -> Any:
    """The value as it must be sent."""
    return value if _NULL is None else _replaced(value, None, _NULL)


def from_script(value: Any) -> Any:
    """The value that was meant."""
    return value if _NULL is None else _replaced(value, _NULL, None)


def _replaced(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_replaced(item, old, new) for item in value]
    return new if value is old else value
