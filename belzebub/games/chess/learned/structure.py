"""The part of the learned evaluation that depends on pawns and kings alone.

They move seldom, so each answer is kept, under no more than it depends on.
"""

from functools import partial
from typing import NamedTuple

from belzebub.games.chess import pawns
from belzebub.games.chess.learned.terms import Weights
from belzebub.games.chess.masks import BIT, EVERY_SQUARE, SQUARES_OF
from belzebub.games.chess.memo import Memo
from belzebub.games.chess.pieces import (
    BISHOP,
    BLACK,
    DISTANCE,
    FILE,
    FORWARD,
    KING,
    KNIGHT,
    OWN_RANK,
    PAWN,
    QUEEN,
    ROOK,
    SQUARES,
    WHITE,
)

Table = list[complex]
"""A value for each square."""
Outlook = tuple[list[Table], int, int, int, int, int, int]
"""What a side's pieces need to know: the tables of knight, bishop, rook and queen; and the masks of
where they may move, their outposts, the files of own and enemy pawns, what own pawns attack, and
the passed pawns."""


class Formation(NamedTuple):
    """One side's pawns, whatever the other's are."""

    totals: tuple[complex, complex]  # With the king on the left half, and on the right.
    attacked: int
    files: int
    unguarded: int
    unwatched: int  # Where an enemy pawn is passed.
    out_of_reach: int  # What these pawns can never attack.


def placement(weights: Weights, colour: int, kind: int, on_right: bool) -> Table:
    """What each square is worth to a piece, if its king is on the right half or the left."""
    w = weights
    rows = w.pawn_squares, w.knight_squares, w.bishop_squares, w.rook_squares, w.queen_squares
    flip = (56 if colour == WHITE else 0) ^ (0 if on_right else 7)
    return [(*rows, w.king_squares)[kind - 1][square ^ flip] for square in SQUARES]


class Structures:
    """`known[white pawns, black pawns, white king, black king]` is a total and two outlooks."""

    def __init__(self, weights: tuple[Weights, Weights]) -> None:
        self.weights = weights  # By colour.
        self.known = Memo(self._study)
        self._worth = Memo(self._study_worth)
        self._tables = [Memo(partial(self._study_tables, colour)) for colour in (BLACK, WHITE)]
        self._formations = [Memo(partial(self._study_formation, n)) for n in (BLACK, WHITE)]
        self._shelters = [Memo(partial(self._study_shelter, colour)) for colour in (BLACK, WHITE)]

    def _study(self, structure: tuple[int, int, int, int]) -> tuple[complex, Outlook, Outlook]:
        white, black, white_king, black_king = structure
        for_white, white_outlook = self._study_side(WHITE, white, black, white_king, black_king)
        for_black, black_outlook = self._study_side(BLACK, black, white, black_king, white_king)
        return for_white + for_black, white_outlook, black_outlook

    def _study_side(
        self, colour: int, own: int, enemy: int, king: int, enemy_king: int
    ) -> tuple[complex, Outlook]:
        w, on_right, near = self.weights[colour], FILE[king] > 3, pawns.NEAR_FILES[king]
        totals, attacked, files, unguarded, _, _ = self._formations[colour][own]
        _, unsafe, enemy_files, _, unwatched, out_of_reach = self._formations[colour ^ 1][enemy]
        total = totals[on_right] + self._shelters[colour][king, own & near, enemy & near]
        if exposed := unguarded & ~enemy_files:
            total += w.weak_pawn[2] * exposed.bit_count()
        passed = own & unwatched
        for square in SQUARES_OF[passed]:
            rank, steps = OWN_RANK[colour][square], DISTANCE[square + FORWARD[colour]]
            total += w.passed_pawn[rank] + w.passed_own_king[rank] * steps[king]
            total += w.passed_enemy_king[rank] * steps[enemy_king]
        tables = self._tables[colour][on_right, enemy_king]
        room = EVERY_SQUARE ^ (own | BIT[king] | unsafe)
        return total, (tables, room, attacked & out_of_reach, files, enemy_files, attacked, passed)

    def _study_formation(self, colour: int, own: int) -> Formation:
        w, rank = self.weights[colour], OWN_RANK[colour]
        doubled, isolated, guarded = pawns.chain(colour, own)
        total = w.weak_pawn[0] * doubled.bit_count() + w.weak_pawn[1] * isolated.bit_count()
        for square in SQUARES_OF[guarded]:
            total += w.guarded_pawn[rank[square]]
        for square in SQUARES_OF[own & pawns.beside(own)]:
            total += w.pawn_abreast[rank[square]]
        left = right = total
        on_left, on_right = self._worth[colour, PAWN, False], self._worth[colour, PAWN, True]
        for square in SQUARES_OF[own]:
            left += on_left[square]
            right += on_right[square]
        return Formation(
            (left, right),
            pawns.ATTACKED[colour][own],
            pawns.files(own),
            own ^ guarded,
            ~pawns.watched(colour, own),
            ~pawns.all_ahead(colour, pawns.beside(own)),
        )

    def _study_shelter(self, colour: int, king_and_pawns: tuple[int, int, int]) -> complex:
        king, own, enemy = king_and_pawns
        w, on_right = self.weights[colour], FILE[king] > 3
        total = self._worth[colour, KING, on_right][king]
        for row, mask in (w.shelter, own), (w.storm, enemy):
            left, middle, right = pawns.gaps_before_king(colour, king, mask)
            outer, inner = (right, left) if on_right else (left, right)
            total += row[outer] + row[5 + middle] + row[10 + inner]
        return total

    def _study_tables(self, colour: int, kings: tuple[bool, int]) -> list[Table]:
        w, (on_right, enemy_king) = self.weights[colour], kings
        bonuses = w.knight_near_king, w.bishop_near_king, w.rook_near_king, w.queen_near_king
        tables = (self._worth[colour, kind, on_right] for kind in (KNIGHT, BISHOP, ROOK, QUEEN))
        return [
            [worth + bonus[steps] for worth, steps in zip(table, DISTANCE[enemy_king], strict=True)]
            for table, bonus in zip(tables, bonuses, strict=True)
        ]

    def _study_worth(self, piece: tuple[int, int, bool]) -> Table:
        w = self.weights[piece[0]]
        return [w.material[piece[1]] + value for value in placement(w, *piece)]
