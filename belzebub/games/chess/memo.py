"""A table that fills itself."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

LIMIT = 8192
"""Small, because emptying a large table, or collecting its garbage, can lose a game on time."""


class Memo(dict[K, V]):
    """`Memo(f)[x]` is `f(x)`, worked out once. It is twice as quick as `functools.lru_cache`."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[[K], V]) -> None:
        self.function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= LIMIT:
            self.clear()
        value = self[key] = self.function(key)
        return value
