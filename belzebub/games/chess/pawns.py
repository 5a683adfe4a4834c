"""Facts about one side's pawns, given as a mask, for the evaluations to weigh."""

from functools import partial

from belzebub.games.chess.masks import EVERY_SQUARE, FILE_MASK, RANK_MASK, SQUARES_OF
from belzebub.games.chess.memo import Memo
from belzebub.games.chess.pieces import BLACK, FILE, OWN_RANK, SQUARES, WHITE

_NOT_A, _NOT_H = EVERY_SQUARE ^ FILE_MASK[0], EVERY_SQUARE ^ FILE_MASK[7]


def beside(mask: int) -> int:
    """The squares one file to the left or right of these."""
    return (mask & _NOT_A) >> 1 | (mask & _NOT_H) << 1


def all_ahead(colour: int, mask: int) -> int:
    """The squares any number of ranks further on for `colour`. Each step doubles the distance."""
    if colour == WHITE:
        mask |= mask << 8
        mask |= mask << 16
        return (mask | mask << 32) << 8 & EVERY_SQUARE
    mask |= mask >> 8
    mask |= mask >> 16
    return (mask | mask >> 32) >> 8


def _attacked(colour: int, pawns: int) -> int:
    return beside(pawns) << 8 & EVERY_SQUARE if colour == WHITE else beside(pawns) >> 8


ATTACKED = [Memo(partial(_attacked, colour)) for colour in (BLACK, WHITE)]
"""`ATTACKED[colour][pawns]`: the squares that they attack."""


def files(pawns: int) -> int:
    """The whole of each file that has one of these pawns."""
    return (all_ahead(BLACK, pawns) & RANK_MASK[WHITE][0]) * FILE_MASK[0]


def watched(colour: int, pawns: int) -> int:
    """Where an enemy pawn would still have one of these to get past."""
    return all_ahead(colour, pawns | beside(pawns))


def chain(colour: int, pawns: int) -> tuple[int, int, int]:
    """The masks of the pawns that are doubled, isolated, and guarded by another."""
    doubled = pawns & all_ahead(colour ^ 1, pawns)
    return doubled, pawns & ~beside(files(pawns)), pawns & ATTACKED[colour][pawns]


def _near_files(king: int) -> int:
    middle = min(max(FILE[king], 1), 6)
    return FILE_MASK[middle - 1] | FILE_MASK[middle] | FILE_MASK[middle + 1]


NEAR_FILES = [_near_files(king) for king in SQUARES]
"""`NEAR_FILES[king]`: the mask of the three files that are nearest to it."""


def gaps_before_king(colour: int, king: int, pawns: int) -> list[int]:
    """On the king's three files, the ranks from it to the nearest pawn. Four stands for none."""
    middle, rank = min(max(FILE[king], 1), 6), OWN_RANK[colour]
    gaps = [4, 4, 4]
    for square in SQUARES_OF[pawns]:
        column, gap = FILE[square] - middle + 1, rank[square] - rank[king]
        if 0 <= column <= 2 and 0 <= gap < gaps[column]:
            gaps[column] = gap
    return gaps
