"""Zobrist keys: a position's key is the XOR of one random number for each fact about it.

A move changes few facts, so it changes the key in few steps.
"""

import random

from belzebub.games.chess.moves import ALL_MOVES
from belzebub.games.chess.pieces import PIECES, SQUARES

_generator = random.Random(2002)  # Seeded, so that a search is the same on every machine.


def _key() -> int:
    # Sixty bits fill two of CPython's 30-bit digits. Sixty-four would need a third.
    return _generator.getrandbits(60)


PIECE_KEY = [[_key() for _ in SQUARES] for _ in PIECES]
CASTLING_KEY = [_key() for _ in range(16)]
EN_PASSANT_KEY = [_key() for _ in SQUARES]
WHITE_TO_MOVE_KEY = _key()

MOVE_KEY = [
    [keys[move.from_square] ^ keys[move.to_square] ^ WHITE_TO_MOVE_KEY for move in ALL_MOVES]
    for keys in PIECE_KEY
]
"""`MOVE_KEY[piece][move.number]`: the piece leaves one square for another, and the turn passes."""
