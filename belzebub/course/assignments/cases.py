"""Random trees and positions, from which the assignments draw their cases."""

from collections.abc import Sequence
from random import Random
from typing import Any

import chess


def random_nest(random: Random, height: int, widest: int = 3, highest: int = 60) -> list[Any]:
    """A tree as nested lists. Some branches end early, and leaves may be equal."""
    return [
        random_nest(random, height - 1, min(widest, 3), highest)
        if height > 1 and random.random() < 0.85
        else random.randint(0, highest)
        for _ in range(random.randint(2, widest))
    ]


def random_board(
    random: Random, pieces: int, kinds: str = "PPNBRQ", squares: Sequence[int] = range(8, 56)
) -> chess.Board:
    """A legal position with kings and so many other pieces. Nobody is in check or stalemated."""
    while True:
        board = chess.Board(None)
        board.turn = random.choice(chess.COLORS)
        for index, square in enumerate(random.sample(squares, pieces)):
            symbol = random.choice(kinds.lower() if index % 2 else kinds)
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        for colour in chess.COLORS:
            home = chess.square(random.randrange(8), 0 if colour else 7)
            board.set_piece_at(home, chess.Piece(chess.KING, colour))
        if board.is_valid() and not board.is_check() and not board.is_stalemate():
            return board
