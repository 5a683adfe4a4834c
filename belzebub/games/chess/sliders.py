"""What a bishop or a rook attacks, looked up by the pieces that stand in its way.

    blockers, size, sight = ROOK_SIGHT[square]
    attacked = sight[(occupied & blockers) % size]

A queen is a bishop and a rook. These two lines are written out wherever they are needed, since a
call would double their cost. A dict would need no `size`, but takes half as long again.
"""

from belzebub.games.chess.geometry import DIAGONAL, STRAIGHT, WALKS, Directions
from belzebub.games.chess.masks import BIT, mask_of

# From a1 to h8: the least number by which no two sets of blockers leave the same remainder, unless
# they also leave the same squares attacked. Each was found by trying 2, 3, 4 and so on.
# fmt: off
_BISHOP_SIZES = (
       85,    33,    85,    61,    85,    51,    33,    65,
       33,    33,    85,    61,    85,    51,    33,    33,
       77,    77,   215,   325,   361,   365,    73,    73,
       59,    59,   331,  1419,  1885,   365,    89,    89,
       83,    83,   365,  1885,  1879,   325,    41,    41,
       73,    73,   267,   365,   331,   317,    41,    41,
       33,    33,    67,    69,    81,    51,    33,    33,
       65,    33,    67,    69,    81,    51,    33,    85,
)
_ROOK_SIZES = (
     9344,  5149,  5951,  7473,  5643,  5497,  4672,  9344,
     3919,  2635,  2635,  2565,  2635,  2735,  2371,  3423,
     5023,  2403,  2427,  2465,  3711,  2377,  2105,  3645,
     5029,  2033,  2815,  2323,  3811,  3013,  1813,  4691,
     3831,  2199,  2815,  3445,  3231,  3009,  1931,  2827,
     5101,  2297,  2743,  3215,  3655,  2719,  1971,  3557,
     3339,  2069,  2137,  2465,  2635,  2471,  2417,  3217,
    10141,  5401,  6199,  6205,  6205,  7565,  5529,  9651,
)
# fmt: on


def _attacks(square: int, directions: Directions) -> dict[int, int]:
    """What a slider attacks, for every set of pieces that could stand in its way."""
    table = {0: 0}
    for way in directions:
        walk, ray = WALKS[way][square], {0: 0}
        # From the edge inwards: a piece on a square hides all that lies beyond it.
        for target in reversed(walk):
            bit = BIT[target]
            blocked = {} if target == walk[-1] else {beyond | bit: bit for beyond in ray}
            ray = {beyond: seen | bit for beyond, seen in ray.items()} | blocked
        table = {a | b: x | y for a, x in table.items() for b, y in ray.items()}
    return table


def _sight(square: int, directions: Directions, size: int) -> tuple[int, int, list[int]]:
    # A piece on the edge hides nothing, so it is no blocker.
    blockers = mask_of(n for way in directions for n in WALKS[way][square][:-1])
    sight, shared = [0] * size, dict[int, int]()
    for standing, seen in _attacks(square, directions).items():
        sight[standing % size] = shared.setdefault(seen, seen)  # Few differ: keep each once.
    return blockers, size, sight


BISHOP_SIGHT = [_sight(square, DIAGONAL, size) for square, size in enumerate(_BISHOP_SIZES)]
ROOK_SIGHT = [_sight(square, STRAIGHT, size) for square, size in enumerate(_ROOK_SIZES)]
