"""A recorded search as a tree, whose nodes are built when they are asked for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import chess

from belzebub.api.root import AnyMove
from belzebub.games.chess.convert import san
from belzebub.games.chess.ordering import REASONS
from belzebub.trace.recording.log import ENTER, LEAVE, NO_MOVE, NOWHERE

if TYPE_CHECKING:
    from belzebub.trace.replay.step import Step
    from belzebub.trace.trace import Trace

SIGNS = {"exact": "=", "lower": "≥", "upper": "≤"}
LEAF_KINDS = ("evaluation", "game_over", "repetition")
"""The steps that give a node its score outright, whatever the window."""
_CUTOFF_KINDS = ("beta_cutoff", "null_cutoff", "table_cutoff", "futility_cutoff")


def bound_of(score: int, alpha: int, beta: int) -> str:
    """What a search with this window has proved by returning `score`."""
    return "upper" if score <= alpha else "lower" if score >= beta else "exact"


def decides(kind: str, score: int, beta: int) -> bool:
    """Does a step of this kind, with this score, end its node?"""
    return kind in LEAF_KINDS or kind in _CUTOFF_KINDS or (kind == "stand_pat" and score >= beta)


class Node:
    """One visit to one position. Its window and score are for the side to move there."""

    def __init__(self, trace: Trace, start: int) -> None:
        event = trace._log[start]
        self._trace = trace
        self._parent = event.node
        self.start = start
        """The step that enters the node."""
        self.end = None if event.score == NOWHERE else event.score
        """The step that leaves it, or None if the search was stopped first."""
        self.ply = event.ply
        self.depth = event.depth
        self.alpha = event.alpha
        self.beta = event.beta
        self.move: AnyMove = None if event.move == NO_MOVE else trace._root.public_move(event.move)
        """The move that led here, or None at the root."""
        self.reason = REASONS[event.detail]
        """Why that move was searched when it was."""

    @cached_property
    def parent(self) -> Node | None:
        return None if self._parent == NOWHERE else self._trace._node(self._parent)

    @property
    def line(self) -> list[AnyMove]:
        """The moves from the root."""
        return [] if self.parent is None else [*self.parent.line, self.move]

    @property
    def board(self) -> chess.Board | None:
        """A new board at this node, with its history. None in a `Tree`."""
        return self._trace._root.board(self.line)

    @cached_property
    def _board(self) -> chess.Board | None:
        """The position alone, shared: built from the parent's, so that neighbours are cheap."""
        if self.parent is None:
            return self._trace._root.board((), history=False)
        if self.parent._board is None:
            return None
        board = self.parent._board.copy(stack=False)
        board.push(self.move)
        return board

    def _name_of(self, move: AnyMove) -> str:
        return f"child {move}" if self._board is None else san(self._board, move)

    @cached_property
    def name(self) -> str:
        """The move that led here as text: SAN, `pass`, `child 2` or `root`."""
        return "root" if self.parent is None else self.parent._name_of(self.move)

    @property
    def player(self) -> str:
        """Who is to move: White or Black, MAX or MIN."""
        return self._trace._root.player(self.ply)

    @property
    def in_quiescence(self) -> bool:
        """Is the node beyond the horizon?"""
        return self.depth < 0

    @property
    def probe(self) -> str | None:
        """`scout` or `reduction`, if this visit is only a cheap test of the move."""
        before = self._trace._log[self.start - 1].kind
        return before if before in ("scout", "reduction") else None

    @property
    def size(self) -> int:
        """The nodes in this subtree, itself included."""
        log = self._trace._log
        last = len(log) - 1 if self.end is None else self.end
        return log.nodes_until(last) - log.nodes_until(self.start) + 1

    @property
    def score(self) -> int | None:
        """What the node returned, or None if the search was stopped first."""
        return None if self.end is None else self._trace._log[self.end].score

    @property
    def bound(self) -> str | None:
        """`exact`; `lower` if the truth is `score` or more; `upper` if it is `score` or less."""
        if (score := self.score) is None:
            return None
        decider = self.decided_by
        if decider is not None and decider.kind in LEAF_KINDS:
            return "exact"
        return bound_of(score, self.alpha, self.beta)

    @property
    def decided_by(self) -> Step | None:
        """The cutoff, stand pat, evaluation or rule that ended the node. None if none did."""
        if self.end is None:
            return None
        last = self._trace._log[self.end - 1]
        return self._trace[self.end - 1] if decides(last.kind, last.score, last.beta) else None

    def _own_steps(self) -> Iterator[int]:
        """The steps after the first that belong here or enter a child, leaping over subtrees."""
        log, index = self._trace._log, self.start + 1
        while index < len(log) - 1:  # The very last step belongs to the search as a whole.
            event = log[index]
            if event.code == LEAVE:
                return
            yield index
            if event.code == ENTER and event.score == NOWHERE:
                return
            index = (event.score if event.code == ENTER else index) + 1

    @property
    def steps(self) -> list[Step]:
        """What happened at this node itself, between entering it and leaving it."""
        codes = self._trace._log.codes
        return [self._trace[n] for n in self._own_steps() if codes[n] != ENTER]

    @property
    def children(self) -> list[Node]:
        """The visits made from here, in order. A move that was searched again is here twice."""
        codes = self._trace._log.codes
        return [self._trace._node(n) for n in self._own_steps() if codes[n] == ENTER]

    @property
    def unsearched(self) -> list[AnyMove]:
        """The legal moves that were never searched from here."""
        searched = [child.move for child in self.children]
        return [move for move in self._trace._root.legal_moves(self.line) if move not in searched]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and (self._trace, self.start) == (other._trace, other.start)

    def __hash__(self) -> int:
        return self.start

    def __repr__(self) -> str:
        score, bound = self.score, self.bound
        verdict = "unfinished"
        if score is not None and bound is not None:
            verdict = f"{SIGNS[bound]} {self._trace._root.score_text(score, self.ply)}"
        return (
            f"<Node {self.name} at ply {self.ply}, step {self.start}: {verdict} for {self.player}, "
            f"{self.size:,} {'node' if self.size == 1 else 'nodes'}>"
        )
