"""A worksheet's problem, and its answer as the engine's own search finds it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from belzebub.api import search
from belzebub.engine.errors import InputError
from belzebub.engine.hooks import Hooks
from belzebub.engine.options import Options
from belzebub.engine.scores import INFINITY
from belzebub.games.tree import Tree

MOST_LEAVES = 32
"""What fits across a page at a size that can be read."""


def read_shape(shape: str) -> tuple[int, int]:
    """The branching and height in a text such as `3x3`."""
    found = re.fullmatch(r"\s*(\d{1,2})\s*[xX×]\s*(\d{1,2})\s*", str(shape))
    if not found:
        raise InputError(f"a shape is BRANCHINGxHEIGHT, such as 3x3, not {shape!r}")
    branching, height = int(found[1]), int(found[2])
    if branching < 2 or height < 2 or branching**height > MOST_LEAVES:
        raise InputError(
            f"the shape {shape} does not suit a page. Branching and height are at least 2, with "
            f"at most {MOST_LEAVES} leaves: 2x2 to 2x5, 3x2, 3x3, 4x2 or 5x2"
        )
    return branching, height


class Visit(NamedTuple):
    """The window with which a node was entered and the value that it returned, all for MAX."""

    alpha: int
    beta: int
    value: int

    @property
    def window_text(self) -> str:
        """The window, with infinities as such."""
        names = {-INFINITY: "−∞", INFINITY: "∞"}
        return ", ".join(names.get(edge, str(edge)) for edge in (self.alpha, self.beta))

    @property
    def value_text(self) -> str:
        """The value, marked as a bound where it is outside the window."""
        sign = "≤ " if self.value <= self.alpha else "≥ " if self.value >= self.beta else ""
        return f"{sign}{self.value}"


@dataclass
class Solution(Hooks):
    """Each node that alpha-beta visits."""

    visits: dict[tuple[int, ...], Visit] = field(default_factory=dict)
    best: int = 0
    _path: tuple[int, ...] = ()

    def enter(self, ply: int, depth: int, alpha: int, beta: int, move: object, reason: str) -> None:
        if isinstance(move, int):
            self._path += (int(move),)

    def leave(self, ply: int, depth: int, alpha: int, beta: int, score: int) -> None:
        visit = Visit(-beta, -alpha, -score) if ply % 2 else Visit(alpha, beta, score)
        self.visits[self._path] = visit
        self._path = self._path[:-1]


def solve(tree: Tree) -> Solution:
    """Search a tree with alpha-beta, from left to right."""
    solution = Solution()
    options = Options.minimax(alpha_beta=True)
    solution.best = search(tree, options=options, hooks=solution, progress=False).move
    return solution
