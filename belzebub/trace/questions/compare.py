"""Two searches of one position: what each depth cost, and where they first part."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from belzebub.api import display
from belzebub.api.words import count
from belzebub.engine.errors import InputError
from belzebub.trace.recording.log import ENTER, NO_MOVE

if TYPE_CHECKING:
    from belzebub.trace.replay.rows import Row
    from belzebub.trace.trace import Trace


class Comparison:
    """The answer to `Trace.compare`."""

    def __init__(self, first: Trace, second: Trace) -> None:
        one, other = first.view.identity(()), second.view.identity(())
        if one != other:
            raise InputError(
                f"the traces must be of one position, not of {one[:200]} and {other[:200]}"
            )
        self.first = first
        self.second = second.told(first.telling)

    @cached_property
    def parting(self) -> int | None:
        """The first step at which the two do different things, or None if they never do."""
        ours, theirs = self.first.view, self.second.view

        @cache
        def same_move(one: int, other: int) -> bool:  # Each trace may number moves in its own way.
            if NO_MOVE in (one, other):
                return one == other
            return ours.same_move(ours.public_move(one), theirs.public_move(other))

        pairs = zip(self.first.log.raw(), self.second.log.raw(), strict=False)
        for index, (one, other) in enumerate(pairs):
            # The kind, ply, depth, move, window and score: what was done, leaving out why.
            if one[:3] != other[:3] or one[5:7] != other[5:7] or not same_move(one[4], other[4]):
                return index
            if one[0] != ENTER and one[7] != other[7]:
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
            f"{first.searcher} searched {count(first.result.nodes, 'node')}, "
            f"and {second.searcher} searched {second.result.nodes:,}."
        )
        if self.parting is None:
            return f"{cost} They never part."
        return f"{cost} They part at step {self.parting:,}."

    def explore(self, **settings: Any) -> Any:
        """Both searches in the explorer, with a jump to the step at which they part."""
        from belzebub.explorer import compare

        told = self.first.told(settings.pop("telling", None))
        return compare(self if told is self.first else Comparison(told, self.second), **settings)

    def __repr__(self) -> str:
        return f"<Comparison: {self.text}>"

    def _repr_html_(self) -> str:
        def cell(row: Row, side: str) -> tuple[str, str]:
            if row[f"{side}_nodes"] is None:
                return "", ""
            score = self.first.viewpoint.score(row[f"{side}_score"])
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
