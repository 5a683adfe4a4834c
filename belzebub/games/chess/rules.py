"""The ways in which a game ends on the board. Repetition has a file of its own."""

from belzebub.games.chess.board import Board
from belzebub.games.chess.movegen import has_legal_move
from belzebub.games.chess.pieces import BISHOP, FILE, KNIGHT, PAWN, PIECE, QUEEN, RANK, ROOK, WHITE

_WHITE_PAWN = PIECE[WHITE][PAWN]  # There usually is one, which saves a closer look.
_CAN_FORCE_MATE = [own[kind] for kind in (PAWN, ROOK, QUEEN) for own in PIECE]


def ending(board: Board) -> str | None:
    """Why the game is over, or None. Mate comes before the fifty-move rule."""
    if not has_legal_move(board):
        return "stalemate" if board.check is None else "checkmate"
    if board.fifty >= 100:
        return "fifty_moves"
    if not board.places[_WHITE_PAWN] and is_insufficient_material(board):
        return "insufficient_material"
    return None


def is_insufficient_material(board: Board) -> bool:
    """Can no series of moves end in mate? True of one knight, or of bishops all on one colour."""
    places = board.places
    for piece in _CAN_FORCE_MATE:
        if places[piece]:
            return False
    knights = [square for own in PIECE for square in places[own[KNIGHT]]]
    bishops = [square for own in PIECE for square in places[own[BISHOP]]]
    if knights:
        return len(knights) == 1 and not bishops
    return len({(FILE[square] + RANK[square]) % 2 for square in bishops}) <= 1


def has_only_pawns(board: Board) -> bool:
    """Has the side to move nothing but its king and pawns?"""
    places, own = board.places, PIECE[board.turn]
    return not (
        places[own[ROOK]] or places[own[QUEEN]] or places[own[BISHOP]] or places[own[KNIGHT]]
    )
