"""A node and its children, as the tree panels draw them."""

from __future__ import annotations

from functools import lru_cache

import chess

from belzebub.engine.bounds import SIGNS
from belzebub.engine.scores import MAX_PLY
from belzebub.explorer.outline import Data
from belzebub.games.tree import Tree
from belzebub.games.view import AnyMove
from belzebub.trace import Node, Trace
from belzebub.trace.recording.log import ENTER

_OPPOSITE_SIGNS = {"exact": "=", "lower": "≤", "upper": "≥"}
_LONGEST_PRUNED = 500
"""The most of a `Tree`'s pruned branches that is drawn, in characters of its `repr`."""


def squares(move: AnyMove) -> tuple[int, int] | None:
    """Where a move's arrow goes. A pass and a move in a `Tree` have none."""
    return (move.from_square, move.to_square) if isinstance(move, chess.Move) and move else None


class Nodes:
    """Describes the nodes of one trace, down to a ply."""

    def __init__(self, trace: Trace, deepest: int = MAX_PLY) -> None:
        self.trace, self.deepest = trace, deepest
        self.write = lru_cache(maxsize=4096)(trace._root.score_text)
        # Neighbouring pages share their ancestors, whose long lists of children cost the most.
        self.describe = lru_cache(maxsize=512)(self._describe)
        self._row = lru_cache(maxsize=2048)(self._new_row)

    def _new_row(self, node: Node) -> Data:
        """The window and the score are for the side that moved, as one reads a list of moves."""
        ply, decider = node.ply, node.decided_by
        alpha, beta = (-node.beta, -node.alpha) if ply else (node.alpha, node.beta)
        row: Data = {
            "start": node.start,
            "end": node.end,
            "ply": ply,
            "depth": node.depth,
            "name": node.name,
            "move": squares(node.move),
            "reason": node.reason,
            "probe": node.probe,
            "size": node.size,
            "window": f"({self.write(alpha, ply)}, {self.write(beta, ply)})",
            "endedBy": None if decider is None else decider.kind,
        }
        if (score := node.score) is not None and (bound := node.bound) is not None:
            row["verdict"] = self._verdict(score, bound, ply, negated=ply > 0)
            row["rootVerdict"] = self._verdict(score, bound, ply, negated=ply % 2 == 1)
        return row

    def _verdict(self, score: int, bound: str, ply: int, *, negated: bool) -> str:
        if negated:
            return f"{_OPPOSITE_SIGNS[bound]} {self.write(-score, ply)}"
        return f"{SIGNS[bound]} {self.write(score, ply)}"

    def _describe(self, node: Node) -> Data:
        trace, board, ply = self.trace, node._board, node.ply
        children, passed_over, improvements = [], [], []
        for index in node._own_steps():
            event = trace._log[index]
            if event.code == ENTER:
                children.append(trace._node(index))
            elif event.kind in ("losing_capture", "futile_move"):
                name = node._name_of(trace[index].move)
                passed_over.append({"step": index, "name": name, "kind": event.kind})
            elif event.kind in ("pv_update", "beta_cutoff"):
                verdict = self._verdict(event.score, "lower", ply, negated=ply % 2 == 1)
                improvements.append({"step": index, "child": children[-1].start, "text": verdict})
        data = self._row(node) | {
            "parent": None if node.parent is None else node.parent.start,
            "arguments": (self.write(node.alpha, ply), self.write(node.beta, ply)),
            "children": [self._row(child) for child in children if ply < self.deepest],
            "passedOver": passed_over,
            "improvements": improvements,
        }
        position = trace._root.position
        if isinstance(position, Tree):
            below = position.at(node.line)
            pruned = () if isinstance(below, int) else below[len(children) :]
            shown = pruned if len(repr(pruned)) < _LONGEST_PRUNED else None
            return data | {"unsearched": len(pruned), "pruned": shown}
        assert board is not None
        data["fen"] = board.board_fen()
        data["check"] = board.king(board.turn) if board.is_check() else None
        data["number"] = f"{(board.ply() + 1) // 2}{'...' if board.turn else '.'}"
        # At the horizon nearly every move goes unsearched, and saying so would only be noise.
        if node.depth > 0 or (children and board.is_check()):
            searched = {child.move for child in children if child.move}
            data["unsearched"] = board.legal_moves.count() - len(searched) - len(passed_over)
        return data
