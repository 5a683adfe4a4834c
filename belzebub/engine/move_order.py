"""Move ordering for any game. It changes how soon a cutoff comes, never a position's worth."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from belzebub.engine.heuristics import History, Killers
from belzebub.engine.scores import Move

if TYPE_CHECKING:
    from belzebub.engine.hooks import Listeners
    from belzebub.engine.options import Options
    from belzebub.engine.searchable import Searchable
    from belzebub.engine.transposition import Entry

REASONS = (
    *("root", "null", "pv", "table", "capture", "killer"),
    *("history", "losing_capture", "custom", "unsorted"),
)
"""Why a move was searched when it was."""

Ordered = Iterator[tuple[Move, str]]


class MoveOrder:
    """Hands out a node's legal moves, likeliest first, each with the reason for its place."""

    def __init__(self, game: Searchable, options: Options, on: Listeners) -> None:
        self.game = game
        self.use = options
        self.killers = Killers(on)
        self.history = History(on)
        self.learns_killers, self.learns_history = options.killers, options.history
        """Whether the engine's own rules write each table, and not a student's."""
        self.priority: Callable[[Move], float] | None = None
        """The user's own order."""
        self.guide: list[Move] = []
        """The line to follow first: the last principal variation."""
        self.root_length = len(game.history)
        self.root_moves: Collection[Move] | None = None
        """The only moves to search at the root, or None for all."""
        self.finished: list[Move] = []
        """The root's moves that this iteration is done with."""

    def pv_move(self, ply: int) -> Move | None:
        """The guide's next move, if the search has followed the guide all the way here."""
        if ply < len(self.guide) and self.game.history[self.root_length :] == self.guide[:ply]:
            return self.guide[ply]
        return None

    def moves(self, ply: int, entry: Entry | None) -> Ordered:
        """The moves to search at this node."""
        return self.in_stages(ply, entry) if ply else self.at_root(entry)

    def at_root(self, entry: Entry | None) -> Ordered:
        """The root's moves, with a note of how far the search has come through them."""
        for move, reason in self.in_stages(0, entry):
            if self.root_moves is None or move in self.root_moves:
                yield move, reason
                self.finished.append(move)

    def in_stages(self, ply: int, entry: Entry | None) -> Ordered:
        """The PV move, the table's, killers, and the rest by history or as the game lists them."""
        rest = list(self.game.legal_moves())
        first = [(self.pv_move(ply), "pv"), (entry.move if entry else None, "table")]
        for move, reason in [*first, *((move, "killer") for move in self.killers.at_ply[ply])]:
            if move is not None and move in rest:
                rest.remove(move)
                yield move, reason

        history = self.history.scores[self.game.turn]
        if self.priority:
            rest.sort(key=self.priority, reverse=True)
        elif self.use.history:
            rest.sort(key=history.__getitem__, reverse=True)
        otherwise = "custom" if self.priority else "unsorted"
        for move in rest:
            yield move, "history" if history.get(move) else otherwise

    def quiescence_moves(self, ply: int, depth: int) -> Iterable[tuple[Move, str]]:
        """The moves that are worth trying beyond the horizon."""
        return ()

    def reward(self, ply: int, depth: int, move: Move) -> bool:
        """Note a move that caused a cutoff, if it is quiet. Return whether it was noted."""
        game = self.game
        if depth <= 0 or not game.is_quiet(move):
            return False
        if self.learns_killers:
            self.killers.reward(ply, move)
        if self.learns_history:
            self.history.reward(game.turn, move, depth if game.has_horizon else 1)
        return self.learns_killers or self.learns_history
