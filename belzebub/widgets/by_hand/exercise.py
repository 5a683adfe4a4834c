"""Alpha-beta by hand: the exercise, and reading the trees that students type."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from belzebub.engine.errors import InputError
from belzebub.games.tree import Node, Tree
from belzebub.notation.problems import quoted

if TYPE_CHECKING:
    from belzebub.widgets.by_hand.widget import ByHand

MOST_LEAVES = 100
MOST_PLIES = 8
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


def by_hand(
    tree: Tree | Sequence[Any] | str | None = None,
    *,
    seed: int | str = 0,
    branching: int = 3,
    height: int = 2,
) -> ByHand:
    """A diagram on which a student works alpha-beta from left to right, and has it checked.

    The student writes `=`, `≥` or `≤` and a value, from MAX's side, at each node that is searched,
    and crosses out the branches that are pruned. Fail-soft and fail-hard values are both right,
    and so is `=` wherever the leaves that were read settle the value.

    `tree` is a `Tree`, nested lists, or those as text. Without it, the tree is
    `random_tree(seed, branching, height)`. "New tree" makes another of that shape.
    """
    from belzebub.widgets.by_hand.widget import ByHand  # Only now is Jupyter needed.

    return ByHand(tree, seed, branching, height)


def read_tree(given: Tree | Sequence[Any] | str) -> Tree:
    """A tree that is small enough to be worked by hand."""
    if isinstance(given, str):
        given = _parse(given)
    tree = given if isinstance(given, Tree) else Tree(given)
    if (leaves := _leaves(tree.root)) > MOST_LEAVES or tree.height > MOST_PLIES:
        raise InputError(
            f"a tree to work by hand may have {MOST_LEAVES} leaves and {MOST_PLIES} plies, "
            f"and this has {leaves:,} and {tree.height}"
        )
    return tree


def _leaves(node: Node) -> int:
    return 1 if isinstance(node, int) else sum(map(_leaves, node))


def _parse(text: str) -> list[Any]:
    """Whole numbers in brackets, with commas or spaces between them."""
    if call := re.fullmatch(r"\s*(?:bz\.)?Tree\((.*)\)\s*", text, re.DOTALL):
        text = " " * call.start(1) + call[1]
    lists: list[list[Any]] = [[]]
    opened: list[re.Match[str]] = []
    for token in re.finditer(r"[][(){}]|[^][(){}\s,;]+", text.replace("−", "-").replace("–", "-")):
        word, where = token[0], f"at character {token.start() + 1}"
        if word in _CLOSERS:
            opened.append(token)
            lists.append([])
        elif word in _CLOSERS.values():
            if not opened or _CLOSERS[opened.pop()[0]] != word:
                raise InputError(f"the {word!r} {where} has no opening bracket to match")
            if not (children := lists.pop()):
                raise InputError(f"the brackets that close {where} are empty")
            lists[-1].append(children)
        elif re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            lists[-1].append(int(word))
        else:
            raise InputError(f"{quoted(word)} {where} is not a whole number of a leaf's size")
    if opened:
        raise InputError(f"the {opened[-1][0]!r} at character {opened[-1].end()} is never closed")
    (top,) = lists
    if not top:
        raise InputError("write a tree as lists within lists, such as [[3, 12], [2, 4]]")
    return top[0] if len(top) == 1 and isinstance(top[0], list) else top
