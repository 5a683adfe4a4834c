"""Pages of frames. A frame is all that the browser needs to draw one step.

A page stands alone: it has every node on the way to its steps, and its first frame has the whole
of each table. Later frames have only the rows and entries that differ from the frame before.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from belzebub.engine.scores import MAX_PLY
from belzebub.explorer.nodes import Nodes, squares
from belzebub.explorer.outline import Data, place_in_source
from belzebub.explorer.settings import Settings
from belzebub.trace import Node, Step, Trace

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
        for index in indexes:
            step = trace[index]
            frames.append(self._frame(step) | changes.at(index))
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
        self.pv: list[int | None] = [None] * trace.table_rows
        self.killers: list[tuple[int, ...]] = [()] * trace.table_rows
        self.done = -1

    def at(self, index: int) -> Data:
        trace, changes = self.trace, {}
        view, tables, plies = trace.view, trace.tables, range(trace.table_rows)
        pv = [tables.pv_writer(index, n) if tables.pv_row(index, n) else None for n in plies]
        killers = [tables.killers(index, n) for n in plies]
        if rows := [n for n in plies if pv[n] != self.pv[n]]:
            changes["pv"] = {n: self._names(pv[n], n) for n in rows}
        if rows := [n for n in plies if killers[n] != self.killers[n]]:
            changes["killers"] = {
                n: [view.label(view.public_move(m)) for m in killers[n]] for n in rows
            }
        self.pv, self.killers = pv, killers
        scores = (
            tables.history(index)
            if self.done < 0
            else {
                (w.side, w.move): w.score for w in tables.writes.history(self.done + 1, index + 1)
            }
        )
        if scores or self.done < 0:
            entries: Any = [(s, *squares(view.public_move(m)), n) for (s, m), n in scores.items()]  # type: ignore[misc]
            changes["history"] = entries
        self.done = index
        return changes

    def _names(self, writer: int | None, ply: int) -> list[str]:
        if writer is None:
            return []
        view, row = self.trace.view, self.trace.tables.pv_row(writer, ply)
        return view.names(self.trace[writer].line, map(view.public_move, row))
