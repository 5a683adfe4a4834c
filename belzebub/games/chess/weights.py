"""The evaluation's numbers, in centipawns.

A weight is a pair, written as a complex number: `80+110j` is 80 in the middlegame and 110 in the
endgame. Nothing here is imaginary. Python simply adds such a pair in one step.
"""

from belzebub.games.chess.pieces import (
    BISHOP,
    FILE,
    KIND,
    KINDS,
    KING,
    KNIGHT,
    OWN_RANK,
    PAWN,
    QUEEN,
    ROOK,
    SQUARES,
)

# fmt: off
# By kind: nothing, pawn, knight, bishop, rook, queen, king.
MATERIAL = (0+0j, 97+103j, 372+326j, 353+365j, 407+626j, 945+1090j, 0+0j)

# Piece-square tables for files a to d, as White sees the board. Files e to h mirror them.
PLACEMENT = {
    PAWN: (
          0+0j,      0+0j,      0+0j,      0+0j,
        13+17j,    21+20j,    33+23j,    46+28j,
         6+11j,     12+8j,     22+4j,     36+3j,
         -5+5j,      0-5j,    13-10j,    24-16j,
        -21-7j,    -12-9j,     1-12j,     0-14j,
       -23-16j,   -12-11j,    -15-4j,    -32-3j,
       -23-19j,    -12-8j,    -16+5j,   -56+11j,
          0+0j,      0+0j,      0+0j,      0+0j,
    ),
    KNIGHT: (
       -32-56j,   -14-38j,     2-21j,    16-10j,
       -17-32j,    -3-17j,     10-3j,     21+4j,
        -6-10j,      6+4j,    15+15j,    23+19j,
         -1+1j,     7+15j,    14+24j,    14+27j,
         -5+4j,     6+17j,    10+25j,     4+29j,
        -19+0j,     2+10j,     9+17j,     9+27j,
       -23-14j,     -6-5j,     -1+6j,    -1+19j,
       -20-33j,    -7-23j,     -6-8j,     -9+7j,
    ),
    BISHOP: (
       -21-16j,   -12-15j,    -4-12j,     2-11j,
       -12-10j,     -2-6j,      6-2j,     12+0j,
         -6-9j,      4-2j,     12+6j,    20+10j,
        -7-11j,      4+2j,    13+13j,    21+18j,
         -9-8j,      3+6j,     8+18j,    15+22j,
         -4-3j,     5+10j,     4+18j,     3+18j,
          3-5j,     11+3j,      0+6j,     -8+3j,
        -8-13j,     -9-8j,    -21-9j,   -23-14j,
    ),
    ROOK: (
          6+8j,    13+14j,    21+22j,    33+27j,
          2+8j,      8+9j,    16+13j,    26+16j,
         -1+7j,      5+8j,     11+8j,    19+11j,
         -7+1j,     -2+4j,      4+5j,      9+5j,
        -15-2j,    -10-2j,     -5+0j,     -4-2j,
        -21-7j,    -17-9j,    -13-9j,    -10-8j,
       -20-14j,   -18-16j,   -12-14j,    -6-13j,
       -10-20j,   -11-20j,     2-16j,    10-12j,
    ),
    QUEEN: (
        -22+2j,    -23-4j,   -21-10j,   -17-16j,
        -17+7j,    -19+3j,    -16+0j,    -14-5j,
        -14+9j,    -12+9j,    -11+6j,    -13+2j,
        -8+10j,    -7+10j,    -8+10j,    -13+6j,
         -3+7j,     -1+8j,     -4+8j,     -7+5j,
          7+6j,     12+5j,     11+2j,      8-2j,
         10+1j,     25-1j,     31-6j,    27-13j,
         16-5j,    28-11j,    35-17j,    40-24j,
    ),
    KING: (
       -45-23j,   -45-15j,    -45-9j,    -45-3j,
       -45-15j,    -45-6j,    -45+2j,    -46+7j,
        -44-7j,    -45+3j,   -46+11j,   -46+16j,
        -44+1j,   -45+11j,   -47+18j,   -49+21j,
        -27-1j,   -27+11j,   -29+19j,   -34+18j,
         -5-2j,     -7+5j,    -13+9j,    -18+8j,
         18-4j,     15+3j,      3+0j,      1-2j,
        40-15j,    33-14j,    19-19j,    28-28j,
    ),
}

DOUBLED_PAWN = -23-15j
ISOLATED_PAWN = -13-9j
GUARDED_PAWN = 7+6j
# By rank.
PASSED_PAWN = (0+0j, -8+21j, 2+0j, 1+35j, 5+74j, 44+124j, 40+188j, 0+0j)
# For each step by which its own king is nearer than the other, times the rank.
PASSED_PAWN_ESCORT = 0+6j
# By ranks from the king to the pawn.
SHELTER = (6+0j, 13+0j, -1+0j, 0+0j, -18+0j)

BISHOP_PAIR = 54+44j
ROOK_ON_OPEN_FILE = 40+3j
ROOK_ON_HALF_OPEN_FILE = 20+20j
# By distance from the enemy king.
QUEEN_NEAR_KING = (0+0j, 52+46j, 33+32j, 13+17j, -4+1j, -18-15j, -30-32j, -46-49j)
KNIGHT_NEAR_KING = (0+0j, 33-11j, 19-2j, 7+6j, -4+9j, -11+6j, -17+0j, -27-8j)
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


WORTH = [
    [MATERIAL[kind] + placement(piece, n) for n in SQUARES] if kind in KINDS else []
    for piece, kind in enumerate(KIND)
]
"""`WORTH[piece][square]`: material and placement together, for the piece's owner."""
