"""The small game trees that students' searches walk, which note each score that is read."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from belzebub.games import tree as textbook

Path: TypeAlias = tuple[int, ...]


class Twig(NamedTuple):
    """A tree with a score at every node, for MAX. Above the leaves it is only an estimate."""

    score: float
    children: tuple[Twig, ...] = ()

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, Twig]]:
        """Every node, parents first."""
        yield path, self
        for index, child in enumerate(self.children):
            yield from child.walk((*path, index))

    @property
    def height(self) -> int:
        """Plies to the deepest leaf."""
        return max((1 + child.height for child in self.children), default=0)

    def smaller(self) -> Iterator[Twig]:
        """The trees that lack one branch, or have a leaf in its place."""
        for index, child in enumerate(self.children):
            before, after = self.children[:index], self.children[index + 1 :]
            if before or after:
                yield Twig(self.score, before + after)
            if child.children:
                for score in dict.fromkeys(twig.score for _, twig in child.walk()):
                    yield Twig(self.score, (*before, Twig(score), *after))
            for simpler in child.smaller():
                yield Twig(self.score, (*before, simpler, *after))

    def rescored(self, scores: dict[float, float]) -> Twig:
        """The same shape with other scores."""
        return Twig(scores[self.score], tuple(child.rescored(scores) for child in self.children))

    def negated(self) -> Twig:
        """The same tree with its scores for the other player."""
        return Twig(-self.score, tuple(child.negated() for child in self.children))


@dataclass(frozen=True, repr=False, eq=False)
class GameNode:
    """A position in a small game between MAX and MIN."""

    children: list[GameNode]
    """The positions one move on. A leaf has none."""
    path: Path
    """The indexes of the moves that lead here from the root."""
    is_max: bool
    """Is it MAX's turn?"""
    reads: list[Path]
    """The path of each node of the tree whose score has been asked for, in order."""
    _read: Callable[[], float]
    """The only way to the score, so that a check sees every look at it."""

    def score(self) -> float:
        """The score for MAX, without looking ahead: the number written on the tree."""
        self.reads.append(self.path)
        return self._read()

    def evaluate(self) -> float:
        """The same score for the side to move: negated where it is MIN's turn."""
        return self.score() if self.is_max else -self.score()

    def __repr__(self) -> str:
        return f"<{'MAX' if self.is_max else 'MIN'} node {path_text(self.path)}>"


def game_tree(tree: textbook.Tree | Sequence[Any] | Mapping[Any, Any]) -> GameNode:
    """The root of a `Tree`, or of nested lists, for your own search to walk.

    A node above the leaves estimates its score as the mean of its children's finite ones.
    """

    def convert(node: textbook.Node) -> Twig:
        if not isinstance(node, tuple):
            return Twig(node)
        children = tuple(map(convert, node))
        finite = [child.score for child in children if math.isfinite(child.score)]
        scores = finite or [children[0].score]
        is_whole = all(isinstance(score, int) for score in scores)
        return Twig(sum(scores) // len(scores) if is_whole else sum(scores) / len(scores), children)

    tree = tree if isinstance(tree, textbook.Tree) else textbook.Tree(tree)
    return plant(convert(tree.root), [], is_max=tree.is_max(0))


def plant(root: Twig, log: list[Path], *, is_max: bool = True) -> GameNode:
    """New nodes for a tree. Each read is noted in their `reads`, and out of reach in `log`."""
    reads: list[Path] = []

    def grow(twig: Twig, path: Path, is_max: bool) -> GameNode:
        score = twig.score

        def read() -> float:
            log.append(path)
            return score

        children = [grow(child, (*path, n), not is_max) for n, child in enumerate(twig.children)]
        return GameNode(children, path, is_max, reads, read)

    return grow(root, (), is_max)


def uproot(node: GameNode) -> Twig:
    """The tree below a node."""
    return Twig(node.score(), tuple(map(uproot, node.children)))


def path_text(path: Path) -> str:
    """A node's place, as it would be indexed."""
    return "root" + "".join(f"[{index}]" for index in path)
