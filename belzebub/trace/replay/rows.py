"""A trace as tables: lists of dictionaries, which `pandas.DataFrame` accepts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from belzebub.engine.scores import moves_to_mate
from belzebub.games.chess.ordering import REASONS
from belzebub.trace.recording.log import ENTER, KINDS, LEAVE, NO_MOVE, NOWHERE
from belzebub.trace.replay.node import LEAF_KINDS, bound_of, decides

if TYPE_CHECKING:
    from belzebub.trace.trace import Trace

Row = dict[str, Any]


def windows(trace: Trace) -> list[Row]:
    """A row for each search of the root."""
    outcomes = {"exact": "exact", "lower": "fail_high", "upper": "fail_low", None: "stopped"}
    return [
        {
            "depth": root.depth,
            "alpha": root.alpha,
            "beta": root.beta,
            "score": root.score,
            "outcome": outcomes[root.bound],
            "nodes": root.size,
            "first_step": root.start - 1,
            "last_step": len(trace) - 1 if root.end is None else root.end + 1,
        }
        for root in trace.roots
    ]


def iterations(trace: Trace) -> list[Row]:
    """A row for each finished iteration."""
    rows, spent = [], 0
    for index in trace.find("iteration"):
        step = trace[index]
        pv = step.pv_table[0]
        rows.append(
            {
                "depth": step.depth,
                "score": step.score,
                "mate": moves_to_mate(step.score or 0),
                "move": step.node._name_of(pv[0]) if pv else None,
                "pv": trace._root.line_text((), pv),
                "nodes": step.nodes - spent,
                "total_nodes": step.nodes,
                "searches": sum(root.depth == step.depth for root in trace.roots),
                "step": index,
            }
        )
        spent = step.nodes
    return rows


def nodes(trace: Trace) -> list[Row]:
    """A row for each node, in the order entered, from one pass over the log."""
    rows: list[Row] = []
    stack: list[tuple[Row, int]] = []
    names: dict[int, object] = {NO_MOVE: None}
    iteration, previous = 0, ""
    for index, event in enumerate(trace._log.raw()):
        code, ply, depth, detail, move, alpha, beta, score, parent = event
        if code == ENTER:
            if move not in names:
                public = trace._root.public_move(move)
                names[move] = public if isinstance(public, int) else public.uci()
            iteration = iteration if ply else depth
            row: Row = {
                "step": index,
                "parent": None if parent == NOWHERE else parent,
                "iteration": iteration,
                "ply": ply,
                "depth": depth,
                "move": names[move],
                "reason": REASONS[detail],
                "number": 0,
                "alpha": alpha,
                "beta": beta,
                "score": None,
                "bound": None,
                "ended_by": None,
                "children": 0,
                "size": None,
            }
            if stack:
                stack[-1][0]["children"] += 1
                row["number"] = stack[-1][0]["children"]
            stack.append((row, len(rows)))
            rows.append(row)
        elif code == LEAVE:
            row, first = stack.pop()
            row["score"], row["size"] = score, len(rows) - first
            row["bound"] = "exact" if previous in LEAF_KINDS else bound_of(score, alpha, beta)
            row["ended_by"] = previous if decides(previous, score, beta) else None
        previous = KINDS[code]
    for row, first in stack:
        row["size"] = len(rows) - first
    return rows
