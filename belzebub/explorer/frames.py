"""Pages of frames. A frame is all that the browser needs to draw one step.

A page stands alone: it has every node on the way to its steps, and its first frame has the whole
of each table. Later frames have only the rows and entries that differ from the frame before.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import chess

from belzebub.engine.scores import MAX_PLY
from belzebub.explorer.nodes import Nodes, squares
from belzebub.explorer.outline import Data, place_in_source
from belzebub.explorer.settings import Settings
from belzebub.games.chess.moves import Move
from belzebub.trace import Node, Step, Trace
from belzebub.trace.replay.tables import Tables

SMALL_TREE = 130
"""A search of the root with no more nodes than this is drawn whole."""


class Frames:
    """Builds the pages of one trace, with its tree cut off below the ply `deepest`."""

    def __init__(self, trace: Trace, settings: Settings, deepest: int = MAX_PLY) -> None:
        self.trace, self.settings = trace, settings
        self.nodes = Nodes(trace, deepest)

    def page(self, indexes: Sequence[int]) -> Data:
        """The frames of these steps, which are in rising order."""
        trace, changes = self.trace, _TableChanges(self.trace)
        frames: list[Data] = []
        nodes: dict[int, Data] = {}
        tables, done = trace._replay.after(indexes[0]), indexes[0]
        for index in indexes:
            step = trace[index]
            tables, done = trace._replay._advance(tables, done + 1, index + 1), index
            step._tables = tables  # Carried forward, which is cheaper than the step's own replay.
            frames.append(self._frame(step) | changes.at(index, tables))
            self._add(step.node, nodes)
        return {"frames": frames, "nodes": list(nodes.values())}

    def _add(self, node: Node, nodes: dict[int, Data]) -> None:
        """Add a node with its ancestors, and all the rest of a small tree."""
        if node.start in nodes:
            return
        nodes[node.start] = self.nodes.describe(node)
        if node.parent is not None:
            self._add(node.parent, nodes)
        elif node.size <= SMALL_TREE:
            nodes[node.start] = nodes[node.start] | {"small": True}
            family = [node]
            for member in family:
                if member.ply < self.nodes.deepest:
                    family += member.children
                nodes.setdefault(member.start, self.nodes.describe(member))

    def _frame(self, step: Step) -> Data:
        scores = (step.alpha, step.beta, step.score)
        frame: Data = {
            "step": step.index,
            "kind": step.kind,
            "text": step.text,
            "node": step.node.start,
            "ply": step.ply,
            "depth": step.depth,
            "entered": step.nodes,
            "scores": scores,
            "written": [None if n is None else self.nodes.write(n, step.ply) for n in scores],
            "source": place_in_source(step),
        }
        if step.kind != "enter" and (arrow := squares(step.move)):
            frame["move"] = arrow
        if step.kind == "beta_cutoff" and step._event.detail:
            frame["rewarded"] = True
        if step.kind == "repetition":
            frame["reps"] = _reps(step)
        if self.settings.breakpoint is not None:
            try:
                frame["hit"] = bool(self.settings.breakpoint(step))
            except Exception as error:
                fault = f"{type(error).__name__} at step {step.index:,}: {error}"
                frame |= {"hit": True, "fault": f"The breakpoint raised {fault}"}
        return frame


def _reps(step: Step) -> Data:
    report = step.reps
    assert report is not None, "only chess has repetitions"
    scan = [
        {
            "text": turn.move_text,
            "move": squares(turn.move),
            "counters": [(square, n) for square, n in enumerate(turn.counters) if n],
            "verdict": turn.verdict,
            "match": turn.match,
            "isFalse": bool(turn.causes),
        }
        for turn in report.steps
    ]
    return {"text": report.text, "scan": scan}


class _TableChanges:
    """Says how the tables differ from those that it saw last."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.pv: list[list[Move]] = [[]] * trace._rows
        self.killers: list[tuple[Move, ...]] = [()] * trace._rows
        self.history: dict[tuple[int, int, int], int] = {}
        self.scores: object = None

    def at(self, index: int, tables: Tables) -> Data:
        changes: Data = {}
        pv, killers = tables.pv.rows[: len(self.pv)], tables.killers.at_ply[: len(self.killers)]
        if rows := _differing(pv, self.pv):
            changes["pv"] = {n: self._names(index, n, pv[n]) for n in rows}
        if rows := _differing(killers, self.killers):
            changes["killers"] = {n: [_coordinates(move) for move in killers[n]] for n in rows}
        self.pv, self.killers = pv, killers
        if tables.history.scores is not self.scores:
            self.scores, before = tables.history.scores, self.history
            self.history = {
                (colour, move.from_square, move.to_square): score
                for colour, scores in enumerate(tables.history.scores)
                for move, score in scores.items()
                if score
            }
            changes["history"] = [(*k, n) for k, n in self.history.items() if before.get(k) != n]
        return changes

    def _names(self, index: int, ply: int, row: list[Move]) -> list[str]:
        """A row is a line from the node last open at its ply, which may have been left long ago."""
        if not row:
            return []
        trace = self.trace
        owner = trace[trace._log.plies.rfind(ply, 0, index + 1)].node
        return trace._root.names(owner.line, [trace._root.public_move(m.number) for m in row])


def _differing(rows: Sequence[Any], before: Sequence[Any]) -> list[int]:
    # By identity, as the same moves from another position may have other names.
    return [ply for ply, row in enumerate(rows) if row is not before[ply] and (row or before[ply])]


def _coordinates(move: Move) -> str:
    return f"{chess.square_name(move.from_square)}–{chess.square_name(move.to_square)}"
