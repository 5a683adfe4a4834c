"""The static evaluation: a sum of terms, each a count times a weight from `weights.py`.

Every term has a middlegame and an endgame value. `taper` blends the two by the material left,
which is what brings the king out in the endgame.
"""

from functools import partial
from math import trunc

from belzebub.games.chess import pawns, weights
from belzebub.games.chess.board import Board
from belzebub.games.chess.masks import EVERY_SQUARE, SQUARES_OF
from belzebub.games.chess.memo import Memo
from belzebub.games.chess.pieces import (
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
    RANK,
    ROOK,
    SQUARES,
    WHITE,
)
from belzebub.games.chess.weights import OPENING_PHASE, PHASE, WORTH

_BLEND = [complex(min(n, OPENING_PHASE), min(n - OPENING_PHASE, 0)) for n in range(64 * max(PHASE))]
"""A value times `_BLEND[phase]` has as its real part the middlegame's share plus the endgame's."""


def evaluate(board: Board) -> int:
    """The position's score for the side to move, in centipawns."""
    _, p, n, b, r, q, _, _, _, P, N, B, R, Q, _ = board.masks  # Named as in a FEN.
    black_king, white_king = board.kings
    total, white_free, black_free, white, black = _STRUCTURES[P, p, white_king, black_king]
    knights, bishops, rooks, queens = white
    total += knights[N] + bishops[B] + rooks[R] + queens[Q]
    knights, bishops, rooks, queens = black
    total -= knights[n] + bishops[b] + rooks[r] + queens[q]
    if free_rooks := R & white_free:
        total += rook_files(free_rooks, black_free)
    if free_rooks := r & black_free:
        total -= rook_files(free_rooks, white_free)
    score = trunc((total * _BLEND[board.phase]).real / OPENING_PHASE)  # `taper`, written out.
    if board.phase <= LATE_PHASE:
        score += endgame_knowledge(board, score)
    return score if board.turn == WHITE else -score


def taper(value: complex, phase: int) -> int:
    """Blend a middlegame and an endgame value."""
    return trunc((value * _BLEND[phase]).real / OPENING_PHASE)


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


def near_king(piece: int, bonus: tuple[complex, ...], enemy_king: int, mask: int) -> complex:
    """Knights and queens are worth more, the nearer they are to the enemy king."""
    total, worth, steps = 0j, WORTH[piece], DISTANCE[enemy_king]
    for square in SQUARES_OF[mask]:
        total += worth[square] + bonus[steps[square]]
    return total


def bishop_pair(piece: int, mask: int) -> complex:
    """Two bishops are worth more than twice one."""
    return _worth(piece, mask) + weights.BISHOP_PAIR * (mask.bit_count() > 1)


_ROOK_FILES = [
    [
        weights.ROOK_ON_OPEN_FILE * n + weights.ROOK_ON_HALF_OPEN_FILE * (of - n)
        for n in range(of + 1)
    ]
    for of in range(63)
]


def rook_files(rooks: int, enemy_free: int) -> complex:
    """These rooks have no pawn of their own on their files. It is better still to have none."""
    return _ROOK_FILES[rooks.bit_count()][(rooks & enemy_free).bit_count()]


def _worth(piece: int, mask: int) -> complex:
    return sum(map(WORTH[piece].__getitem__, SQUARES_OF[mask]), 0j)


# Most of a position is as it was a move ago. So each part's sum is kept, under what it depends on.

_Tables = tuple[Memo[int, complex], ...]


def _study_pieces(colour: int) -> list[_Tables]:
    """For each square of the enemy king, the worth of knights, bishops, rooks, queens by mask."""
    _, _, knight, bishop, rook, queen, _ = PIECE[colour]
    bishops, rooks = Memo(partial(bishop_pair, bishop)), Memo(partial(_worth, rook))
    return [
        (
            Memo(partial(near_king, knight, weights.KNIGHT_NEAR_KING, king)),
            bishops,
            rooks,
            Memo(partial(near_king, queen, weights.QUEEN_NEAR_KING, king)),
        )
        for king in SQUARES
    ]


def _study_pawns(colour: int, own: int) -> tuple[complex, int, int]:
    total = _worth(PIECE[colour][PAWN], own) + pawn_structure(colour, own)
    return total, EVERY_SQUARE ^ pawns.files(own), EVERY_SQUARE ^ pawns.watched(colour, own)


def _study_king(colour: int, king_and_pawns: tuple[int, int]) -> complex:
    king, own = king_and_pawns
    return WORTH[PIECE[colour][KING]][king] + king_shelter(colour, king, own)


def _study_structure(structure: tuple[int, ...]) -> tuple[complex, int, int, _Tables, _Tables]:
    """What pawns and kings decide: a total, and each side's free files and tables for pieces."""
    white, black, white_king, black_king = structure
    white_total, white_free, past_white = _PAWNS[WHITE][white]
    black_total, black_free, past_black = _PAWNS[BLACK][black]
    white_total += _KINGS[WHITE][white_king, white & pawns.NEAR_FILES[white_king]]
    black_total += _KINGS[BLACK][black_king, black & pawns.NEAR_FILES[black_king]]
    if passed := white & past_black:
        white_total += passed_pawns(WHITE, passed, white_king, black_king)
    if passed := black & past_white:
        black_total += passed_pawns(BLACK, passed, black_king, white_king)
    white_tables, black_tables = _PIECES[WHITE][black_king], _PIECES[BLACK][white_king]
    return white_total - black_total, white_free, black_free, white_tables, black_tables


_PIECES = [_study_pieces(colour) for colour in (BLACK, WHITE)]
_PAWNS = [Memo(partial(_study_pawns, colour)) for colour in (BLACK, WHITE)]
_KINGS = [Memo(partial(_study_king, colour)) for colour in (BLACK, WHITE)]
_STRUCTURES = Memo(_study_structure)

LATE_PHASE = 12
_FROM_CENTRE = [abs(2 * FILE[n] - 7) // 2 + abs(2 * RANK[n] - 7) // 2 for n in SQUARES]


def endgame_knowledge(board: Board, score: int) -> int:
    """What to add to White's `score` in two kinds of ending that counting gets wrong."""
    masks = board.masks
    strong, weak = (PIECE[WHITE], PIECE[BLACK]) if score > 0 else (PIECE[BLACK], PIECE[WHITE])
    if masks[strong[PAWN]] and masks[weak[PAWN]]:
        return 0
    force = sum(PHASE[piece] * masks[piece].bit_count() for piece in strong[KNIGHT:KING])
    defence = board.phase - force
    # Without pawns, a minor piece ahead is rarely enough to win, nor are two knights alone.
    only_knights = force == masks[strong[KNIGHT]].bit_count() == 2
    if not masks[strong[PAWN]] and (force - defence < 2 or only_knights):
        return -int(score * 7 / 8)
    # A bare king is mated on the edge, with the help of the other king.
    if force >= 2 and not defence and not masks[weak[PAWN]]:
        hunter, hunted = board.kings[score > 0], board.kings[score <= 0]
        steps = abs(FILE[hunter] - FILE[hunted]) + abs(RANK[hunter] - RANK[hunted])
        bonus = weights.BARE_KING_TO_EDGE * _FROM_CENTRE[hunted]
        bonus += weights.BARE_KING_APPROACH * (14 - steps)
        return bonus if score > 0 else -bonus
    return 0


def _terms(board: Board, colour: int) -> dict[str, complex]:
    """What each idea is worth to one colour."""
    own, enemy = board.masks[PIECE[colour][PAWN]], board.masks[PIECE[colour ^ 1][PAWN]]
    king, enemy_king = board.kings[colour], board.kings[colour ^ 1]
    men = [(piece, n) for piece in PIECE[colour] for n in SQUARES_OF[board.masks[piece]]]
    plain = sum(WORTH[piece][n] for piece, n in men if KIND[piece] not in (PAWN, KING))
    pieces = zip(_PIECES[colour][enemy_king], PIECE[colour][KNIGHT:KING], strict=True)
    active = sum(values[board.masks[piece]] for values, piece in pieces)
    active += rook_files(board.masks[PIECE[colour][ROOK]] & ~pawns.files(own), ~pawns.files(enemy))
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
