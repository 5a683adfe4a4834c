"""The static evaluation: a sum of terms, each a count times a weight from `weights.py`.

Every term has a middlegame and an endgame value. `taper` blends the two by the material left,
which is what brings the king out in the endgame.
"""

from functools import partial

from belzebub.games.chess import pawns, weights
from belzebub.games.chess.board import Board
from belzebub.games.chess.masks import BIT, SQUARES_OF
from belzebub.games.chess.memo import Memo
from belzebub.games.chess.pieces import (
    BISHOP,
    BLACK,
    DISTANCE,
    FILE,
    FORWARD,
    KIND,
    KING,
    KNIGHT,
    OWN_RANK,
    PAWN,
    PIECE,
    QUEEN,
    RANK,
    ROOK,
    SQUARES,
    WHITE,
)
from belzebub.games.chess.weights import OPENING_PHASE, PHASE, WORTH

Table = list[complex]
"""A value for each square."""

_BLACK_PAWN, _WHITE_PAWN = (own[PAWN] for own in PIECE)
_SHARES = [(float(phase), float(OPENING_PHASE - phase)) for phase in range(OPENING_PHASE)]
"""The middlegame's and the endgame's share at each phase. Floats multiply floats faster."""


def evaluate(board: Board) -> int:
    """The position's score for the side to move, in centipawns."""
    masks, (black_king, white_king) = board.masks, board.kings
    structure = masks[_WHITE_PAWN], masks[_BLACK_PAWN], white_king, black_king
    total, white_files, black_files = _STRUCTURES[structure]
    total += pieces(board, WHITE, white_files, black_files, black_king)
    total -= pieces(board, BLACK, black_files, white_files, white_king)
    score = taper(total, board.phase)
    if board.phase <= LATE_PHASE:
        score += endgame_knowledge(board, score)
    return score if board.turn == WHITE else -score


def taper(value: complex, phase: int) -> int:
    """Blend a middlegame and an endgame value."""
    if phase >= OPENING_PHASE:
        return int(value.real)
    middlegame, endgame = _SHARES[phase]
    return int((value.real * middlegame + value.imag * endgame) / OPENING_PHASE)


def pawn_structure(colour: int, own: int) -> complex:
    """Pawns are weak when doubled or isolated, and strong when another guards them."""
    doubled, isolated, guarded = map(int.bit_count, pawns.chain(colour, own))
    weaknesses = weights.DOUBLED_PAWN * doubled + weights.ISOLATED_PAWN * isolated
    return weaknesses + weights.GUARDED_PAWN * guarded


def passed_pawns(colour: int, passed: int, king: int, enemy_king: int) -> complex:
    """A pawn that no pawn can stop is worth more as it advances, and as the kings allow."""
    total = 0j
    for square in SQUARES_OF[passed]:
        rank, from_next_square = OWN_RANK[colour][square], DISTANCE[square + FORWARD[colour]]
        lead = from_next_square[enemy_king] - from_next_square[king]
        total += weights.PASSED_PAWN[rank] + weights.PASSED_PAWN_ESCORT * (lead * rank)
    return total


def king_shelter(colour: int, king: int, own: int) -> complex:
    """A king wants a pawn close in front of it on each of the three nearest files."""
    left, middle, right = pawns.gaps_before_king(colour, king, own)
    return weights.SHELTER[left] + weights.SHELTER[middle] + weights.SHELTER[right]


def pieces(board: Board, colour: int, own_files: int, enemy_files: int, enemy_king: int) -> complex:
    """What knights, bishops, rooks and queens are worth on their squares, with their activity.

    That is the bishop pair, rooks on open files, and a queen or knight near the enemy king.
    """
    places = board.places
    _, _, knight, bishop, rook, queen, _ = PIECE[colour]
    knight_worth, rook_worth, queen_worth = _FACING[colour][enemy_king]
    total = _BISHOPS[colour][board.masks[bishop]]
    for square in places[knight]:
        total += knight_worth[square]
    for square in places[rook]:
        total += rook_worth[square]
        if not own_files & BIT[square]:
            is_open = not enemy_files & BIT[square]
            total += weights.ROOK_ON_OPEN_FILE if is_open else weights.ROOK_ON_HALF_OPEN_FILE
    for square in places[queen]:
        total += queen_worth[square]
    return total


# Most of a position is as it was a move ago. So each part's sum is kept, under what it depends on.


def _study_facing(colour: int, enemy_king: int) -> tuple[Table, Table, Table]:
    def near(kind: int, bonus: tuple[complex, ...]) -> Table:
        return [WORTH[own[kind]][n] + bonus[DISTANCE[enemy_king][n]] for n in SQUARES]

    own = PIECE[colour]
    knight, queen = near(KNIGHT, weights.KNIGHT_NEAR_KING), near(QUEEN, weights.QUEEN_NEAR_KING)
    return knight, WORTH[own[ROOK]], queen


def _worth(piece: int, mask: int) -> complex:
    return sum(map(WORTH[piece].__getitem__, SQUARES_OF[mask]), 0j)


def _study_bishops(colour: int, bishops: int) -> complex:
    return _worth(PIECE[colour][BISHOP], bishops) + weights.BISHOP_PAIR * (bishops.bit_count() > 1)


def _study_pawns(colour: int, own: int) -> tuple[complex, int, int]:
    total = _worth(PIECE[colour][PAWN], own) + pawn_structure(colour, own)
    return total, pawns.files(own), ~pawns.watched(colour, own)


def _study_king(colour: int, king_and_pawns: tuple[int, int]) -> complex:
    king, own = king_and_pawns
    return WORTH[PIECE[colour][KING]][king] + king_shelter(colour, king, own)


def _study_structure(structure: tuple[int, int, int, int]) -> tuple[complex, int, int]:
    """All that depends on pawns and kings alone, for White; and the files of each side's pawns."""
    white, black, white_king, black_king = structure
    white_total, white_files, free_of_white = _PAWNS[WHITE][white]
    black_total, black_files, free_of_black = _PAWNS[BLACK][black]
    white_total += _KINGS[WHITE][white_king, white & pawns.NEAR_FILES[white_king]]
    black_total += _KINGS[BLACK][black_king, black & pawns.NEAR_FILES[black_king]]
    if passed := white & free_of_black:
        white_total += passed_pawns(WHITE, passed, white_king, black_king)
    if passed := black & free_of_white:
        black_total += passed_pawns(BLACK, passed, black_king, white_king)
    return white_total - black_total, white_files, black_files


_FACING = [Memo(partial(_study_facing, colour)) for colour in (BLACK, WHITE)]
_BISHOPS = [Memo(partial(_study_bishops, colour)) for colour in (BLACK, WHITE)]
_PAWNS = [Memo(partial(_study_pawns, colour)) for colour in (BLACK, WHITE)]
_KINGS = [Memo(partial(_study_king, colour)) for colour in (BLACK, WHITE)]
_STRUCTURES = Memo(_study_structure)

LATE_PHASE = 12
_FROM_CENTRE = [abs(2 * FILE[n] - 7) // 2 + abs(2 * RANK[n] - 7) // 2 for n in SQUARES]


def endgame_knowledge(board: Board, score: int) -> int:
    """What to add to White's `score` in two kinds of ending that counting gets wrong."""
    places = board.places
    strong, weak = (PIECE[WHITE], PIECE[BLACK]) if score > 0 else (PIECE[BLACK], PIECE[WHITE])
    if places[strong[PAWN]] and places[weak[PAWN]]:
        return 0
    force, defence = (
        sum(PHASE[piece] * len(places[piece]) for piece in side[KNIGHT:KING])
        for side in (strong, weak)
    )
    # Without pawns, a minor piece ahead is rarely enough to win, nor are two knights alone.
    only_knights = force == len(places[strong[KNIGHT]]) == 2
    if not places[strong[PAWN]] and (force - defence < 2 or only_knights):
        return -int(score * 7 / 8)
    # A bare king is mated on the edge, with the help of the other king.
    if force >= 2 and not defence and not places[weak[PAWN]]:
        hunter, hunted = places[strong[KING]][0], places[weak[KING]][0]
        steps = abs(FILE[hunter] - FILE[hunted]) + abs(RANK[hunter] - RANK[hunted])
        bonus = weights.BARE_KING_TO_EDGE * _FROM_CENTRE[hunted]
        bonus += weights.BARE_KING_APPROACH * (14 - steps)
        return bonus if score > 0 else -bonus
    return 0


def _terms(board: Board, colour: int) -> dict[str, complex]:
    """What each idea is worth to one colour."""
    own, enemy = board.masks[PIECE[colour][PAWN]], board.masks[PIECE[colour ^ 1][PAWN]]
    king, enemy_king = board.kings[colour], board.kings[colour ^ 1]
    men = [(piece, n) for piece in PIECE[colour] for n in board.places[piece]]
    plain = sum(WORTH[piece][n] for piece, n in men if KIND[piece] not in (PAWN, KING))
    active = pieces(board, colour, pawns.files(own), pawns.files(enemy), enemy_king)
    passed = own & ~pawns.watched(colour ^ 1, enemy)
    return {
        "material": sum(weights.MATERIAL[KIND[piece]] for piece, _ in men),
        "placement": sum(weights.placement(piece, n) for piece, n in men),
        "pawn structure": pawn_structure(colour, own),
        "passed pawns": passed_pawns(colour, passed, king, enemy_king),
        "king shelter": king_shelter(colour, king, own),
        "piece activity": active - plain,
    }


def list_terms(board: Board) -> dict[str, int]:
    """Each term's share of the score, for White. They add up to the evaluation exactly."""
    white, black = _terms(board, WHITE), _terms(board, BLACK)
    return shares_of(board, {name: white[name] - black[name] for name in white})


def shares_of(board: Board, terms: dict[str, complex]) -> dict[str, int]:
    """Taper the running total, not each term, so that rounding cannot spoil the sum."""
    shares, total, score = {}, 0j, 0
    for name, value in terms.items():
        total += value
        shares[name] = taper(total, board.phase) - score
        score += shares[name]
    shares["endgame"] = endgame_knowledge(board, score) if board.phase <= LATE_PHASE else 0
    return shares


def list_squares(board: Board) -> dict[int, tuple[int, int]]:
    """The material and the placement value of the piece on each square, for its owner."""
    return {
        square: (
            taper(weights.MATERIAL[KIND[piece]], board.phase),
            taper(weights.placement(piece, square), board.phase),
        )
        for square, piece in enumerate(board.squares)
        if piece
    }
