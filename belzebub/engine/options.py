"""The switches: one for each technique."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

from belzebub.engine.errors import InputError, one_of, whole_number
from belzebub.engine.scores import MAX_EVALUATION

MODERN_SWITCHES = ("transposition_table", "pvs", "late_move_reductions", "futility", "see")
_NEED_ALPHA_BETA = ("null_move", "transposition_table", "pvs", "late_move_reductions", "futility")


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Options:
    """Which techniques the search uses. `Options()` is Belzebub as it was in 2002."""

    alpha_beta: bool = True
    iterative_deepening: bool = True
    null_move: bool = True
    aspiration: int | None = 50
    """How far the first window reaches to each side of the last score, or None for no window."""
    pv_ordering: bool = True
    mvv_lva: bool = True
    killers: bool = True
    history: bool = True
    quiescence: bool = True
    check_extension: bool = True
    repetition: str | None = "stanback"
    """`"stanback"` for `reps()` as published, `"exact"` for the rules, or None."""
    transposition_table: bool = False
    pvs: bool = False
    late_move_reductions: bool = False
    futility: bool = False
    see: bool = False
    evaluate: Callable[[Any], float] | None = None
    """Your own evaluation: `f(chess.Board)` gives centipawns for White."""
    order: Callable[[Any, Any], float] | None = None
    """Your own ordering: `f(chess.Board, chess.Move)` gives a number, and the highest goes first.

    It takes the place of MVV-LVA, killers and history. A PV or table move still goes before all.
    """

    def __new__(cls, **settings: Any) -> Options:
        for name in settings:
            one_of("an option's name", name, (field.name for field in dataclasses.fields(cls)))
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name in SWITCHES:
            if not isinstance(value := getattr(self, name), bool):
                raise InputError(f"{name} must be True or False, not {value!r}")
        if self.aspiration is not None:
            name = "aspiration (None for no window)"
            width = whole_number(name, self.aspiration, 1, MAX_EVALUATION)
            object.__setattr__(self, "aspiration", width)
        if self.repetition is not None:
            one_of("repetition (None for no detector)", self.repetition, ("stanback", "exact"))
        for name in "evaluate", "order":
            if (value := getattr(self, name)) is not None and not callable(value):
                raise InputError(f"{name} must be a function or None, not {value!r}")

    @classmethod
    def minimax(cls, **overrides: Any) -> Options:
        """Everything off: one pass that visits every node."""
        off: dict[str, Any] = dict.fromkeys(SWITCHES, False)
        off |= {"aspiration": None, "repetition": None}
        return cls(**off | overrides)

    @classmethod
    def modern(cls, **overrides: Any) -> Options:
        """Everything on: the strongest."""
        on: dict[str, Any] = {**dict.fromkeys(MODERN_SWITCHES, True), "repetition": "exact"}
        return cls(**on | overrides)

    def replace(self, **changes: Any) -> Options:
        """A copy with some options changed."""
        return dataclasses.replace(self, **changes)

    def in_force(self) -> Options:
        """A copy in which a technique is off if it cannot act, for want of another."""
        off: dict[str, Any] = {}
        if not self.alpha_beta:
            off |= dict.fromkeys(_NEED_ALPHA_BETA, False) | {"aspiration": None}
        if not self.iterative_deepening:
            off |= {"aspiration": None, "pv_ordering": False}
        if self.order is not None:
            off |= {"mvv_lva": False, "killers": False, "history": False}
        return self.replace(**off) if off else self

    def __repr__(self) -> str:
        """The shortest call that makes these options."""
        presets = {"": Options(), ".modern": Options.modern(), ".minimax": Options.minimax()}
        changes = {name: self._differences(preset) for name, preset in presets.items()}
        nearest = min(changes, key=lambda name: len(changes[name]))
        return f"Options{nearest}({', '.join(changes[nearest])})"

    def _differences(self, other: Options) -> list[str]:
        def show(value: object) -> str:
            if callable(value):
                return str(getattr(value, "__name__", type(value).__name__))
            return repr(value)

        mine = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return [f"{name}={show(v)}" for name, v in mine.items() if v != getattr(other, name)]


SWITCHES = tuple(field.name for field in dataclasses.fields(Options) if field.type == "bool")
"""The options that are simply on or off."""
PRESETS: dict[str, Callable[..., Options]] = {"classic": Options, "modern": Options.modern}
