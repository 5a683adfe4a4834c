"""Who attacks what."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belzebub.games.chess.geometry import LINE, NEIGHBOURS, PATH
from belzebub.games.chess.pieces import EMPTY, PAWN, PIECE

if TYPE_CHECKING:
    from belzebub.games.chess.board import Board

_NOT_PAWNS = [own[PAWN + 1 :] for own in PIECE]


def least_attacker(board: Board, target: int, colour: int) -> int | None:
    """The square of `colour`'s least valuable piece that attacks `target`, or None.

    A piece that has been lifted from `board.squares` neither attacks nor blocks.
    """
    squares = board.squares
    pawn = PIECE[colour][PAWN]
    # Our pawns attack `target` from the squares that their pawn on `target` would attack.
    for origin in NEIGHBOURS[PIECE[colour ^ 1][PAWN]][target]:
        if squares[origin] == pawn:
            return origin
    for piece in _NOT_PAWNS[colour]:
        for origin in board.places[piece]:
            path = PATH[piece][origin][target]
            if path is not None and squares[origin] == piece:
                for square in path:
                    if squares[square]:
                        break
                else:
                    return origin
    return None


def is_clear(squares: list[int], path: tuple[int, ...]) -> bool:
    """Are all these squares empty?"""
    for square in path:  # noqa: SIM110 (a generator would cost three times as much)
        if squares[square]:
            return False
    return True


def uncovers(squares: list[int], king: int, origin: int, target: int, colour: int) -> bool:
    """Does a move from `origin` to `target` open a line from a slider of `colour` to `king`?

    For the mover's own king that is a pin; for the other king, a discovered check.
    """
    line = LINE[king][origin]
    if line is None or line is LINE[king][target]:
        return False
    for square in line.squares:
        if squares[square] and square != origin:
            return squares[square] in line.sliders[colour]
    return False


def rescue_squares(board: Board) -> tuple[int, ...] | None:
    """Where a piece could end a check, by capturing or blocking. None if there is no check."""
    squares, enemy = board.squares, board.turn ^ 1
    king = board.kings[board.turn][0]
    checker = least_attacker(board, king, enemy)
    if checker is None:
        return None
    piece = squares[checker]
    squares[checker] = squares[king]  # Still a blocker but no attacker, to find a second one.
    is_double = least_attacker(board, king, enemy) is not None
    squares[checker] = piece
    return () if is_double else (checker, *(PATH[piece][checker][king] or ()))


def is_safe_without(board: Board, target: int, lifted: int) -> bool:
    """Is `target` free of enemy attack once the piece on `lifted` has left?"""
    squares = board.squares
    piece, squares[lifted] = squares[lifted], EMPTY
    attacker = least_attacker(board, target, board.turn ^ 1)
    squares[lifted] = piece
    return attacker is None
