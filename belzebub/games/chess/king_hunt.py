"""The quiet moves that go for the enemy king."""

from collections.abc import Iterator

from belzebub.games.chess import movegen
from belzebub.games.chess.board import Board
from belzebub.games.chess.exchange import loss
from belzebub.games.chess.geometry import (
    BISHOP_ATTACKS,
    BISHOP_BLOCKERS,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    PAWN_ATTACKS,
    PUSHES,
    ROOK_ATTACKS,
    ROOK_BLOCKERS,
)
from belzebub.games.chess.masks import BIT, SQUARES_OF
from belzebub.games.chess.moves import Move, find_move
from belzebub.games.chess.pieces import BISHOP, KIND, KING, KNIGHT, PAWN, PIECE, QUEEN, ROOK


def _reach(kind: int, square: int, occupied: int) -> int:
    """What a knight, bishop, rook or queen would attack from a square."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    reach = 0 if kind == ROOK else BISHOP_ATTACKS[square][occupied & BISHOP_BLOCKERS[square]]
    if kind != BISHOP:
        reach |= ROOK_ATTACKS[square][occupied & ROOK_BLOCKERS[square]]
    return reach


def safe_checks(board: Board) -> Iterator[Move]:
    """The quiet moves with which a piece itself gives check, and is not simply lost.

    Attacks are mutual, so a piece checks from the squares that it would attack from the king's.
    """
    masks, occupied, turn = board.masks, board.occupied, board.turn
    own, king = PIECE[turn], board.kings[turn ^ 1]
    moves = []
    for kind in KNIGHT, BISHOP, ROOK, QUEEN:
        if masks[own[kind]] and (posts := _reach(kind, king, occupied) & ~occupied):
            for origin in SQUARES_OF[masks[own[kind]]]:
                if targets := _reach(kind, origin, occupied) & posts:
                    moves += [find_move(origin, target) for target in SQUARES_OF[targets]]
    posts = PAWN_ATTACKS[turn ^ 1][king]
    behind = posts >> 8 | posts >> 16 if turn else posts << 8 | posts << 16
    for origin in SQUARES_OF[masks[own[PAWN]] & behind]:
        for target, move in PUSHES[turn][origin]:
            if posts & BIT[target] and movegen.is_among_quiet_moves(board, move):
                moves.append(move)
    return (move for move in moves if not loss(board, move) and movegen.is_legal(board, move))


def closes_in(board: Board, move: Move) -> bool:
    """Does the move attack a new square next to the enemy king, for a side that has a queen?"""
    turn, kind = board.turn, KIND[board.squares[move.from_square]]
    if kind == KING or not board.masks[PIECE[turn][QUEEN]]:
        return False
    around_king = KING_ATTACKS[board.kings[turn ^ 1]]
    if kind == PAWN:
        return PAWN_ATTACKS[turn][move.to_square] & around_king != 0
    after = _reach(kind, move.to_square, board.occupied ^ move.mask) & around_king
    return after != 0 and after & ~_reach(kind, move.from_square, board.occupied) != 0
