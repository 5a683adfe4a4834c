"""Masks, or bitboards: a set of squares as one integer, with a bit for each square.

`a & b` is the squares in both sets, so one step asks a question of all 64 at once.
"""

from collections.abc import Iterable

from belzebub.games.chess.memo import Memo
from belzebub.games.chess.pieces import FILE, OWN_RANK, RANK, SQUARES

BIT = [1 << square for square in SQUARES]
EVERY_SQUARE = sum(BIT)


def mask_of(squares: Iterable[int]) -> int:
    """The mask of some different squares."""
    return sum(map(BIT.__getitem__, squares))


def _squares_of(mask: int) -> tuple[int, ...]:
    if not mask:
        return ()
    highest = mask.bit_length() - 1
    return (*SQUARES_OF[mask ^ BIT[highest]], highest)


SQUARES_OF: Memo[int, tuple[int, ...]] = Memo(_squares_of)
"""`SQUARES_OF[mask]`: its squares, from a1 to h8."""
FILE_MASK = [mask_of(n for n in SQUARES if FILE[n] == file) for file in range(8)]
RANK_MASK = [[mask_of(n for n in SQUARES if own[n] == r) for r in range(8)] for own in OWN_RANK]
"""`RANK_MASK[colour][rank]`, counted from that colour's own side."""
DARK_SQUARES = mask_of(n for n in SQUARES if (FILE[n] + RANK[n]) % 2 == 0)
