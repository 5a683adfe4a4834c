"""The programs that Belzebub is measured against."""

import os
import shutil

import chess

from belzebub.games.chess import weights
from belzebub.games.chess.pieces import PIECE

MATE = 100_000


def program(name: str, variable: str) -> str:
    """An outside engine: where the environment `variable` says, or on the PATH, or Debian's."""
    found = os.environ.get(variable) or shutil.which(name) or shutil.which(name, path="/usr/games")
    if not found:
        raise SystemExit(f"{name} is not installed: put it on the PATH, or set {variable} to it")
    return found


def perft(board: chess.Board, depth: int) -> int:
    """python-chess's perft, without bulk counting: the last ply is pushed and popped too."""
    if depth == 0:
        return 1
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += perft(board, depth - 1)
        board.pop()
    return count


_TABLES = [
    (colour, kind, [int(v.real if colour else -v.real) for v in weights.WORTH[PIECE[colour][kind]]])
    for colour in chess.COLORS
    for kind in chess.PIECE_TYPES
]


class AlphaBeta:
    """Plain alpha-beta over python-chess, with quiescence, MVV-LVA and piece-square tables."""

    def __init__(self, board: chess.Board) -> None:
        self.board = board
        self.nodes = 0

    def evaluate(self) -> int:
        board, score = self.board, 0
        for colour, kind, table in _TABLES:
            for square in chess.scan_forward(board.pieces_mask(kind, colour)):
                score += table[square]
        return score if board.turn else -score

    def mvv_lva(self, move: chess.Move) -> int:
        victim = self.board.piece_type_at(move.to_square)
        return 8 * victim - (self.board.piece_type_at(move.from_square) or 0) if victim else 0

    def search(self, depth: int, alpha: int = -MATE, beta: int = MATE) -> int:
        board = self.board
        self.nodes += 1
        if depth <= 0:
            alpha = max(alpha, self.evaluate())
            if alpha >= beta:
                return beta
            moves = list(board.generate_legal_captures())
        elif not (moves := list(board.legal_moves)):
            return -MATE if board.is_check() else 0
        for move in sorted(moves, key=self.mvv_lva, reverse=True):
            board.push(move)
            alpha = max(alpha, -self.search(depth - 1, -beta, -alpha))
            board.pop()
            if alpha >= beta:
                return beta
        return alpha
