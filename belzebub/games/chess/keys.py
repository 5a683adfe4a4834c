"""Zobrist keys: a position's key is the XOR of one random number for each fact about it.

A move changes few facts, so it changes the key in few steps.
"""

import random

from belzebub.games.chess.pieces import KIND, KING, PAWN, PIECES, SQUARES

_generator = random.Random(2002)  # Seeded, so that a search is the same on every machine.


def _key() -> int:
    # Sixty bits fill two of CPython's 30-bit digits. Sixty-four would need a third.
    return _generator.getrandbits(60)


PIECE_KEY = [[_key() for _ in SQUARES] for _ in PIECES]
CASTLING_KEY = [_key() for _ in range(16)]
EN_PASSANT_KEY = [_key() for _ in SQUARES]
WHITE_TO_MOVE_KEY = _key()

IN_STRUCTURE = [KIND[piece] in (PAWN, KING) for piece in PIECES]
"""Pawns and kings have a second key of their own, under which their evaluation is cached."""
