"""Move ordering in chess, where captures come before the moves that any game can order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from types import MethodType
from typing import TYPE_CHECKING

from belzebub.engine.hooks import Listeners
from belzebub.engine.move_order import MoveOrder, Ordered
from belzebub.engine.options import Options
from belzebub.engine.transposition import Entry
from belzebub.games.chess import movegen
from belzebub.games.chess.attacks import may_expose
from belzebub.games.chess.board import Board
from belzebub.games.chess.exchange import PAWNS_WORTH, gain, loses_exchange
from belzebub.games.chess.moves import Move
from belzebub.games.chess.pieces import KIND, QUEEN

if TYPE_CHECKING:
    from belzebub.games.chess.position import Chess

FREE_CAPTURE_PLIES = 4
"""After this many plies of quiescence only recaptures are tried, so that it cannot explode."""

_VICTIMS = [worth or 1 for worth in PAWNS_WORTH]  # En passant lands on an empty square.
_BOARD_ORDER = attrgetter("number")


def mvv_lva(board: Board, move: Move) -> int:
    """Most valuable victim first; among equal victims, least valuable attacker first."""
    won = gain(board, move) if move.promotion else _VICTIMS[board.squares[move.to_square]]
    return 8 * won - KIND[board.squares[move.from_square]]


def _recaptures(board: Board, moves: list[Move]) -> list[Move]:
    square = board.history[-1].to_square
    return [move for move in moves if move.to_square == square]


class Ordering(MoveOrder):
    """It works in stages and generates nothing early: after a cutoff the later stages never run."""

    def __init__(self, board: Chess, options: Options, on: Listeners) -> None:
        super().__init__(board, options, on)
        self.board = board
        self.capture_rank: Callable[[Move], float] = MethodType(mvv_lva, board)
        """A bound method is quicker to call than a lambda or a partial."""

    def in_stages(self, ply: int, entry: Entry | None) -> Ordered:
        """The PV move, the table's, captures, killers, the rest by history, losing captures."""
        board, use = self.board, self.use
        done: list[Move] = []
        if (move := self.pv_move(ply)) is not None:
            done.append(move)
            yield move, "pv"
        if entry and entry.move is not None and entry.move not in done:
            done.append(entry.move)
            yield entry.move, "table"

        losing = []
        if use.mvv_lva:
            for move in self.sorted_captures(movegen.captures(board)):
                if move not in done and movegen.is_legal(board, move):
                    if use.see and loses_exchange(board, move):
                        losing.append(move)
                    else:
                        yield move, "capture"

        for move in self.killers.at_ply[ply]:
            playable = move not in done and movegen.is_among_quiet_moves(board, move)
            if playable and not move.promotion and movegen.is_legal(board, move):
                done.append(move)
                yield move, "killer"

        rest = movegen.quiet_moves(board)
        if not use.mvv_lva:
            rest = self.unsorted(rest + movegen.captures(board))
        history = self.history.scores[board.turn]
        if use.history:
            rest.sort(key=history.__getitem__, reverse=True)
        otherwise, risky = "custom" if self.priority else "unsorted", may_expose(board)
        for move in rest:
            if move not in done and (not move.mask & risky or movegen.is_legal(board, move)):
                yield move, "history" if use.history and history[move] else otherwise

        for move in losing:
            yield move, "losing_capture"

    def quiescence_moves(self, ply: int, depth: int) -> Iterable[tuple[Move, str]]:
        """The captures and queen promotions. In check, every way out."""
        board = self.board
        if board.check is not None:
            return self.in_stages(ply, None)
        moves = movegen.captures(board)
        if moves and depth <= -FREE_CAPTURE_PLIES:
            moves = _recaptures(board, moves)
        if not moves:
            return ()
        if self.use.mvv_lva:
            moves, reason = self.sorted_captures(moves), "capture"
        else:
            moves, reason = self.unsorted(moves), "custom" if self.priority else "unsorted"
        # A list is quicker here than a generator, which is slow to abandon after a cutoff.
        risky, ordered = may_expose(board), []
        for move in moves:
            if move.promotion and move.promotion != QUEEN:
                continue
            if not move.mask & risky or movegen.is_legal(board, move):
                ordered.append((move, reason))
        return ordered

    def sorted_captures(self, moves: list[Move]) -> list[Move]:
        if len(moves) > 1:
            moves.sort(key=self.capture_rank, reverse=True)
        return moves

    def unsorted(self, moves: list[Move]) -> list[Move]:
        """The moves by from-square, a1 to h8, which favours none; or in the user's own order."""
        moves.sort(key=_BOARD_ORDER)
        if self.priority:
            moves = [move for move in moves if movegen.is_legal(self.board, move)]
            moves.sort(key=self.priority, reverse=True)
        return moves
