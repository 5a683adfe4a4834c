"""Is a capture worth making? A rule of thumb, and a static exchange evaluation."""

from belzebub.games.chess.attacks import is_safe_without, least_attacker
from belzebub.games.chess.board import Board
from belzebub.games.chess.moves import Move
from belzebub.games.chess.pieces import EMPTY, KIND, PAWN

PAWNS_WORTH = [(0, 1, 3, 3, 5, 9, 100, 0)[kind] for kind in KIND]
"""The beginner's value of each piece. Captures are judged by these, whatever the evaluation."""


def gain(board: Board, move: Move) -> int:
    """What a capture or promotion wins at once, in pawns."""
    won = PAWNS_WORTH[board.squares[move.to_square]]
    if move.promotion:
        return won + PAWNS_WORTH[move.promotion] - PAWNS_WORTH[PAWN]
    return won or PAWNS_WORTH[PAWN]  # En passant lands on an empty square.


def looks_losing(board: Board, move: Move) -> bool:
    """Does a piece take a lesser one that is defended? It looks one capture ahead."""
    attacker = PAWNS_WORTH[board.squares[move.from_square]]
    return attacker > gain(board, move) and not is_safe_without(
        board, move.to_square, move.from_square
    )


def loses_exchange(board: Board, move: Move) -> bool:
    """Does the capture lose material once all the recaptures on its square are counted?"""
    won = gain(board, move)
    at_risk = PAWNS_WORTH[move.promotion or board.squares[move.from_square]]
    return at_risk > won and _recapture(board, move.from_square, move.to_square, at_risk) > won


def _recapture(board: Board, origin: int, target: int, at_risk: int) -> int:
    """What the other side wins once the piece on `origin` has gone to `target`.

    It takes with its least valuable piece, or declines if that would lose.
    """
    squares = board.squares
    piece, squares[origin] = squares[origin], EMPTY  # Lifting it uncovers any piece behind.
    taker = least_attacker(board, target, (piece // 8) ^ 1)
    won = 0
    if taker is not None:
        won = max(0, at_risk - _recapture(board, taker, target, PAWNS_WORTH[squares[taker]]))
    squares[origin] = piece
    return won
