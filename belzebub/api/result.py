"""What a search returns."""

from dataclasses import dataclass, field

import chess

from belzebub.api import display
from belzebub.api.root import AnyMove, Root
from belzebub.engine.scores import moves_to_mate


@dataclass(frozen=True, repr=False)
class Result:
    """The best line that a search found, its score, and what it cost."""

    pv: list[AnyMove]
    """The principal variation. A mate's ends in the mate."""
    score: int
    """Centipawns for the side to move."""
    depth: int
    """The last finished depth, in plies."""
    nodes: int
    """Every node entered, in quiescence and in an unfinished iteration too."""
    _root: Root = field(compare=False)

    @property
    def move(self) -> AnyMove:
        """The best move, or None if there is no legal move."""
        return self.pv[0] if self.pv else None

    @property
    def mate(self) -> int | None:
        """Moves to mate, negative when being mated and 0 when mated already. Else None."""
        return moves_to_mate(self.score)

    @property
    def san(self) -> str | None:
        """The best move in standard algebraic notation."""
        return self._root.names((), self.pv[:1])[0] if self.pv else None

    @property
    def pv_text(self) -> str:
        """The principal variation with its move numbers."""
        return self._root.line_text((), self.pv)

    @property
    def board(self) -> chess.Board | None:
        """A copy of the position that was searched. None for a `Tree`."""
        return self._root.board(())

    def __repr__(self) -> str:
        line = f"; {self.pv_text}" if self.pv else ""
        return (
            f"<Result {self.san or 'no legal move'}, {self._root.score_text(self.score)}, "
            f"depth {self.depth}, {self.nodes:,} nodes{line}>"
        )

    def _repr_html_(self) -> str:
        board = self.board
        rows = [
            ("Best move", self.san or "none: the game is over"),
            (f"Score for {self._root.player(0)}", self._root.score_text(self.score)),
            ("Best line", self.pv_text),
            ("Depth", f"{self.depth} {'ply' if self.depth == 1 else 'plies'}"),
            ("Nodes", f"{self.nodes:,}"),
        ]
        picture = "" if board is None else display.diagram(board, self.move)
        return display.beside(picture, display.table(rows))
