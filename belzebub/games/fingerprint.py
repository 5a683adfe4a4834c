"""Telling whether two of a student's states are the same, when they need not be hashable."""

from collections.abc import Iterator
from types import BuiltinFunctionType, CellType, FunctionType, MethodType, ModuleType
from typing import Any

ATOMS = frozenset({int, str, float, bool, bytes, type(None)})
_CODE = (type, FunctionType, BuiltinFunctionType, ModuleType)


class Fingerprints:
    """Texts that are the same for values with the same contents, and differ otherwise.

    A pickle would not do: it depends on the order of a dictionary and on which parts are shared.
    """

    def __init__(self, game: object) -> None:
        self._game = game
        self._unreadable: dict[int, object] = {}

    def of(self, value: Any, within: tuple[int, ...] = ()) -> str:
        """The fingerprint of a value, which may refer to the game or to what it is `within`."""
        if type(value) in ATOMS:
            return repr(value)
        if value is self._game:
            return "game"
        if id(value) in within:
            return f"^{within.index(id(value))}"
        within = (*within, id(value))
        if isinstance(value, MethodType):
            return self.of((value.__func__, value.__self__), within)
        if isinstance(value, FunctionType) and "<" in value.__qualname__:  # Many share that name.
            code, cells = value.__code__, value.__closure__ or ()
            held = [cell.cell_contents for cell in cells if CellType() != cell]
            body = code.co_code, code.co_consts, code.co_names
            return self.of((body, value.__defaults__, value.__kwdefaults__, held), within)
        if isinstance(value, _CODE):
            return str(getattr(value, "__qualname__", value.__name__))
        if isinstance(value, list | tuple) and not getattr(value, "__dict__", None):
            if ATOMS.issuperset(map(type, value)):
                return type(value).__name__ + repr(tuple(value))
            return f"{type(value).__name__}({','.join([self.of(item, within) for item in value])})"
        if type(value) in (set, frozenset, dict):
            items = value.items() if type(value) is dict else value
            return f"{{{','.join(sorted([self.of(item, within) for item in items]))}}}"
        try:
            recipe = value.__reduce_ex__(4)  # How `copy` would rebuild it: all that it holds.
        except TypeError:
            # It is the same only as itself. Keeping it stops another from getting its `id`.
            self._unreadable[id(value)] = value
            return f"@{id(value)}"
        if isinstance(recipe, str):
            return recipe
        return self.of([list(p) if isinstance(p, Iterator) else p for p in recipe], within)


def is_plain(value: object) -> bool:
    """Is it made of numbers, texts and tuples alone, so that nothing can change it?"""
    if type(value) in ATOMS:
        return True
    return isinstance(value, tuple | frozenset) and (
        ATOMS.issuperset(map(type, value)) or all(map(is_plain, value))
    )
