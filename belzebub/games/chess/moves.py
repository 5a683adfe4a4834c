"""Moves. Each one that could ever be played is built once, here.

Generating moves then allocates nothing, and two moves are equal only if they are the same object.
"""

from belzebub.games.chess.pieces import (
    BISHOP,
    FILE,
    KNIGHT,
    LETTERS,
    QUEEN,
    RANK,
    ROOK,
    SQUARE_NAMES,
    SQUARES,
)

PROMOTIONS = (QUEEN, KNIGHT, ROOK, BISHOP)


class Move:
    """A move from one square to another. Castling is the king's move. Only a pass is false."""

    __slots__ = ("from_square", "mask", "number", "promotion", "to_square")

    def __init__(self, from_square: int, to_square: int, promotion: int | None) -> None:
        self.from_square = from_square
        self.to_square = to_square
        self.promotion = promotion
        self.mask = 1 << from_square | 1 << to_square
        self.number = len(ALL_MOVES)  # How a trace stores it.

    def uci(self) -> str:
        """The move as text: `e2e4`, `e7e8q`, or `0000` for a pass."""
        if self is PASS:
            return "0000"
        letter = LETTERS[self.promotion] if self.promotion else ""
        return SQUARE_NAMES[self.from_square] + SQUARE_NAMES[self.to_square] + letter

    def __bool__(self) -> bool:
        return self is not PASS

    def __repr__(self) -> str:
        return f"<Move {self.uci()}>"

    def __reduce__(self) -> tuple[object, ...]:
        return find_move, (self.from_square, self.to_square, self.promotion)


ALL_MOVES: list[Move] = []
_BY_SQUARES: dict[tuple[int, int, int | None], Move] = {}


def find_move(from_square: int, to_square: int, promotion: int | None = None) -> Move:
    """The one move with these squares."""
    return _BY_SQUARES[from_square, to_square, promotion]


def _add(from_square: int, to_square: int, promotion: int | None = None) -> Move:
    move = _BY_SQUARES[from_square, to_square, promotion] = Move(from_square, to_square, promotion)
    ALL_MOVES.append(move)
    return move


def _add_moves_between(origin: int, target: int) -> None:
    files, ranks = abs(FILE[origin] - FILE[target]), abs(RANK[origin] - RANK[target])
    if files == 0 or ranks == 0 or files == ranks or files * ranks == 2:
        _add(origin, target)
    if files <= 1 and (RANK[origin], RANK[target]) in ((6, 7), (1, 0)):
        for kind in PROMOTIONS:
            _add(origin, target, kind)


PASS = _add(0, 0)
"""The null move."""

for _origin in SQUARES:
    for _target in SQUARES:
        if _origin != _target:
            _add_moves_between(_origin, _target)
