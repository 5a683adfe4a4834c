"""Alpha-beta by hand: what may be written at each node, and why anything else is wrong.

All values are for MAX. What a search has proved about a node follows from the leaves that it read,
whichever way it was programmed: so one solution serves fail-soft and fail-hard alike.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase

from belzebub.engine.scores import INFINITY
from belzebub.games.numbers import number_text as score_text
from belzebub.games.tree import Tree
from belzebub.trace import record
from belzebub.widgets.common.sketch import Path, walk

Windows = dict[Path, tuple[int, int]]
"""For each node that a search enters, (α, β) on the way in."""
Entry = tuple[str, str]
"""A sign and a number, as the student wrote them."""


@dataclass(frozen=True)
class Mark:
    """The verdict on a node's value, or on the branch that leads to it."""

    path: Path
    part: str
    """`value` or `branch`."""
    hint: str
    """Empty if it is right."""


def letters(tree: Tree) -> dict[Path, str]:
    """A, B, C... for the nodes that are not leaves, row by row."""
    inner = sorted((path for path, node in walk(tree.root) if isinstance(node, tuple)), key=len)
    names = ("".join(name) for size in count(1) for name in product(ascii_uppercase, repeat=size))
    return dict(zip(inner, names, strict=False))


def solutions(tree: Tree) -> list[Solution]:
    """The real search's, and then that of books which do not cut off at a tie, if it differs."""
    real: Windows = {}
    waiting = list(record(tree, progress=False).roots)
    for node in waiting:
        ends = (-node.beta, -node.alpha) if node.ply % 2 else (node.alpha, node.beta)
        real[tuple(node.line)] = ends
        waiting += node.children
    patient: Windows = {}

    def visit(path: Path, alpha: int, beta: int) -> int:
        patient[path], node = (alpha, beta), tree.at(path)
        if isinstance(node, int):
            return node
        values: list[int] = []
        while len(values) < len(node) and alpha <= beta:
            values.append(value := visit((*path, len(values)), alpha, beta))
            alpha, beta = (alpha, min(beta, value)) if len(path) % 2 else (max(alpha, value), beta)
        return min(values) if len(path) % 2 else max(values)

    visit((), -INFINITY, INFINITY)
    return [Solution(tree, windows) for windows in [real] + [patient] * (patient != real)]


def _text(value: int) -> str:
    return score_text(value)


class Solution:
    """One search of a tree, against which a student's work is marked."""

    def __init__(self, tree: Tree, windows: Windows) -> None:
        self.tree, self.windows, self.names = tree, windows, letters(tree)

    def children(self, path: Path) -> list[Path]:
        node = self.tree.at(path)
        return [] if isinstance(node, int) else [(*path, index) for index in range(len(node))]

    def proved(self, path: Path) -> tuple[int, int]:
        """The least and the most that a node can be worth, whatever the unread leaves hold."""
        if path not in self.windows:
            return -INFINITY, INFINITY
        if isinstance(leaf := self.tree.at(path), int):
            return leaf, leaf
        lows, highs = zip(*map(self.proved, self.children(path)), strict=True)
        return (min(lows), min(highs)) if len(path) % 2 else (max(lows), max(highs))

    def accepted(self, path: Path) -> list[tuple[str, int]]:
        """What may be written at a node, the most telling first: exact, fail-soft, fail-hard."""
        (low, high), (alpha, beta) = self.proved(path), self.windows[path]
        entries = [("=", low)] * (low == high)
        entries += [("≥", low), ("≥", beta)] * (low >= beta)
        return entries + [("≤", high), ("≤", alpha)] * (high <= alpha)

    def mark(self, entries: dict[Path, Entry], cuts: set[Path]) -> tuple[list[Mark], int]:
        """The marks, in the order of the search, and how many nodes are still blank."""
        marks, blank = [], []

        def is_crossed_out(path: Path) -> bool:
            below = self.children(path)
            return path in cuts or (bool(below) and all(map(is_crossed_out, below)))

        def visit(path: Path) -> None:
            is_read, is_cut = path in self.windows, is_crossed_out(path)
            if path in cuts:
                marks.append(Mark(path, "branch", self._why_searched(path) if is_read else ""))
                return
            # Until its parent is filled in, a missing cross is unfinished work and no mistake.
            if not is_read and not is_cut and path[:-1] in self.windows and path[:-1] in entries:
                marks.append(Mark(path, "branch", self._why_pruned(path)))
            for child in self.children(path):
                visit(child)
            if path in entries:
                marks.append(Mark(path, "value", self._why_wrong(path, *entries[path])))
            elif path in self.names and not is_cut:
                blank.append(path)

        visit(())
        return marks, len(blank)

    def _name(self, path: Path) -> str:
        return (
            self.names.get(path) or f"The leaf {self.tree.at(path)} under {self.names[path[:-1]]}"
        )

    def _why_searched(self, path: Path) -> str:
        name, parent = self._name(path), self.names[path[:-1]]
        if path[-1] == 0:
            return f"{name} is searched: {parent} cannot be cut off before it has tried a move."
        alpha, beta = map(_text, self.windows[path])
        state = "is still below" if alpha != beta else "only ties with"
        return f"{name} is searched: at {parent}, α = {alpha} {state} β = {beta}."

    def _why_pruned(self, path: Path) -> str:
        parent = path[:-1]
        (low, high), (alpha, beta) = self.proved(parent), self.windows[parent]
        reason = f"at least {low}, and MIN can already hold MAX to β = {_text(beta)}"
        if len(parent) % 2:
            reason = f"at most {high}, and MAX is already sure of α = {_text(alpha)}"
        start = f"{self._name(path)} is never searched: {self.names[parent]} is by then"
        return f"{start} worth {reason} elsewhere."

    def _why_wrong(self, path: Path, sign: str, written: str) -> str:
        name = self.names[path]
        if path not in self.windows:
            return f"{name} gets no value, because the search never reaches it."
        written = written.replace("−", "-").replace("–", "-").replace(" ", "")
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", written):
            return f"{name} needs a whole number."
        value, accepted = int(written), self.accepted(path)
        if (sign, value) in accepted:
            return ""
        (low, high), (alpha, beta) = self.proved(path), self.windows[path]
        player, best = ("MIN", "lowest") if len(path) % 2 else ("MAX", "highest")
        if value not in (number for _, number in accepted):
            if value and -value == accepted[0][1]:
                return f"{name} has the wrong sign: write every value from MAX's side."
            return (
                f"{name} is {player}'s choice: take the {best} of the children that are searched, "
                f"starting from the window ({_text(alpha)}, {_text(beta)})."
            )
        if low == high:
            if value != low:
                return f"{name} has {value} from its window, and that is only a bound on its value."
            return f"{name} is known exactly: nothing that was pruned could change it."
        way = "higher" if low >= beta else "lower"
        start = "is only a bound" if sign == "=" else "has its bound the wrong way round"
        return f"{name} {start}: what was pruned below it could make its true value {way}."
