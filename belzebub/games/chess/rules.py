"""The ways in which a game ends on the board. Repetition has a file of its own."""

from belzebub.games.chess.board import Board
from belzebub.games.chess.geometry import DIAGONAL_LINES, STRAIGHT_LINES
from belzebub.games.chess.masks import DARK_SQUARES, EVERY_SQUARE
from belzebub.games.chess.movegen import has_legal_move
from belzebub.games.chess.pieces import BISHOP, KING, KNIGHT, PAWN, PIECE, QUEEN, ROOK, SQUARES

_BLACK_PAWN, _WHITE_PAWN = (own[PAWN] for own in PIECE)
_CAN_FORCE_MATE = [own[kind] for kind in (PAWN, ROOK, QUEEN) for own in PIECE]
_NEVER_PINNED = [EVERY_SQUARE ^ DIAGONAL_LINES[king] ^ STRAIGHT_LINES[king] for king in SQUARES]


def ending(board: Board) -> str | None:
    """Why the game is over, or None. Mate comes before the fifty-move rule."""
    # Every node asks. Usually some pawn is free to advance, which settles it.
    if board.check is None and board.fifty < 100:
        if board.turn:
            advanced = (board.masks[_WHITE_PAWN] & _NEVER_PINNED[board.kings[1]]) << 8
        else:
            advanced = (board.masks[_BLACK_PAWN] & _NEVER_PINNED[board.kings[0]]) >> 8
        if advanced & board.occupied != advanced:
            return None
    if not has_legal_move(board):
        return "stalemate" if board.check is None else "checkmate"
    if board.fifty >= 100:
        return "fifty_moves"
    if not board.masks[_WHITE_PAWN] and is_insufficient_material(board):
        return "insufficient_material"
    return None


def is_insufficient_material(board: Board) -> bool:
    """Can no series of moves end in mate? True of one knight, or of bishops all on one colour."""
    masks = board.masks
    for piece in _CAN_FORCE_MATE:
        if masks[piece]:
            return False
    knights, bishops = (sum(masks[own[kind]] for own in PIECE) for kind in (KNIGHT, BISHOP))
    if knights:
        return knights.bit_count() == 1 and not bishops
    return bishops & DARK_SQUARES in (0, bishops)


def has_only_pawns(board: Board) -> bool:
    """Has the side to move nothing but its king and pawns?"""
    own = PIECE[board.turn]
    return board.ours == board.masks[own[PAWN]] | board.masks[own[KING]]
