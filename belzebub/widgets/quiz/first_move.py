"""The question about move ordering: which move comes first?"""

from __future__ import annotations

from collections.abc import Iterator

import chess

from belzebub.trace import Node
from belzebub.widgets.quiz.questions import Question

_WHY = {
    "pv": "The search is still on the best line so far, and that line's move goes before all.",
    "capture": "Captures lead: the most valuable victim first, and among those the least valuable "
    "attacker.",
    "killer": "With no capture to go before it, the newest killer that is a legal quiet move here "
    "comes first.",
    "history": "No capture or killer goes first here, so the best history score decides.",
}
_MOST_CHOICES = 5


def first_move_cases(node: Node) -> Iterator[tuple[object, Node]]:
    """The first move searched, if a student could tell it from the tables."""
    first = next((child for child in node.children if child.reason != "null"), None)
    if first is not None and first.reason in _WHY:
        yield first.reason, first


def first_move(child: Node, negamax: bool) -> Question | None:
    """A node is about to try its moves. Which is first?"""
    node, trace = child.parent, child._trace
    assert node is not None and node._board is not None
    board, use, before = node._board, trace._use, trace[child.start - 1]
    legal = sorted(board.legal_moves, key=chess.Move.uci)
    if any(move.promotion for move in legal):  # They rank among the captures, by a longer rule.
        return None

    def history(move: chess.Move) -> int:
        return before.history[board.turn][move.from_square][move.to_square]

    def pieces(move: chess.Move) -> str:
        attacker, victim = (board.piece_type_at(at) for at in (move.from_square, move.to_square))
        return " takes ".join(chess.piece_name(kind or chess.PAWN) for kind in (attacker, victim))

    def worth(move: chess.Move) -> str:
        return pieces(move).replace("bishop", "knight")  # Students know them as three pawns each.

    captures = [move for move in legal if board.is_capture(move)]
    killers = before.killers[node.ply]
    leaders = sorted(filter(history, legal), key=history, reverse=True)[:3]
    guide = _guide(node)
    # A move that ties with the first would be as good an answer, so it is not offered.
    tied = []
    if child.reason == "capture":
        tied = [move for move in captures if worth(move) == worth(child.move)]
    elif child.reason == "history":
        tied = [move for move in legal if history(move) == history(child.move)]
        leaders = list(dict.fromkeys([child.move, *leaders]))[:3]
    rivals = [*guide[node.ply : node.ply + 1], *captures[:1], *killers, *captures[1:3], *leaders]
    rivals = [move for move in (*rivals, *legal[::7]) if move in legal and move not in tied]
    offered = list(dict.fromkeys([child.move, *rivals]))[:_MOST_CHOICES]
    if len(offered) < 2:
        return None

    def killer(move: chess.Move) -> str:
        return f"{chess.square_name(move.from_square)}–{chess.square_name(move.to_square)}"

    rows = [
        (use.pv_ordering, "Best line so far", [trace._root.line_text((), guide)]),
        (use.mvv_lva, "Captures", [f"{board.san(move)} ({pieces(move)})" for move in captures]),
        (use.see and use.mvv_lva, "Tried last", ["captures that lose material"]),
        (use.killers, "Killers, new to old", [killer(move) for move in killers]),
        (
            use.history,
            "Best in history",
            [f"{name}: {n:,}" for name, n in sorted((board.san(m), history(m)) for m in leaders)],
        ),
    ]
    facts = [("To move", node.player)]
    facts += [(label, ", ".join(items) or "none") for is_on, label, items in rows if is_on]
    arrows = dict(sorted((board.san(move), move) for move in offered))
    prompt, why = "Which move does the search try first here?", _WHY[child.reason]
    if use.pv_ordering and child.reason != "pv":  # Otherwise the student may not have met the term.
        why = f"There is no PV move here. {why}"
    choices, proof = dict.fromkeys(arrows, ""), trace[child.start]
    return Question(node, before.index, facts, prompt, choices, child.name, why, proof, arrows)


def _guide(node: Node) -> list[chess.Move]:
    """The last iteration's line, or the move that has since failed high at the root."""
    trace = node._trace
    guide: list[chess.Move] = []
    if trace._use.pv_ordering:
        for index in sorted(trace.find("iteration") + trace.find("fail_high")):
            if index > node.start:
                break
            step = trace[index]
            if step.kind == "iteration":
                guide = step.pv_table[0]
            elif (cut := step.node.decided_by) is not None and guide[:1] != [cut.move]:
                guide = [cut.move]
    return guide
