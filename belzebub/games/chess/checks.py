"""The quiet checks that quiescence tries, with `quiet_checks`."""

from collections.abc import Iterator

from belzebub.games.chess import movegen
from belzebub.games.chess.board import Board
from belzebub.games.chess.exchange import loss
from belzebub.games.chess.geometry import KNIGHT_ATTACKS
from belzebub.games.chess.masks import SQUARES_OF
from belzebub.games.chess.moves import Move, find_move
from belzebub.games.chess.pieces import PIECE
from belzebub.games.chess.sliders import BISHOP_SIGHT, ROOK_SIGHT


def safe_checks(board: Board) -> Iterator[Move]:
    """The quiet moves with which a piece, not a pawn, itself gives check and is not simply lost.

    A side without a queen has none: its checks seldom lead anywhere.
    """
    masks, occupied, king = board.masks, board.occupied, board.kings[board.turn ^ 1]
    _, _, knight, bishop, rook, queen, _ = PIECE[board.turn]
    if not masks[queen]:
        return

    # Attacks are mutual, so a piece checks from the squares that it would attack from the king's.
    jumps = KNIGHT_ATTACKS[king] & ~occupied
    diagonal = _sight(BISHOP_SIGHT[king], occupied) & ~occupied
    straight = _sight(ROOK_SIGHT[king], occupied) & ~occupied
    posts_of = (knight, jumps), (bishop, diagonal), (rook, straight), (queen, diagonal | straight)
    for piece, posts in posts_of:
        for origin in SQUARES_OF[masks[piece]] if posts else ():
            reach = KNIGHT_ATTACKS[origin] if piece == knight else 0
            if piece in (bishop, queen):
                reach = _sight(BISHOP_SIGHT[origin], occupied)
            if piece in (rook, queen):
                reach |= _sight(ROOK_SIGHT[origin], occupied)
            for target in SQUARES_OF[reach & posts]:
                move = find_move(origin, target)
                if not loss(board, move) and movegen.is_legal(board, move):
                    yield move


def _sight(table: tuple[int, int, list[int]], occupied: int) -> int:
    blockers, size, sight = table
    return sight[(occupied & blockers) % size]
