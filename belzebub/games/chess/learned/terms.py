"""What the learned evaluation counts. Each thing counted has a weight, and a term that it is in."""

# ruff: noqa: RUF009 (`_row` is a call of `field`)

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

Row = tuple[complex, ...]
"""Some weights. Each is a middlegame and an endgame value, written as one complex number."""


def _row(term: str, size: int) -> Row:
    return field(default=(0j,) * size, metadata={"term": term})


@dataclass(frozen=True, slots=True)
class Weights:
    """Every weight, in centipawns. A rank is counted from the piece's own side, from 0."""

    material: Row = _row("material", 7)
    """By kind of piece."""

    # By square, from a8 to h1, as White sees the board with its king on the right half.
    pawn_squares: Row = _row("placement", 64)
    knight_squares: Row = _row("placement", 64)
    bishop_squares: Row = _row("placement", 64)
    rook_squares: Row = _row("placement", 64)
    queen_squares: Row = _row("placement", 64)
    king_squares: Row = _row("placement", 64)

    weak_pawn: Row = _row("pawn structure", 3)
    """Doubled; isolated; unguarded on a file without enemy pawns."""
    guarded_pawn: Row = _row("pawn structure", 8)
    """By rank."""
    pawn_abreast: Row = _row("pawn structure", 8)
    """By rank, for a pawn with another at its side."""

    passed_pawn: Row = _row("passed pawns", 8)
    """By rank, as are the next four."""
    passed_own_king: Row = _row("passed pawns", 8)
    """For each step from its own king to the square in front of it."""
    passed_enemy_king: Row = _row("passed pawns", 8)
    passed_blocked: Row = _row("passed pawns", 8)
    passed_free: Row = _row("passed pawns", 8)
    """If the square in front of it is neither occupied nor attacked."""
    passed_unstoppable: Row = _row("passed pawns", 1)
    """If the enemy has only pawns, and its king is too far away."""

    shelter: Row = _row("king shelter", 15)
    """For each of the king's three files, from the edge inwards: by ranks to its nearest pawn."""
    storm: Row = _row("king shelter", 15)
    """The same for the enemy's nearest pawn."""

    bishop_pair: Row = _row("piece activity", 1)
    bishop_pawns: Row = _row("piece activity", 9)
    """By how many of its own pawns stand on the bishop's colour."""
    knight_outpost: Row = _row("piece activity", 1)
    """On a square that a pawn guards, and that no enemy pawn can ever attack."""
    rook_file: Row = _row("piece activity", 2)
    """On a file with no pawns; with only the enemy's."""

    # By how many squares the piece attacks, less its pawns', its king's and those that enemy
    # pawns attack.
    knight_mobility: Row = _row("mobility", 9)
    bishop_mobility: Row = _row("mobility", 14)
    rook_mobility: Row = _row("mobility", 15)
    queen_mobility: Row = _row("mobility", 28)

    # By distance from the enemy king.
    knight_near_king: Row = _row("king attack", 8)
    bishop_near_king: Row = _row("king attack", 8)
    rook_near_king: Row = _row("king attack", 8)
    queen_near_king: Row = _row("king attack", 8)
    pressure: Row = _row("king attack", 9)
    """By how many squares next to the enemy king are attacked by pieces, if there is no queen."""
    pressure_with_queen: Row = _row("king attack", 9)
    holes: Row = _row("king attack", 9)
    """With a queen: by how many of those squares only the king defends."""
    safe_check: Row = _row("king attack", 4)
    """If a knight, bishop, rook or queen can check from a square that is not defended."""

    # The first weight is for the side that has just moved, the second for the side to move.
    pawn_threat: Row = _row("threats", 2)
    """A pawn attacks a piece."""
    piece_threat: Row = _row("threats", 2)
    """A knight or bishop attacks a rook or queen, or a rook a queen."""
    loose_piece: Row = _row("threats", 2)
    """A piece is attacked and not defended."""
    loose_pawn: Row = _row("threats", 2)

    tempo: Row = _row("tempo", 1)
    """For having the move."""

    def only(self, term: str) -> "Weights":
        """A copy in which the weights of every other term are zero."""
        kept = [each.name for each in fields(self) if each.metadata["term"] == term]
        return Weights(**{name: getattr(self, name) for name in kept})

    def changed(self, change: Callable[[Any], Any]) -> "Weights":
        """A copy with `change(weight)` in the place of each weight."""
        return Weights(**{name: tuple(map(change, getattr(self, name))) for name in ROWS})


ROWS = {each.name: len(getattr(Weights(), each.name)) for each in fields(Weights)}
"""Each row's name and size."""
TERMS = tuple(dict.fromkeys(each.metadata["term"] for each in fields(Weights)))
