"""Is a capture worth making? A rule of thumb, and a static exchange evaluation."""

from belzebub.games.chess.attacks import least_attackers
from belzebub.games.chess.board import Board
from belzebub.games.chess.geometry import PAWN_ATTACKS
from belzebub.games.chess.masks import BIT, SQUARES_OF
from belzebub.games.chess.moves import Move
from belzebub.games.chess.pieces import KIND, PAWN, PIECE

PAWNS_WORTH = [(0, 1, 3, 3, 5, 9, 100, 0)[kind] for kind in KIND]
"""The beginner's value of each piece. Captures are judged by these, whatever the evaluation."""
_IS_GREATER = [[ours > max(theirs, 1) for theirs in PAWNS_WORTH] for ours in PAWNS_WORTH]
_ENEMY_PAWN = [own[PAWN] for own in reversed(PIECE)]


def gain(board: Board, move: Move) -> int:
    """What a capture or promotion wins at once, in pawns."""
    won = PAWNS_WORTH[board.squares[move.to_square]]
    if move.promotion:
        return won + PAWNS_WORTH[move.promotion] - PAWNS_WORTH[PAWN]
    return won or PAWNS_WORTH[PAWN]  # En passant lands on an empty square.


def looks_losing(board: Board, move: Move) -> bool:
    """Does a piece take a lesser one that is defended? It looks one capture ahead."""
    origin, target, squares = move.from_square, move.to_square, board.squares
    if not _IS_GREATER[squares[origin]][squares[target]]:
        return False
    turn = board.turn
    if PAWN_ATTACKS[turn][target] & board.masks[_ENEMY_PAWN[turn]]:
        return True  # The usual defender, found at a third of the cost.
    return least_attackers(board, target, turn ^ 1, board.occupied ^ BIT[origin]) != 0


def loses_exchange(board: Board, move: Move) -> bool:
    """Does the capture lose material once all the recaptures on its square are counted?"""
    won = gain(board, move)
    at_risk = PAWNS_WORTH[move.promotion or board.squares[move.from_square]]
    return at_risk > won and _price(board, move, at_risk) > won


def loss(board: Board, move: Move) -> int:
    """What any move loses, in pawns, once all the captures on its square are counted."""
    won = 0 if board.is_quiet(move) else gain(board, move)
    at_risk = PAWNS_WORTH[move.promotion or board.squares[move.from_square]]
    return max(0, _price(board, move, at_risk) - won)


def _price(board: Board, move: Move, at_risk: int) -> int:
    occupied = board.occupied ^ BIT[move.from_square]
    return recapture(board, move.to_square, board.turn ^ 1, at_risk, occupied)


def recapture(board: Board, target: int, colour: int, at_risk: int, occupied: int) -> int:
    """What `colour` wins on `target`, where a piece worth `at_risk` has just arrived.

    It takes with its least valuable piece, or declines if that would lose. Each piece that has
    taken is left out of `occupied`, which uncovers any piece behind it.
    """
    takers = least_attackers(board, target, colour, occupied)
    if not takers:
        return 0
    taker = SQUARES_OF[takers][0]
    worth = PAWNS_WORTH[board.squares[taker]]
    won = at_risk - recapture(board, target, colour ^ 1, worth, occupied ^ BIT[taker])
    return won if won > 0 else 0
