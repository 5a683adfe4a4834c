"""Alpha-beta by hand: the exercise."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belzebub.widgets.by_hand.reading import AnyTree

if TYPE_CHECKING:
    from belzebub.widgets.by_hand.widget import ByHand


def by_hand(
    tree: AnyTree | None = None,
    *,
    seed: int | str = 0,
    branching: int = 3,
    height: int = 2,
    telling: str | None = None,
    alpha_beta: bool = True,
) -> ByHand:
    """A diagram on which a student works alpha-beta from left to right, and has it checked.

    The student writes `=`, `≥` or `≤` and a value at each node that is searched, and crosses out
    the branches that are pruned. Values are for MAX, or with `telling="negamax"` for the side to
    move. Fail-soft and fail-hard values are both right, and so is `=` wherever the leaves that
    were read settle the value. With `alpha_beta=False` it is plain minimax: a value at every
    node, and no signs or pruning.

    `tree` is a `Tree`, nested lists or dictionaries, or those as text. Without it, the tree is
    `random_tree(seed, branching, height)`. "New tree" makes another of that shape.
    """
    from belzebub.widgets.by_hand.widget import ByHand  # Only now is Jupyter needed.

    return ByHand(tree, seed, branching, height, telling, alpha_beta)
