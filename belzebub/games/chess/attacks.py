"""Who attacks what."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belzebub.games.chess.geometry import (
    BISHOP_ATTACKS,
    BISHOP_BLOCKERS,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LINE,
    PATH,
    PAWN_ATTACKS,
    ROOK_ATTACKS,
    ROOK_BLOCKERS,
)
from belzebub.games.chess.pieces import PIECE

if TYPE_CHECKING:
    from belzebub.games.chess.board import Board


def least_attackers(board: Board, target: int, colour: int, occupied: int) -> int:
    """The mask of `colour`'s least valuable pieces that attack `target`, or 0 if none does.

    A piece that is left out of `occupied` neither attacks nor blocks. Attacks are mutual: the
    knights that attack a square are those that a knight on that square would attack.
    """
    masks = board.masks
    _, pawn, knight, bishop, rook, queen, king = PIECE[colour]
    if (found := PAWN_ATTACKS[colour ^ 1][target] & masks[pawn]) and (found := found & occupied):
        return found
    if (found := KNIGHT_ATTACKS[target] & masks[knight]) and (found := found & occupied):
        return found
    diagonal = BISHOP_ATTACKS[target][occupied & BISHOP_BLOCKERS[target]] & occupied
    if found := diagonal & masks[bishop]:
        return found
    straight = ROOK_ATTACKS[target][occupied & ROOK_BLOCKERS[target]] & occupied
    return (
        straight & masks[rook]
        or (diagonal | straight) & masks[queen]
        or KING_ATTACKS[target] & masks[king] & occupied
    )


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


def rescue_squares(board: Board) -> int | None:
    """The mask of where a piece could end a check, by capturing or blocking. None if no check."""
    king, rescue = board.kings[board.turn], None
    for piece in PIECE[board.turn ^ 1][1:]:
        for origin in board.places[piece]:
            path = PATH[piece][origin][king]
            if path is not None and not path & board.occupied:
                rescue = path | 1 << origin if rescue is None else 0  # None ends a double check.
    return rescue
