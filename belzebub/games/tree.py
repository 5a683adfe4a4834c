"""A textbook game tree, which the same search can walk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from belzebub.engine.errors import InputError, whole_number
from belzebub.engine.scores import MAX_DEPTH, MAX_EVALUATION

Node: TypeAlias = "int | tuple[Node, ...]"
MAX_CHILDREN = 10_000


class Tree:
    """A game tree from nested lists: `Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])`.

    The leaves are whole-number scores for the player at the root, who maximises. A move is the
    index of a child. Branches may differ in length.
    """

    def __init__(self, children: Sequence[Any]) -> None:
        root = _freeze(children, ())
        if isinstance(root, int):
            raise InputError(f"a Tree needs a list of children, not the single leaf {root}")
        self.root: tuple[Node, ...] = root
        """The tree as nested tuples."""
        self.height = _height(root)
        """Plies from the root to the deepest leaf."""

    def at(self, line: Sequence[int]) -> Node:
        """The leaf or subtree that these moves lead to."""
        node: Node = self.root
        for index in line:
            if isinstance(node, int) or not 0 <= index < len(node):
                raise InputError(f"the tree has no node at {list(line)}")
            node = node[index]
        return node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.root == other.root

    def __hash__(self) -> int:
        return hash(self.root)

    def __repr__(self) -> str:
        return f"Tree({_thaw(self.root)})"


def _freeze(node: Any, line: tuple[int, ...]) -> Node:
    where = "tree" + "".join(f"[{index}]" for index in line)
    if hasattr(node, "tolist"):  # A NumPy array or number.
        node = node.tolist()
    if not isinstance(node, list | tuple | range):
        if isinstance(node, float) and node.is_integer():
            node = int(node)
        return whole_number(f"the leaf {where}", node, -MAX_EVALUATION, MAX_EVALUATION)
    if len(line) >= MAX_DEPTH:
        raise InputError(f"a Tree may be at most {MAX_DEPTH} plies deep")
    whole_number(f"the number of children of {where}", len(node), 1, MAX_CHILDREN)
    return tuple(_freeze(child, (*line, index)) for index, child in enumerate(node))


def _thaw(node: Node) -> object:
    return node if isinstance(node, int) else [_thaw(child) for child in node]


def _height(node: Node) -> int:
    return 0 if isinstance(node, int) else 1 + max(map(_height, node))


class Branch(int):
    """A move in a tree: the index of a child."""

    @property
    def number(self) -> int:
        return int(self)

    def uci(self) -> str:
        """The index as text, so that one hook can print the moves of either game."""
        return str(int(self))


class TreeGame:
    """A walk through a `Tree`."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.history: list[Branch] = []

    def legal_moves(self) -> list[Branch]:
        node = self.tree.at(self.history)
        return [] if isinstance(node, int) else [Branch(index) for index in range(len(node))]

    def make(self, move: Branch) -> None:
        self.history.append(move)

    def unmake(self) -> None:
        self.history.pop()

    def ending(self) -> str | None:
        return "leaf" if isinstance(self.tree.at(self.history), int) else None

    def evaluate(self) -> int:
        leaf = self.tree.at(self.history)
        assert isinstance(leaf, int), "a Tree is always searched to its leaves"
        return -leaf if len(self.history) % 2 else leaf
