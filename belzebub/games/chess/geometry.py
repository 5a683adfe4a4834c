"""Where each piece could go on an empty board, worked out once.

With these tables the rest of the engine never tests for the edge of the board.
"""

from dataclasses import dataclass
from typing import NamedTuple

from belzebub.games.chess.moves import PROMOTIONS, Move, find_move
from belzebub.games.chess.pieces import (
    BISHOP,
    BLACK,
    FILE,
    FORWARD,
    KIND,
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

STRAIGHT = ((0, 1), (1, 0), (-1, 0), (0, -1))
DIAGONAL = ((1, 1), (-1, 1), (1, -1), (-1, -1))
JUMPS = ((1, 2), (-1, 2), (2, 1), (-2, 1), (2, -1), (-2, -1), (1, -2), (-1, -2))
SLIDES = {BISHOP: DIAGONAL, ROOK: STRAIGHT, QUEEN: DIAGONAL + STRAIGHT}

Steps = tuple[tuple[int, Move], ...]
"""Squares to go to, each with the move that goes there."""


def _walk(square: int, direction: tuple[int, int]) -> tuple[int, ...]:
    """The squares from `square` to the edge of the board, nearest first."""
    file, rank = FILE[square] + direction[0], RANK[square] + direction[1]
    if not (0 <= file < 8 and 0 <= rank < 8):
        return ()
    return (8 * rank + file, *_walk(8 * rank + file, direction))


def _neighbours(piece: int, square: int) -> tuple[int, ...]:
    """The squares that a pawn, knight or king attacks."""
    ahead = 1 if piece == PIECE[WHITE][PAWN] else -1
    directions = {PAWN: ((-1, ahead), (1, ahead)), KNIGHT: JUMPS, KING: STRAIGHT + DIAGONAL}
    return tuple(n for way in directions.get(KIND[piece], ()) for n in _walk(square, way)[:1])


def _steps(piece: int, origin: int, targets: tuple[int, ...]) -> Steps:
    promotes = KIND[piece] == PAWN and OWN_RANK[piece // 8][origin] == 6
    kinds = PROMOTIONS if promotes else (None,)
    return tuple((target, find_move(origin, target, kind)) for target in targets for kind in kinds)


def _pushes(colour: int, square: int) -> Steps:
    length = {0: 0, 1: 2, 7: 0}.get(OWN_RANK[colour][square], 1)
    ahead = _walk(square, (0, FORWARD[colour] // 8))
    return _steps(PIECE[colour][PAWN], square, ahead[:length])


def _rays(piece: int, square: int) -> tuple[Steps, ...]:
    walks = (_walk(square, direction) for direction in SLIDES.get(KIND[piece], ()))
    return tuple(_steps(piece, square, walk) for walk in walks if walk)


NEIGHBOURS = [[_neighbours(piece, square) for square in SQUARES] for piece in PIECES]
"""`NEIGHBOURS[piece][square]`: what a pawn, knight or king there attacks."""
STEPS = [[_steps(piece, n, NEIGHBOURS[piece][n]) for n in SQUARES] for piece in PIECES]
"""`STEPS[piece][square]`: a knight's or king's moves, and a pawn's captures."""
RAYS = [[_rays(piece, square) for square in SQUARES] for piece in PIECES]
"""`RAYS[piece][square]`: a bishop's, rook's or queen's moves, direction by direction."""
PUSHES = [[_pushes(colour, square) for square in SQUARES] for colour in (BLACK, WHITE)]
"""`PUSHES[colour][square]`: a pawn's moves straight ahead."""


@dataclass(frozen=True, slots=True)
class Line:
    """The squares seen from one square in one direction, and who attacks along them."""

    squares: tuple[int, ...]
    sliders: tuple[tuple[int, int], tuple[int, int]]  # By colour.


LINE: list[list[Line | None]] = [[None] * 64 for _ in SQUARES]
"""`LINE[a][b]`: the line that leaves `a` and passes through `b`, if there is one."""
PATH: list[list[list[tuple[int, ...] | None]]] = [[[None] * 64 for _ in SQUARES] for _ in PIECES]
"""`PATH[piece][a][b]`: the squares that must be empty for the piece on `a` to attack `b`.

It is None if the piece cannot attack `b` from there at all.
"""


def _add_line(origin: int, direction: tuple[int, int]) -> None:
    kind = ROOK if direction in STRAIGHT else BISHOP
    black, white = ((own[kind], own[QUEEN]) for own in PIECE)
    line = Line(_walk(origin, direction), (black, white))
    for distance, target in enumerate(line.squares):
        LINE[origin][target] = line
        for piece in black + white:
            PATH[piece][origin][target] = line.squares[:distance]


for _origin in SQUARES:
    for _direction in STRAIGHT + DIAGONAL:
        _add_line(_origin, _direction)
    for _piece in PIECES:
        for _target in NEIGHBOURS[_piece][_origin]:
            PATH[_piece][_origin][_target] = ()

MAY_EXPOSE = [[n == king or LINE[king][n] is not None for n in SQUARES] for king in SQUARES]
"""`MAY_EXPOSE[king][square]`: is it the king's own square, or one where a piece may be pinned?"""


class Castling(NamedTuple):
    """One of the four ways to castle."""

    right: int  # Its bit in `Board.castling`.
    letter: str  # Its letter in a FEN.
    move: Move
    rook_from: int
    rook_to: int  # Also the square that the king crosses.
    between: tuple[int, ...]


CASTLINGS = (
    (
        Castling(4, "k", find_move(60, 62), 63, 61, (61, 62)),
        Castling(8, "q", find_move(60, 58), 56, 59, (57, 58, 59)),
    ),
    (
        Castling(1, "K", find_move(4, 6), 7, 5, (5, 6)),
        Castling(2, "Q", find_move(4, 2), 0, 3, (1, 2, 3)),
    ),
)
"""`CASTLINGS[colour]`: the king's side, then the queen's."""
CASTLING_BY_MOVE = {way.move: way for ways in CASTLINGS for way in ways}
RIGHTS_KEPT = [
    sum(w.right for w in CASTLING_BY_MOVE.values() if n not in (w.move.from_square, w.rook_from))
    for n in SQUARES
]
"""The castling rights that survive a move from or to each square."""
