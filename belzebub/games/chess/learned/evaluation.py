"""The learned evaluation: the classic one's ideas, with mobility, threats and attacks on the king.

It only ever adds weights up, so it works with anything that can be added. The learner gives it
lists, to see which weights are counted, and the network gives it many numbers at a time.
"""

from functools import cache
from operator import neg

from belzebub.games.chess.board import Board
from belzebub.games.chess.evaluation import LATE_PHASE, endgame_knowledge, shares_of, taper
from belzebub.games.chess.geometry import (
    KING_ATTACKS,
    KNIGHT_ATTACKS,
)
from belzebub.games.chess.learned.structure import Outlook, Structures, placement
from belzebub.games.chess.learned.terms import TERMS, Weights
from belzebub.games.chess.learned.weights import LEARNED
from belzebub.games.chess.masks import BIT, DARK_SQUARES, SQUARES_OF
from belzebub.games.chess.pieces import (
    BLACK,
    DISTANCE,
    FILE,
    FORWARD,
    KIND,
    OWN_RANK,
    PAWN,
    PIECE,
    WHITE,
)
from belzebub.games.chess.sliders import BISHOP_SIGHT, ROOK_SIGHT

Attacks = tuple[int, int, int, int, int, int]
"""What a side attacks: with knights, bishops, rooks, queens; with any of those; with pawns too."""

_BLACK_PAWN, _WHITE_PAWN = (own[PAWN] for own in PIECE)
_SAME_SHADE = [DARK_SQUARES if DARK_SQUARES & bit else ~DARK_SQUARES for bit in BIT]


class Evaluator:
    """The evaluation, for one set of weights. Black's are White's negated, unless given."""

    def __init__(self, white: Weights, black: Weights | None = None) -> None:
        self.weights = black or white.changed(neg), white
        self.structures = Structures(self.weights).known

    def evaluate(self, board: Board) -> int:
        """The position's score for the side to move, in centipawns."""
        score = taper(self.total(board), board.phase)
        if board.phase <= LATE_PHASE:
            score += endgame_knowledge(board, score)
        return score if board.turn == WHITE else -score

    def total(self, board: Board) -> complex:
        """The sum of all the weights that apply, for White."""
        masks, (black_king, white_king) = board.masks, board.kings
        structure = masks[_WHITE_PAWN], masks[_BLACK_PAWN], white_king, black_king
        total, white_outlook, black_outlook = self.structures[structure]
        total, white_attacks = self.pieces(board, WHITE, white_outlook, total)
        total, black_attacks = self.pieces(board, BLACK, black_outlook, total)
        total += self.dangers(board, WHITE, white_outlook, white_attacks, black_attacks[5])
        total += self.dangers(board, BLACK, black_outlook, black_attacks, white_attacks[5])
        return total + self.weights[board.turn].tempo[0]

    def pieces(
        self, board: Board, colour: int, outlook: Outlook, total: complex
    ) -> tuple[complex, Attacks]:
        """Add what knights, bishops, rooks and queens are worth there, and see what they hit."""
        w, masks, occupied = self.weights[colour], board.masks, board.occupied
        _, pawn, knight, bishop, rook, queen, _ = PIECE[colour]
        tables, room, outposts, own_files, enemy_files, by_pawns, _ = outlook
        knight_worth, bishop_worth, rook_worth, queen_worth = tables
        by_knights = by_bishops = by_rooks = by_queens = 0
        for square in SQUARES_OF[masks[knight]]:
            by_knights |= (attacks := KNIGHT_ATTACKS[square])
            total += knight_worth[square] + w.knight_mobility[(attacks & room).bit_count()]
            if outposts & BIT[square]:
                total += w.knight_outpost[0]
        for square in SQUARES_OF[masks[bishop]]:
            blockers, size, sight = BISHOP_SIGHT[square]
            by_bishops |= (attacks := sight[(occupied & blockers) % size])
            total += bishop_worth[square] + w.bishop_mobility[(attacks & room).bit_count()]
            total += w.bishop_pawns[(masks[pawn] & _SAME_SHADE[square]).bit_count()]
        if masks[bishop].bit_count() > 1:
            total += w.bishop_pair[0]
        for square in SQUARES_OF[masks[rook]]:
            blockers, size, sight = ROOK_SIGHT[square]
            by_rooks |= (attacks := sight[(occupied & blockers) % size])
            total += rook_worth[square] + w.rook_mobility[(attacks & room).bit_count()]
            if not own_files & BIT[square]:
                total += w.rook_file[1 if enemy_files & BIT[square] else 0]
        for square in SQUARES_OF[masks[queen]]:
            blockers, size, sight = BISHOP_SIGHT[square]
            attacks = sight[(occupied & blockers) % size]
            blockers, size, sight = ROOK_SIGHT[square]
            attacks |= sight[(occupied & blockers) % size]
            by_queens |= attacks
            total += queen_worth[square] + w.queen_mobility[(attacks & room).bit_count()]
        by_pieces = by_knights | by_bishops | by_rooks | by_queens
        return total, (by_knights, by_bishops, by_rooks, by_queens, by_pieces, by_pieces | by_pawns)

    def dangers(
        self, board: Board, colour: int, outlook: Outlook, attacks: Attacks, defended: int
    ) -> complex:
        """What a side threatens: to attack the king, to win a piece, or to promote a pawn."""
        w, masks, occupied = self.weights[colour], board.masks, board.occupied
        to_move = colour == board.turn
        by_knights, by_bishops, by_rooks, by_queens, by_pieces, by_any = attacks
        _, pawn, _, _, rook, queen, _ = PIECE[colour ^ 1]
        own, enemy = (board.ours, board.theirs) if to_move else (board.theirs, board.ours)
        king = board.kings[colour ^ 1]
        around_king = KING_ATTACKS[king]
        guarded = defended | around_king

        pressed = by_pieces & around_king
        if by_queens:
            total = w.pressure_with_queen[pressed.bit_count()]
            total += w.holes[(pressed & ~defended).bit_count()]
        else:
            total = w.pressure[pressed.bit_count()]
        blockers, size, sight = BISHOP_SIGHT[king]
        diagonal = sight[(occupied & blockers) % size]
        blockers, size, sight = ROOK_SIGHT[king]
        straight = sight[(occupied & blockers) % size]
        safe = ~(guarded | own)
        if KNIGHT_ATTACKS[king] & by_knights & safe:
            total += w.safe_check[0]
        if checks := (diagonal | straight) & by_pieces & safe:
            if checks & diagonal & by_bishops:
                total += w.safe_check[1]
            if checks & straight & by_rooks:
                total += w.safe_check[2]
            if checks & by_queens:
                total += w.safe_check[3]

        if targets := by_any & (enemy ^ masks[pawn] ^ BIT[king]):
            if targets & outlook[5]:
                total += w.pawn_threat[to_move]
            if (by_knights | by_bishops) & (masks[rook] | masks[queen]) or by_rooks & masks[queen]:
                total += w.piece_threat[to_move]
            if targets & ~guarded:
                total += w.loose_piece[to_move]
        if (by_any | KING_ATTACKS[board.kings[colour]]) & masks[pawn] & ~guarded:
            total += w.loose_pawn[to_move]

        if passed := outlook[6]:
            is_alone = enemy == masks[pawn] | BIT[king]
            for square in SQUARES_OF[passed]:
                rank, next_square = OWN_RANK[colour][square], square + FORWARD[colour]
                if board.squares[next_square]:
                    total += w.passed_blocked[rank]
                elif not guarded & BIT[next_square]:
                    total += w.passed_free[rank]
                    goal = FILE[square] + 56 * colour
                    if is_alone and DISTANCE[king][goal] - (not to_move) > 7 - rank:
                        total += w.passed_unstoppable[0]
                        is_alone = False  # A second such pawn adds little.
        return total


evaluate = Evaluator(LEARNED).evaluate


@cache
def _evaluator_of(term: str) -> Evaluator:
    return Evaluator(LEARNED.only(term))


def totals_by_term(board: Board) -> dict[str, complex]:
    """A term's total is the evaluation's with every other weight at zero."""
    return {term: _evaluator_of(term).total(board) for term in TERMS}


def list_terms(board: Board) -> dict[str, int]:
    """Each term's share of the score, for White. They add up to the evaluation exactly."""
    return shares_of(board, totals_by_term(board))


def list_squares(board: Board) -> dict[int, tuple[int, int]]:
    """The material and the placement value of the piece on each square, for its owner."""

    def values(piece: int, square: int) -> tuple[int, int]:
        colour, kind = piece // 8, KIND[piece]
        table = placement(LEARNED, colour, kind, FILE[board.kings[colour]] > 3)
        return taper(LEARNED.material[kind], board.phase), taper(table[square], board.phase)

    return {square: values(piece, square) for square, piece in enumerate(board.squares) if piece}
