"""One moment of a recorded search."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import chess

from belzebub.api import display
from belzebub.api.reps import RepsReport, reps
from belzebub.api.root import AnyMove
from belzebub.trace.recording.log import ENTER, NO_MOVE, NOWHERE
from belzebub.trace.replay.tables import Tables
from belzebub.trace.sentences import words

if TYPE_CHECKING:
    from belzebub.trace.replay.node import Node
    from belzebub.trace.trace import Trace

_WITHOUT_SCORE = ("root_search", "enter", "extension", "losing_capture", "scout", "reduction")


class Step:
    """What the search has just done, and its state afterwards.

    The window and the score are for the side to move on `board`. The window is the one that the
    score was judged by: at a `pv_update`, `alpha` has yet to rise to `score`.
    """

    def __init__(self, trace: Trace, index: int) -> None:
        self._event = event = trace._log[index]
        self.trace = trace
        self.index = index
        self.kind = event.kind
        self.ply = event.ply
        """Plies from the root."""
        self.depth = event.depth
        """Plies left to search: 0 at the horizon, negative in quiescence beyond it."""
        self.alpha = event.alpha
        self.beta = event.beta
        self.score = None if self.kind in _WITHOUT_SCORE else event.score
        self.move: AnyMove = None if event.move == NO_MOVE else trace._root.public_move(event.move)
        """For `enter`, the move that led here. Else the move from here that the step is about."""

    @cached_property
    def node(self) -> Node:
        """The node that the search is at."""
        event, log = self._event, self.trace._log
        if event.code == ENTER:
            return self.trace._node(self.index)
        if event.node != NOWHERE:
            return self.trace._node(event.node)
        # A root search is about to enter its root; if it was stopped first, the last one serves.
        if self.index + 1 < len(log) and log.codes[self.index + 1] == ENTER:
            return self.trace._node(self.index + 1)
        return self.trace.roots[-1]

    @property
    def nodes(self) -> int:
        """The nodes entered so far."""
        return self.trace._log.nodes_until(self.index)

    @property
    def line(self) -> list[AnyMove]:
        """The moves from the root. A pass is `chess.Move.null()`."""
        return self.node.line if self.ply else []

    @property
    def line_text(self) -> str:
        """The line with its move numbers."""
        return self.trace._root.line_text((), self.line)

    @property
    def board(self) -> chess.Board | None:
        """A new board at the end of the line, with its history. None in a `Tree`."""
        return self.trace._root.board(self.line)

    @cached_property
    def text(self) -> str:
        """What happened and why, in a sentence."""
        return words.sentence(self)

    @cached_property
    def _tables(self) -> Tables:
        return self.trace._replay.after(self.index)

    @cached_property
    def pv_table(self) -> list[list[AnyMove]]:
        """`pv_table[ply]`: the best line so far from the node at that ply.

        Rows below this step's own are as earlier nodes left them, and belong to other positions.
        """
        rows, public = self._tables.pv.rows, self.trace._root.public_move
        return [[public(move.number) for move in row] for row in rows[: self.trace._rows]]

    @cached_property
    def killers(self) -> list[list[AnyMove]]:
        """`killers[ply]`: up to two moves, newest first."""
        rows, public = self._tables.killers.at_ply, self.trace._root.public_move
        return [[public(move.number) for move in row] for row in rows[: self.trace._rows]]

    @cached_property
    def history(self) -> list[list[list[int]]]:
        """`history[colour][from_square][to_square]`."""
        table = [[[0] * 64 for _ in range(64)] for _ in range(2)]
        for colour, scores in enumerate(self._tables.history.scores):
            for move, score in scores.items():
                if score:
                    table[colour][move.from_square][move.to_square] = score
        return table

    @cached_property
    def reps(self) -> RepsReport | None:
        """What the two repetition detectors say here. None in a `Tree`."""
        board = self.board
        return None if board is None else reps(board)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and (self.trace, self.index) == (other.trace, other.index)

    def __hash__(self) -> int:
        return self.index

    def __index__(self) -> int:
        return self.index

    def __repr__(self) -> str:
        return f"<Step {self.index} {self.kind}: {self.text}>"

    def _repr_html_(self) -> str:
        board, write = self.node._board, self.trace._root.score_text
        arrow = None if self.kind == "enter" else self.move
        rows = [
            ("Step", f"{self.index:,}: {self.kind.replace('_', ' ')}"),
            ("Line", self.line_text or "the root"),
            ("Ply, depth left", f"{self.ply}, {self.depth}"),
            ("Window", f"({write(self.alpha, self.ply)}, {write(self.beta, self.ply)})"),
        ]
        picture = "" if board is None else display.diagram(board, arrow)
        return display.beside(picture, display.paragraph(self.text), display.table(rows))
