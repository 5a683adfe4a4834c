"""Move ordering. It changes how soon a cutoff comes, never what a position is worth."""

from collections.abc import Callable, Collection, Iterator
from operator import attrgetter
from types import MethodType

from belzebub.engine.heuristics import History, Killers
from belzebub.engine.options import Options
from belzebub.engine.transposition import Entry
from belzebub.games.chess import movegen
from belzebub.games.chess.board import Board
from belzebub.games.chess.exchange import gain, loses_exchange
from belzebub.games.chess.moves import Move
from belzebub.games.chess.pieces import KIND, QUEEN
from belzebub.games.chess.position import Chess

REASONS = (
    *("root", "null", "pv", "table", "capture", "killer"),
    *("history", "losing_capture", "custom", "unsorted"),
)
"""Why a move was searched when it was."""

FREE_CAPTURE_PLIES = 4
"""After this many plies of quiescence only recaptures are tried, so that it cannot explode."""

Ordered = Iterator[tuple[Move, str]]
_QUIESCENCE_PROMOTIONS = frozenset({None, QUEEN})
_BOARD_ORDER = attrgetter("number")


def mvv_lva(board: Board, move: Move) -> int:
    """Most valuable victim first; among equal victims, least valuable attacker first."""
    return 8 * gain(board, move) - KIND[board.squares[move.from_square]]


class Ordering:
    """Hands out a node's legal moves, likeliest first, each with the reason for its place.

    It works in stages and generates nothing early: after a cutoff the later stages never run.
    """

    def __init__(
        self,
        board: Chess,
        options: Options,
        priority: Callable[[Move], float] | None,
        root_moves: Collection[Move] | None,
    ) -> None:
        self.board = board
        self.root_moves = root_moves
        self.use = options
        self.priority = priority
        self._mvv_lva = MethodType(mvv_lva, board)  # Quicker to call than a lambda or a partial.
        self.killers = Killers()
        self.history = History()
        self.guide: list[Move] = []
        """The line to follow first: the last principal variation."""
        self.root_length = len(board.history)

    def pv_move(self, ply: int) -> Move | None:
        """The guide's next move, if the search has followed the guide all the way here."""
        if ply < len(self.guide) and self.board.history[self.root_length :] == self.guide[:ply]:
            return self.guide[ply]
        return None

    def moves(self, ply: int, entry: Entry | None) -> Ordered:
        """The moves to search at this node: all the legal ones, unless the root's are limited."""
        if ply == 0 and (allowed := self.root_moves) is not None:
            return (pair for pair in self.in_stages(ply, entry) if pair[0] in allowed)
        return self.in_stages(ply, entry)

    def in_stages(self, ply: int, entry: Entry | None) -> Ordered:
        """The PV move, the table's, captures, killers, the rest by history, losing captures."""
        board, use = self.board, self.use
        done: list[Move] = []
        table_move = entry.move if entry else None
        for move, reason in (self.pv_move(ply), "pv"), (table_move, "table"):
            if move is not None and move not in done:
                done.append(move)
                yield move, reason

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
            if playable and movegen.is_legal(board, move):
                done.append(move)
                yield move, "killer"

        rest = movegen.quiet_moves(board)
        if not use.mvv_lva:
            rest = self.unsorted(rest + movegen.captures(board))
        history = self.history.scores[board.turn]
        if use.history:
            rest.sort(key=history.__getitem__, reverse=True)
        otherwise = "custom" if self.priority else "unsorted"
        for move in rest:
            if move not in done and movegen.is_legal(board, move):
                yield move, "history" if history[move] else otherwise

        for move in losing:
            yield move, "losing_capture"

    def quiescence_moves(self, ply: int, depth: int) -> Ordered:
        """The captures and queen promotions. In check, every way out."""
        board = self.board
        if board.check is not None:
            yield from self.in_stages(ply, None)
            return
        if not (moves := movegen.captures(board)):
            return
        if depth <= -FREE_CAPTURE_PLIES:
            moves = [move for move in moves if move.to_square == board.history[-1].to_square]
        if self.use.mvv_lva:
            moves, reason = self.sorted_captures(moves), "capture"
        else:
            moves, reason = self.unsorted(moves), "custom" if self.priority else "unsorted"
        for move in moves:
            if move.promotion in _QUIESCENCE_PROMOTIONS and movegen.is_legal(board, move):
                yield move, reason

    def sorted_captures(self, moves: list[Move]) -> list[Move]:
        if len(moves) > 1:
            moves.sort(key=self._mvv_lva, reverse=True)
        return moves

    def unsorted(self, moves: list[Move]) -> list[Move]:
        """The moves by from-square, a1 to h8, which favours none; or in the user's own order."""
        moves.sort(key=_BOARD_ORDER)
        if self.priority:
            moves = [move for move in moves if movegen.is_legal(self.board, move)]
            moves.sort(key=self.priority, reverse=True)
        return moves

    def reward(self, ply: int, depth: int, move: Move) -> bool:
        """Note a move that caused a cutoff, if it is quiet. Return whether it was noted."""
        use = self.use
        if ply == 0 and use.pv_ordering and self.guide[:1] != [move]:
            self.guide = [move]  # It failed high at the root: the wider search starts with it.
        if not (use.killers or use.history) or depth <= 0 or not self.board.is_quiet(move):
            return False
        if use.killers:
            self.killers.reward(ply, move)
        if use.history:
            self.history.reward(self.board.turn, move, depth)
        return True


class LeftToRight(Ordering):
    """The order for a game that is not chess: as the game lists its moves."""

    def in_stages(self, ply: int, entry: Entry | None) -> Ordered:
        return ((move, "unsorted") for move in self.board.legal_moves())
