"""Two searches of one position: what each depth cost, and where they first part."""

from __future__ import annotations

import importlib
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import chess

from belzebub.api import display
from belzebub.engine.errors import InputError
from belzebub.games.tree import Tree
from belzebub.trace.recording.log import ENTER

if TYPE_CHECKING:
    from belzebub.trace.replay.rows import Row
    from belzebub.trace.trace import Trace

_DEED = itemgetter(0, 1, 2, 4, 5, 6)
"""A record's kind, ply, depth, move and window: what was done, leaving out why."""


def _name(position: chess.Board | Tree) -> str:
    return repr(position) if isinstance(position, Tree) else position.epd()


class Comparison:
    """The answer to `Trace.compare`."""

    def __init__(self, first: Trace, second: Trace) -> None:
        one, other = _name(first.position), _name(second.position)
        if one != other:
            raise InputError(f"the traces must be of one position, not of {one} and {other}")
        self.first = first
        self.second = second

    @cached_property
    def parting(self) -> int | None:
        """The first step at which the two do different things, or None if they never do."""
        pairs = zip(self.first._log.raw(), self.second._log.raw(), strict=False)
        for index, (one, other) in enumerate(pairs):
            if _DEED(one) != _DEED(other) or (one[0] != ENTER and one[7] != other[7]):
                return index
        return None

    @cached_property
    def rows(self) -> list[Row]:
        """For each depth that either finished, its cost, score and move in each search."""
        sides = {
            "first": {row["depth"]: row for row in self.first.iterations()},
            "second": {row["depth"]: row for row in self.second.iterations()},
        }
        return [
            {"depth": depth}
            | {
                f"{side}_{column}": found.get(depth, {}).get(column)
                for column in ("nodes", "score", "move")
                for side, found in sides.items()
            }
            for depth in sorted({*sides["first"], *sides["second"]})
        ]

    @property
    def text(self) -> str:
        first, second = self.first, self.second
        cost = (
            f"{first.options!r} searched {first.result.nodes:,} nodes, "
            f"and {second.options!r} searched {second.result.nodes:,}."
        )
        if self.parting is None:
            return f"{cost} They never part."
        return f"{cost} They part at step {self.parting:,}."

    def explore(self, **settings: Any) -> Any:
        """Both searches in the explorer, with a jump to the step at which they part."""
        return importlib.import_module("belzebub.explorer").compare(self, **settings)

    def __repr__(self) -> str:
        return f"<Comparison: {self.text}>"

    def _repr_html_(self) -> str:
        def cell(row: Row, side: str) -> tuple[str, str]:
            if row[f"{side}_nodes"] is None:
                return "", ""
            score = self.first._root.score_text(row[f"{side}_score"])
            return f"{row[f'{side}_nodes']:,}", f"{row[f'{side}_move']} {score}"

        lines = [(row["depth"], *cell(row, "first"), *cell(row, "second")) for row in self.rows]
        parts = [
            display.paragraph(self.text),
            display.table(lines, ("Depth", "First: nodes", "Best", "Second: nodes", "Best")),
        ]
        if self.parting is not None:
            parts.append(display.paragraph(f"First: {self.first[self.parting].text}"))
            parts.append(display.paragraph(f"Second: {self.second[self.parting].text}"))
        return display.beside("", *parts)
