"""The static evaluation: a sum of terms, each a count times a weight from `weights.py`.

Every term has a middlegame and an endgame value. `taper` blends the two by the material left,
which is what brings the king out in the endgame.
"""

from collections.abc import Callable

from belzebub.games.chess import pawns, weights
from belzebub.games.chess.board import Board
from belzebub.games.chess.pieces import (
    BLACK,
    DISTANCE,
    FILE,
    FORWARD,
    KIND,
    KINDS,
    KING,
    KNIGHT,
    OWN_RANK,
    PAWN,
    PIECE,
    RANK,
    SQUARES,
    WHITE,
)
from belzebub.games.chess.weights import OPENING_PHASE, PHASE

Term = Callable[[Board, int], complex]
"""What one idea is worth to one colour."""
Files = tuple[complex, ...]
"""A value for each file."""

CACHE_SIZE = 8192
"""Small, because emptying a large cache, or collecting its garbage, can lose a game on time."""
_structures: dict[int, tuple[complex, Files, Files]] = {}
_SHARES = [(float(phase), float(OPENING_PHASE - phase)) for phase in range(OPENING_PHASE)]
"""The middlegame's and the endgame's share at each phase. Floats multiply floats faster."""


def evaluate(board: Board) -> int:
    """The position's score for the side to move, in centipawns."""
    studied = _structures.get(board.structure_key) or _study_structure(board)
    structure, white_files, black_files = studied
    total = board.worth + structure
    total += pieces(board, WHITE, white_files) - pieces(board, BLACK, black_files)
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


def _study_structure(board: Board) -> tuple[complex, Files, Files]:
    """Work out all that depends on pawns and kings alone. They move seldom, so keep it."""
    if len(_structures) >= CACHE_SIZE:
        _structures.clear()
    total = 0j
    for term in pawn_structure, passed_pawns, king_shelter:
        total += term(board, WHITE) - term(board, BLACK)
    entry = total, rook_files(board, WHITE), rook_files(board, BLACK)
    _structures[board.structure_key] = entry
    return entry


def material(board: Board, colour: int) -> complex:
    """What the pieces are worth wherever they stand."""
    return sum(weights.MATERIAL[kind] * len(board.places[PIECE[colour][kind]]) for kind in KINDS)


def placement(board: Board, colour: int) -> complex:
    """What their squares add."""
    own = PIECE[colour]
    return sum(weights.placement(own[kind], n) for kind in KINDS for n in board.places[own[kind]])


def pawn_structure(board: Board, colour: int) -> complex:
    """Pawns are weak when doubled or isolated, and strong when another guards them."""
    doubled, isolated, guarded = pawns.chain(colour, _pawns(board, colour))
    weaknesses = weights.DOUBLED_PAWN * doubled + weights.ISOLATED_PAWN * isolated
    return weaknesses + weights.GUARDED_PAWN * guarded


def passed_pawns(board: Board, colour: int) -> complex:
    """A pawn that no pawn can stop is worth more as it advances, and as the kings allow."""
    places, own, enemy = board.places, PIECE[colour], PIECE[colour ^ 1]
    watched = pawns.watched_squares(colour ^ 1, _pawns(board, colour ^ 1))
    total = 0j
    for square in places[own[PAWN]]:
        if square not in watched:
            rank, from_next_square = OWN_RANK[colour][square], DISTANCE[square + FORWARD[colour]]
            lead = from_next_square[places[enemy[KING]][0]] - from_next_square[places[own[KING]][0]]
            total += weights.PASSED_PAWN[rank] + weights.PASSED_PAWN_ESCORT * (lead * rank)
    return total


def king_shelter(board: Board, colour: int) -> complex:
    """A king wants a pawn close in front of it on each of the three nearest files."""
    king = board.kings[colour][0]
    left, middle, right = pawns.gaps_before_king(colour, king, _pawns(board, colour))
    return weights.SHELTER[left] + weights.SHELTER[middle] + weights.SHELTER[right]


def rook_files(board: Board, colour: int) -> Files:
    """What a rook would gain on each file from the lack of pawns there."""
    files = [weights.ROOK_ON_OPEN_FILE] * 8
    for square in board.places[PIECE[colour ^ 1][PAWN]]:
        files[FILE[square]] = weights.ROOK_ON_HALF_OPEN_FILE
    for square in board.places[PIECE[colour][PAWN]]:
        files[FILE[square]] = 0j
    return tuple(files)


def _pawns(board: Board, colour: int) -> tuple[int, ...]:
    return tuple(board.places[PIECE[colour][PAWN]])


def pieces(board: Board, colour: int, files: Files) -> complex:
    """The bishop pair, rooks on open files, and a queen or knight near the enemy king."""
    places = board.places
    _, _, knight, bishop, rook, queen, _ = PIECE[colour]
    from_king = DISTANCE[board.kings[colour ^ 1][0]]
    total = weights.BISHOP_PAIR if len(places[bishop]) > 1 else 0j
    for square in places[rook]:
        total += files[FILE[square]]
    for square in places[queen]:
        total += weights.QUEEN_NEAR_KING[from_king[square]]
    for square in places[knight]:
        total += weights.KNIGHT_NEAR_KING[from_king[square]]
    return total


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


TERMS: dict[str, Term] = {
    "material": material,
    "placement": placement,
    "pawn structure": pawn_structure,
    "passed pawns": passed_pawns,
    "king shelter": king_shelter,
    "piece activity": lambda board, colour: pieces(board, colour, rook_files(board, colour)),
}


def list_terms(board: Board) -> dict[str, int]:
    """Each term's share of the score, for White. They add up to the evaluation exactly."""
    shares, total, score = {}, 0j, 0
    for name, term in TERMS.items():
        # Taper the running total, not each term, so that rounding cannot spoil the sum.
        total += term(board, WHITE) - term(board, BLACK)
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
