"""Facts about one side's pawns, for the evaluation to weigh.

A search meets the same few formations again and again, so each answer is kept.
"""

from functools import lru_cache

from belzebub.games.chess.geometry import NEIGHBOURS
from belzebub.games.chess.pieces import FILE, OWN_RANK, PAWN, PIECE, SQUARES

Pawns = tuple[int, ...]
"""The squares of one side's pawns."""

_KEPT = 4096
_IN_FRONT = [
    [
        [n for n in SQUARES if abs(FILE[n] - FILE[square]) <= 1 and rank[n] > rank[square]]
        for square in SQUARES
    ]
    for rank in OWN_RANK
]


@lru_cache(_KEPT)
def chain(colour: int, pawns: Pawns) -> tuple[int, int, int]:
    """How many pawns are doubled, how many isolated, and how many guarded by another."""
    files = {FILE[square] for square in pawns}
    isolated = [n for n in pawns if FILE[n] - 1 not in files and FILE[n] + 1 not in files]
    attacked = {target for square in pawns for target in NEIGHBOURS[PIECE[colour][PAWN]][square]}
    return len(pawns) - len(files), len(isolated), len(attacked.intersection(pawns))


@lru_cache(_KEPT)
def watched_squares(colour: int, pawns: Pawns) -> frozenset[int]:
    """Where an enemy pawn would still have one of these to get past."""
    return frozenset().union(*[_IN_FRONT[colour][square] for square in pawns])


@lru_cache(_KEPT)
def gaps_before_king(colour: int, king: int, pawns: Pawns) -> tuple[int, ...]:
    """On the king's three files, the ranks from it to the nearest pawn. Four stands for none."""
    middle, rank = min(max(FILE[king], 1), 6), OWN_RANK[colour]
    gaps = [4, 4, 4]
    for square in pawns:
        column, gap = FILE[square] - middle + 1, rank[square] - rank[king]
        if 0 <= column <= 2 and 0 <= gap < gaps[column]:
            gaps[column] = gap
    return tuple(gaps)
