"""The evaluation's numbers, in centipawns.

A weight is a pair, written as a complex number: `80+110j` is 80 in the middlegame and 110 in the
endgame. Nothing here is imaginary. Python simply adds such a pair in one step.
"""

from belzebub.engine.pieces import (
    BISHOP,
    FILE,
    KIND,
    KINDS,
    KING,
    KNIGHT,
    OWN_RANK,
    PAWN,
    PIECES,
    QUEEN,
    ROOK,
    SQUARES,
    WHITE,
)

# fmt: off
# Fitted weights begin. `python -m benchmarks.fit` rewrites their numbers.
# By kind: nothing, pawn, knight, bishop, rook, queen, king.
MATERIAL = (0j, 90+110j, 320+310j, 330+320j, 480+540j, 960+980j, 0j)

# Piece-square tables for files a to d, as White sees the board. Files e to h mirror them.
PLACEMENT = {
    PAWN: (
             0+0j,      0+0j,      0+0j,      0+0j,
            5+20j,    15+20j,    25+20j,    35+20j,
            4+16j,    12+16j,    20+16j,    28+16j,
            3+12j,     9+12j,    15+12j,    21+12j,
             2+8j,      6+8j,     10+8j,     14+8j,
             1+4j,      3+4j,      5+4j,      7+4j,
             0+0j,      0+0j,      0+0j,      0+0j,
             0+0j,      0+0j,      0+0j,      0+0j,
    ),
    KNIGHT: (
          -28-20j,   -20-14j,    -12-8j,     -4-2j,
          -20-14j,    -12-8j,     -4-2j,      4+4j,
           -12-8j,     -4-2j,      4+4j,    12+10j,
            -4-2j,      4+4j,    12+10j,    20+16j,
            -4-2j,      4+4j,    12+10j,    20+16j,
           -12-8j,     -4-2j,      4+4j,    12+10j,
          -20-14j,    -12-8j,     -4-2j,      4+4j,
          -28-20j,   -20-14j,    -12-8j,     -4-2j,
    ),
    BISHOP: (
           -12-9j,     -8-6j,     -4-3j,      0+0j,
            -8-6j,     -4-3j,      0+0j,      4+3j,
            -4-3j,      0+0j,      4+3j,      8+6j,
             0+0j,      4+3j,      8+6j,     12+9j,
             0+0j,      4+3j,      8+6j,     12+9j,
            -4-3j,      0+0j,      4+3j,      8+6j,
            -8-6j,     -4-3j,      0+0j,      4+3j,
           -12-9j,     -8-6j,     -4-3j,      0+0j,
    ),
    ROOK: (
             0+0j,      2+0j,      4+0j,      6+0j,
            15+0j,     17+0j,     19+0j,     21+0j,
             0+0j,      2+0j,      4+0j,      6+0j,
             0+0j,      2+0j,      4+0j,      6+0j,
             0+0j,      2+0j,      4+0j,      6+0j,
             0+0j,      2+0j,      4+0j,      6+0j,
             0+0j,      2+0j,      4+0j,      6+0j,
             0+0j,      2+0j,      4+0j,      6+0j,
    ),
    QUEEN: (
            0-12j,      1-8j,      2-4j,      3+0j,
             1-8j,      2-4j,      3+0j,      4+4j,
             2-4j,      3+0j,      4+4j,      5+8j,
             3+0j,      4+4j,      5+8j,     6+12j,
             3+0j,      4+4j,      5+8j,     6+12j,
             2-4j,      3+0j,      4+4j,      5+8j,
             1-8j,      2-4j,      3+0j,      4+4j,
            0-12j,      1-8j,      2-4j,      3+0j,
    ),
    KING: (
          -65-30j,   -50-20j,   -80-10j,    -90+0j,
          -65-20j,   -50-10j,    -80+0j,   -90+10j,
          -65-10j,    -50+0j,   -80+10j,   -90+20j,
           -65+0j,   -50+10j,   -80+20j,   -90+30j,
           -45+0j,   -30+10j,   -60+20j,   -70+30j,
          -25-10j,    -10+0j,   -40+10j,   -50+20j,
           -5-20j,    10-10j,    -20+0j,   -30+10j,
           15-30j,    30-20j,     0-10j,    -10+0j,
    ),
}

DOUBLED_PAWN = -10-15j
ISOLATED_PAWN = -10-10j
GUARDED_PAWN = 8+6j
# By rank.
PASSED_PAWN = (0j, 0+5j, 0+10j, 5+20j, 20+40j, 40+70j, 70+110j, 0j)
# For each step by which its own king is nearer than the other, times the rank.
PASSED_PAWN_ESCORT = 0+2j
# By ranks from the king to the pawn.
SHELTER = (10+0j, 20+0j, 10+0j, 0+0j, -10+0j)

BISHOP_PAIR = 25+45j
ROOK_ON_OPEN_FILE = 25+5j
ROOK_ON_HALF_OPEN_FILE = 10+5j
# By distance from the enemy king.
QUEEN_NEAR_KING = (0j, 30+20j, 30+20j, 20+15j, 10+10j, 0+0j, -5-5j, -10-10j)
KNIGHT_NEAR_KING = (0j, 10+0j, 15+0j, 10+0j, 0+0j, 0+0j, -5+0j, -5+0j)
# Fitted weights end.
# fmt: on

# Games say little about these two: the stronger side wins either way. They only have to outweigh
# the piece-square tables, so that the search finds its way to the mate.
BARE_KING_TO_EDGE = 20
BARE_KING_APPROACH = 12

PHASE = [(0, 0, 1, 1, 2, 4, 0, 0)[kind] for kind in KIND]
"""How much each piece makes the position a middlegame."""
OPENING_PHASE = 24


def placement(piece: int, square: int) -> complex:
    """What standing on `square` is worth to the piece's owner."""
    row = 7 - OWN_RANK[piece // 8][square]
    return PLACEMENT[KIND[piece]][4 * row + min(FILE[square], 7 - FILE[square])]


def _worth(piece: int, square: int) -> complex:
    value = MATERIAL[KIND[piece]] + placement(piece, square)
    return value if piece // 8 == WHITE else -value


WORTH = [[_worth(piece, n) for n in SQUARES] if KIND[piece] in KINDS else [] for piece in PIECES]
"""`WORTH[piece][square]`: material and placement together, for White."""
