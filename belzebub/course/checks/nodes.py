"""The small game trees that students' searches walk, which note each score that is read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from belzebub.games import tree as textbook

Path: TypeAlias = tuple[int, ...]


class Twig(NamedTuple):
    """A tree with a score at every node, for MAX. Above the leaves it is only an estimate."""

    score: int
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

    def rescored(self, scores: dict[int, int]) -> Twig:
        """The same shape with other scores."""
        return Twig(scores[self.score], tuple(child.rescored(scores) for child in self.children))


@dataclass(frozen=True, repr=False)
class GameNode:
    """A position in a small game between MAX, who moves first, and MIN."""

    _twig: Twig
    children: list[GameNode]
    """The positions one move on. A leaf has none."""
    path: Path
    """The indexes of the moves that lead here from the root."""
    reads: list[Path]
    """The path of each node of the tree whose score has been asked for, in order."""

    @property
    def is_max(self) -> bool:
        """Is it MAX's turn?"""
        return len(self.path) % 2 == 0

    def score(self) -> int:
        """The score for MAX, without looking ahead: the number written on the tree."""
        self.reads.append(self.path)
        return self._twig.score

    def evaluate(self) -> int:
        """The same score for the side to move: negated where it is MIN's turn."""
        return self.score() if self.is_max else -self.score()

    def __hash__(self) -> int:
        return hash(self.path)

    def __repr__(self) -> str:
        return f"<{'MAX' if self.is_max else 'MIN'} node {path_text(self.path)}>"


def game_tree(tree: textbook.Tree | Sequence[Any]) -> GameNode:
    """The root of a `Tree`, or of nested lists, for your own search to walk.

    A node above the leaves estimates its score as the mean of its children's.
    """

    def convert(node: textbook.Node) -> Twig:
        if isinstance(node, int):
            return Twig(node)
        children = tuple(map(convert, node))
        return Twig(sum(child.score for child in children) // len(children), children)

    return plant(convert((tree if isinstance(tree, textbook.Tree) else textbook.Tree(tree)).root))


def plant(root: Twig) -> GameNode:
    """New nodes for a tree, with nothing read yet."""
    reads: list[Path] = []

    def grow(twig: Twig, path: Path) -> GameNode:
        children = [grow(child, (*path, index)) for index, child in enumerate(twig.children)]
        return GameNode(twig, children, path, reads)

    return grow(root, ())


def path_text(path: Path) -> str:
    """A node's place, as it would be indexed."""
    return "root" + "".join(f"[{index}]" for index in path)
