"""Where each piece can go, worked out once.

With these tables the rest of the engine never tests for the edge of the board.
"""

from dataclasses import dataclass
from typing import NamedTuple

from belzebub.games.chess.masks import BIT, mask_of
from belzebub.games.chess.memo import Memo
from belzebub.games.chess.moves import ALL_MOVES, PROMOTIONS, Move, find_move
from belzebub.games.chess.pieces import (
    BISHOP,
    BLACK,
    FILE,
    FORWARD,
    KING,
    KNIGHT,
    OWN_RANK,
    PAWN,
    PIECE,
    PIECES,
    QUEEN,
    RANK,
    ROOK,
    SQUARES,
    WHITE,
)

Directions = tuple[tuple[int, int], ...]
Kinds = tuple[int | None, ...]

STRAIGHT = ((0, 1), (1, 0), (-1, 0), (0, -1))
DIAGONAL = ((1, 1), (-1, 1), (1, -1), (-1, -1))
JUMPS = ((1, 2), (-1, 2), (2, 1), (-2, 1), (2, -1), (-2, -1), (1, -2), (-1, -2))


def _walk(square: int, direction: tuple[int, int]) -> tuple[int, ...]:
    """The squares from `square` to the edge of the board, nearest first."""
    file, rank = FILE[square] + direction[0], RANK[square] + direction[1]
    if not (0 <= file < 8 and 0 <= rank < 8):
        return ()
    return (8 * rank + file, *_walk(8 * rank + file, direction))


WALKS = {way: [_walk(square, way) for square in SQUARES] for way in STRAIGHT + DIAGONAL + JUMPS}
"""`WALKS[direction][square]`: the squares from there to the edge of the board."""


def _steps(square: int, directions: Directions) -> list[int]:
    return [n for way in directions for n in WALKS[way][square][:1]]


def _slides(square: int, directions: Directions) -> list[int]:
    return [n for way in directions for n in WALKS[way][square]]


_PAWN_WAYS = (((-1, -1), (1, -1)), ((-1, 1), (1, 1)))
PAWN_ATTACKS = [[mask_of(_steps(n, ways)) for n in SQUARES] for ways in _PAWN_WAYS]
"""`PAWN_ATTACKS[colour][square]`: the mask of the squares that a pawn there attacks."""
KNIGHT_ATTACKS = [mask_of(_steps(n, JUMPS)) for n in SQUARES]
KING_ATTACKS = [mask_of(_steps(n, STRAIGHT + DIAGONAL)) for n in SQUARES]


def _moves_to(origin: int, targets: list[int], kinds: Kinds = (None,)) -> Memo[int, list[Move]]:
    """For any mask, the moves from `origin` to those of the `targets` that are in it."""
    moves = [(BIT[n], find_move(origin, n, kind)) for n in targets for kind in kinds]
    return Memo(lambda mask: [move for bit, move in moves if bit & mask])


def _promotions(colour: int, square: int) -> Kinds:
    return PROMOTIONS if OWN_RANK[colour][square] == 6 else (None,)


def _pushes(colour: int, square: int) -> tuple[tuple[int, Move], ...]:
    length = {0: 0, 1: 2, 7: 0}.get(OWN_RANK[colour][square], 1)
    ahead = WALKS[0, FORWARD[colour] // 8][square][:length]
    return tuple((n, find_move(square, n, k)) for n in ahead for k in _promotions(colour, square))


KNIGHT_MOVES = [_moves_to(n, _steps(n, JUMPS)) for n in SQUARES]
"""`KNIGHT_MOVES[square][mask]`: a knight's moves from the square to those in the mask."""
BISHOP_MOVES = [_moves_to(n, _slides(n, DIAGONAL)) for n in SQUARES]
ROOK_MOVES = [_moves_to(n, _slides(n, STRAIGHT)) for n in SQUARES]
KING_MOVES = [_moves_to(n, _steps(n, STRAIGHT + DIAGONAL)) for n in SQUARES]
PAWN_CAPTURES = [
    [_moves_to(n, _steps(n, ways), _promotions(colour, n)) for n in SQUARES]
    for colour, ways in enumerate(_PAWN_WAYS)
]
PUSHES = [[_pushes(colour, square) for square in SQUARES] for colour in (BLACK, WHITE)]
"""`PUSHES[colour][square]`: the squares straight ahead of a pawn, each with the move to it."""


@dataclass(frozen=True, slots=True)
class Line:
    """The squares seen from one square in one direction, and who attacks along them."""

    squares: tuple[int, ...]
    sliders: tuple[tuple[int, int], tuple[int, int]]  # By colour.


LINE: list[list[Line | None]] = [[None] * 64 for _ in SQUARES]
"""`LINE[a][b]`: the line that leaves `a` and passes through `b`, if there is one."""
PATH: list[list[list[int | None]]] = [[[None] * 64 for _ in PIECES] for _ in SQUARES]
"""`PATH[target][piece][origin]`: the mask that must be empty for the piece to attack the target.

It is None if the piece cannot attack it from there at all. The target is usually a king, and comes
first so that the rows in use stay in the processor's cache.
"""


def _add_line(origin: int, direction: tuple[int, int]) -> None:
    kind = ROOK if direction in STRAIGHT else BISHOP
    black, white = ((own[kind], own[QUEEN]) for own in PIECE)
    line, between = Line(WALKS[direction][origin], (black, white)), 0
    for target in line.squares:
        LINE[origin][target] = line
        for piece in black + white:
            PATH[target][piece][origin] = between
        between |= BIT[target]


for _origin in SQUARES:
    for _direction in STRAIGHT + DIAGONAL:
        _add_line(_origin, _direction)
    for _own, _ways in zip(PIECE, _PAWN_WAYS, strict=True):
        for _kind, _directions in (PAWN, _ways), (KNIGHT, JUMPS), (KING, STRAIGHT + DIAGONAL):
            for _target in _steps(_origin, _directions):
                PATH[_target][_own[_kind]][_origin] = 0

DIAGONAL_LINES = [mask_of(_slides(n, DIAGONAL)) for n in SQUARES]
"""`DIAGONAL_LINES[square]`: what a bishop there would attack on an empty board."""
STRAIGHT_LINES = [mask_of(_slides(n, STRAIGHT)) for n in SQUARES]


class Castling(NamedTuple):
    """One of the four ways to castle."""

    right: int  # Its bit in `Board.castling`.
    letter: str  # Its letter in a FEN.
    move: Move
    rook_from: int
    rook_to: int  # Also the square that the king crosses.
    between: int  # The mask of the squares between king and rook.


CASTLINGS = (
    (
        Castling(4, "k", find_move(60, 62), 63, 61, mask_of((61, 62))),
        Castling(8, "q", find_move(60, 58), 56, 59, mask_of((57, 58, 59))),
    ),
    (
        Castling(1, "K", find_move(4, 6), 7, 5, mask_of((5, 6))),
        Castling(2, "Q", find_move(4, 2), 0, 3, mask_of((1, 2, 3))),
    ),
)
"""`CASTLINGS[colour]`: the king's side, then the queen's."""
CASTLING_BY_MOVE = {way.move: way for ways in CASTLINGS for way in ways}
_RIGHTS_AT = [
    sum(w.right for w in CASTLING_BY_MOVE.values() if n in (w.move.from_square, w.rook_from))
    for n in SQUARES
]
RIGHTS_LOST = [_RIGHTS_AT[move.from_square] | _RIGHTS_AT[move.to_square] for move in ALL_MOVES]
"""`RIGHTS_LOST[move.number]`: the castling rights that do not survive the move."""
