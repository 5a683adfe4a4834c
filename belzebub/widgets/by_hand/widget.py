"""Alpha-beta by hand: the widget."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import traitlets

from belzebub.explorer.outline import Data
from belzebub.frontend import assets
from belzebub.games.random_trees import random_tree
from belzebub.games.tree import Tree
from belzebub.trace.sentences.words import count
from belzebub.widgets.by_hand.exercise import read_tree
from belzebub.widgets.by_hand.marking import letters, solutions
from belzebub.widgets.common.driven import Driven
from belzebub.widgets.common.sketch import key, sketch, walk

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ByHand(Driven):
    """A tree to fill in. `by_hand` makes one."""

    _esm = assets.script("widgets/by_hand/hand.js")
    _css = assets.styles(
        "widgets/common/driven.css", "widgets/common/sketch.css", "widgets/by_hand/hand.css"
    )

    _work = traitlets.Dict().tag(sync=True)
    """By a node's key, its `sign` and `value` and whether its branch is `cut`."""

    def __init__(
        self, tree: Tree | Sequence[Any] | str | None, seed: int | str, branching: int, height: int
    ) -> None:
        self.comm = None  # Or a widget that refuses its arguments would complain when collected.
        self._seed, self._shape, self._edition = seed, (branching, height), 0
        random = read_tree(random_tree(seed, branching, height))
        self._begin(random if tree is None else read_tree(tree))
        super().__init__()

    @property
    def tree(self) -> Tree:
        """The tree on show. Setting it starts afresh."""
        return self._tree

    @tree.setter
    def tree(self, tree: Tree | Sequence[Any] | str) -> None:
        self._begin(read_tree(tree))
        self._work = {}
        self._show()

    @property
    def solved(self) -> bool:
        """Whether the last check found the work complete and right."""
        return bool(self._report and self._report["solved"])

    def _begin(self, tree: Tree) -> None:
        self._tree, self._solutions = tree, solutions(tree)
        self._edition += 1
        self._report: Data | None = None
        self._shows_answer = False

    def _do_type(self, text: str) -> None:
        self.tree = text

    def _do_new(self) -> None:
        self.tree = random_tree(f"{self._seed}/{self._edition}", *self._shape)

    def _do_answer(self, show: bool) -> None:
        self._shows_answer = show

    def _do_check(self, work: Data) -> None:
        written = {path: work.get(key(path), {}) for path, _ in walk(self._tree.root)}
        cuts = {path for path, each in written.items() if each.get("cut")}
        entries = {
            path: (each.get("sign", "="), each["value"])
            for path, each in written.items()
            if each.get("value", "").strip()
        }
        # One convention must hold for the whole tree: take that which suits the student best.
        marks, blank = min(
            (solution.mark(entries, cuts) for solution in self._solutions),
            key=lambda marked: sum(bool(mark.hint) for mark in marked[0]),
        )
        wrong = sum(bool(mark.hint) for mark in marks)
        left = f", {count(blank, 'node')} still blank" if blank else ""
        summary = f"{len(marks) - wrong} right, {wrong} to mend{left}."
        if solved := not wrong and not blank:
            summary = "All right: that is what alpha-beta does."
        self._report = {
            "work": work,
            "solved": solved,
            "summary": summary,
            "marks": [{"key": key(m.path), "part": m.part, "hint": m.hint} for m in marks],
        }

    def _answer(self) -> Data:
        solution = self._solutions[0]
        work: Data = {}
        for path, node in walk(self._tree.root):
            if path not in solution.windows:
                work[key(path)] = {"cut": path[:-1] in solution.windows}
            elif not isinstance(node, int):
                sign, value = solution.accepted(path)[0]
                work[key(path)] = {"sign": sign, "value": str(value)}
        return work

    def _describe(self) -> Data:
        names = letters(self._tree)
        return {
            "edition": self._edition,
            "text": repr(self._tree).removeprefix("Tree(").removesuffix(")"),
            "tree": sketch(self._tree, lambda path: {"name": names.get(path)}),
            "report": self._report,
            "answer": self._answer() if self._shows_answer else None,
        }

    def _summary(self) -> str:
        return repr(self._tree) + ", solved" * self.solved

    def _draw(self, figure: Figure) -> None:
        from belzebub.plot import tree

        title = "Alpha-beta by hand. Run this cell to fill in the tree."
        tree(self._tree, ax=figure.add_axes((0.02, 0.1, 0.96, 0.78)), title=title)
