"""Who attacks what."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from belzebub.games.chess.geometry import (
    DIAGONAL_LINES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LINE,
    PATH,
    PAWN_ATTACKS,
    STRAIGHT_LINES,
)
from belzebub.games.chess.masks import BIT, SQUARES_OF
from belzebub.games.chess.memo import Memo
from belzebub.games.chess.pieces import PIECE, QUEEN, SLIDERS, SQUARES
from belzebub.games.chess.sliders import BISHOP_SIGHT, ROOK_SIGHT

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
    # Few sliders are even on a line with the target, and that is quicker to see than what blocks.
    diagonal = DIAGONAL_LINES[target] & (masks[bishop] | masks[queen])
    if diagonal:
        blockers, size, sight = BISHOP_SIGHT[target]
        diagonal &= sight[(occupied & blockers) % size] & occupied
        if diagonal and (found := diagonal & masks[bishop]):
            return found
    straight = STRAIGHT_LINES[target] & (masks[rook] | masks[queen])
    if straight:
        blockers, size, sight = ROOK_SIGHT[target]
        straight &= sight[(occupied & blockers) % size] & occupied
        if straight and (found := straight & masks[rook]):
            return found
    return diagonal | straight or KING_ATTACKS[target] & masks[king] & occupied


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
    for origin in SQUARES_OF[board.theirs & _IN_RANGE[king]]:
        path = PATH[king][board.squares[origin]][origin]
        if path is not None and not path & board.occupied:
            rescue = path | BIT[origin] if rescue is None else 0  # Nothing ends a double check.
    return rescue


def may_expose(board: Board) -> int:
    """The mask of the pieces whose moves may leave their king attacked. Any other's are legal."""
    if board.check is not None or board.en_passant is not None:
        return board.ours
    masks, king = board.masks, board.kings[board.turn]
    bishop, rook, queen = SLIDERS[board.turn ^ 1]
    diagonal = (masks[bishop] | masks[queen]) & DIAGONAL_LINES[king]
    straight = (masks[rook] | masks[queen]) & STRAIGHT_LINES[king]
    return _SHIELDS[king][diagonal | straight] & board.ours if diagonal or straight else BIT[king]


def _shields(king: int, sliders: int) -> int:
    """The king's square, and those between it and the sliders."""
    squares = BIT[king]
    for origin in SQUARES_OF[sliders]:
        squares |= PATH[king][QUEEN][origin] or 0
    return squares


_SHIELDS = [Memo(partial(_shields, king)) for king in SQUARES]
_IN_RANGE = [DIAGONAL_LINES[n] | STRAIGHT_LINES[n] | KNIGHT_ATTACKS[n] for n in SQUARES]
