"""What a search really proved about a move. For most moves that is a bound, not a score."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import chess

from belzebub.api import display
from belzebub.api.root import AnyMove
from belzebub.engine.limits import Limits
from belzebub.engine.scores import INFINITY, is_mate
from belzebub.games.chess.ordering import FREE_CAPTURE_PLIES
from belzebub.trace.sentences.words import count

if TYPE_CHECKING:
    from belzebub.trace.replay.node import Node
    from belzebub.trace.trace import Trace

_FROM_ABOVE = {"exact": "exact", "lower": "upper", "upper": "lower"}
"""A child's bound, as its parent sees it."""


@dataclass(frozen=True, repr=False)
class WhyNot:
    """The answer to `Trace.why_not`. Scores are for the side that could have played the move."""

    move: AnyMove
    text: str
    step: int
    """The step that settles the matter."""
    score: int | None = None
    """What the search returned for the move, or None if it was not searched to the end."""
    bound: str | None = None
    """`upper` if the move is worth `score` or less, `lower` if that or more, or `exact`."""
    refutation: str | None = None
    """The kind of step that ended the move's node: `beta_cutoff`, `null_cutoff`, `stand_pat`..."""
    reply: AnyMove = None
    """The reply that sufficed. A pass is `chess.Move.null()`."""
    exact_score: int | None = None
    """On request, the score from a fresh search with the full window."""
    exact_line: list[AnyMove] | None = None

    @property
    def searched(self) -> bool:
        return self.score is not None

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return display.beside("", display.paragraph(self.text))


def why_not(trace: Trace, asked: object, node: Node | None, exact: bool) -> WhyNot:
    """Answer from the recorded steps; and search afresh only if `exact` asks for it."""
    move = trace._root.read_move(node.line if node else (), asked)
    node = node or _deciding_root(trace, move)
    visit = _last_visit(node, move)
    if visit is not None and visit.end is not None:
        answer = _searched(trace, node, visit)
    else:
        step, reason = _excuse(trace, node, move, visit)
        answer = WhyNot(move, f"{node._name_of(move)} {reason}", step)
    answer = replace(answer, text=answer.text.replace("child", "Child", answer.text[0] == "c"))
    return _with_fresh_search(trace, node, answer) if exact else answer


def _last_visit(node: Node, move: AnyMove) -> Node | None:
    return next((child for child in reversed(node.children) if child.move == move), None)


def _deciding_root(trace: Trace, move: AnyMove) -> Node:
    """The search of the root that the result rests on."""
    finished = [root for root in trace.roots if root.bound == "exact"]
    if not finished:
        return trace.roots[-1]
    if _best_move(finished[-1]) != trace.result.move:  # An unfinished iteration overruled it.
        for root in reversed(trace.roots):
            visit = _last_visit(root, move)
            if root.start > finished[-1].start and visit is not None and visit.end is not None:
                return root
    return finished[-1]


def _best_move(node: Node) -> AnyMove:
    updates = [step for step in node.steps if step.kind in ("pv_update", "beta_cutoff")]
    return updates[-1].move if updates else None


def _searched(trace: Trace, node: Node, visit: Node) -> WhyNot:
    assert visit.score is not None and visit.bound is not None and visit.end is not None
    score, bound, decider = -visit.score, _FROM_ABOVE[visit.bound], visit.decided_by
    worth = f"{trace._root.score_text(score, node.ply)} for {node.player}"
    when = f"At depth {node.depth}, " if node.ply == 0 and node._board is not None else ""
    subject = f"{when}{visit.name}"
    reply = decider.move if decider and decider.kind == "beta_cutoff" else None
    if decider and decider.kind == "null_cutoff":
        reply = visit.children[0].move

    if bound == "lower":
        text = (
            f"{subject} was good enough: it scores at least {worth}, which reached β and ended "
            "the search of this node. That is a bound: the move may be better still."
        )
    elif bound == "upper":
        text = (
            f"{subject} scores at most {worth}: {_what_sufficed(visit)}. "
            f"{_standard(trace, node, visit)} That is a bound, not a score: "
            "the move may be much worse, and a better reply may exist."
        )
    else:
        line = trace._root.line_text(node.line, [visit.move, *trace[visit.end].pv_table[visit.ply]])
        text = f"{subject} scores exactly {worth}, by {line}. "
        text += f"{decider.text} " if decider and decider.kind != "evaluation" else ""
        text += _outcome(trace, node, visit)
    if visit.probe == "reduction":
        text += f" As a late move it was searched only {count(visit.depth + 1, 'ply')} deep."
    refutation = decider.kind if decider else None
    step = decider.index if decider else visit.end
    return WhyNot(visit.move, text, step, score, bound, refutation, reply)


def _what_sufficed(visit: Node) -> str:
    decider, opponent = visit.decided_by, visit.player
    assert decider is not None, "a node reaches beta only by a step that says so"
    if decider.kind == "beta_cutoff":
        return f"{opponent}'s reply {visit._name_of(decider.move)} was enough to show it"
    return {
        "null_cutoff": f"{opponent} could even pass, so no real reply was searched",
        "stand_pat": f"{opponent} could simply stand pat, so no reply was searched",
        "table_cutoff": "the transposition table knew as much from an earlier visit",
        "futility_cutoff": f"{opponent} stood so well that futility pruning searched no reply",
    }[decider.kind]


def _standard(trace: Trace, node: Node, visit: Node) -> str:
    """What the move had to beat."""
    alpha = trace._root.score_text(-visit.beta, node.ply)
    earlier = [s for s in node.steps if s.kind == "pv_update" and s.index < visit.start]
    if is_mate(visit.beta):
        alpha = f'a score of "{alpha}"'
    if earlier:
        return f"{node.player} already had {alpha} from {node._name_of(earlier[-1].move)}."
    return f"{node.player} needed more than {'' if is_mate(visit.beta) else 'α = '}{alpha}."


def _outcome(trace: Trace, node: Node, visit: Node) -> str:
    best = _best_move(node)
    if best == visit.move:
        if node.ply == 0 and node.bound == "exact" and best != trace.result.move:
            return f"It was the best, until the next iteration preferred {trace.result.san}."
        return "It is the move that the search chose here."
    rival = None if best is None else _last_visit(node, best)
    if rival is None or rival.score is None:
        return _standard(trace, node, visit)
    score = trace._root.score_text(-rival.score, node.ply)
    least = "" if rival.bound == "exact" else "at least "
    tie = ", and a tie goes to the move searched first" if rival.score == visit.score else ""
    return f"The search chose {rival.name}, which scores {least}{score}{tie}."


def _excuse(trace: Trace, node: Node, move: AnyMove, visit: Node | None) -> tuple[int, str]:
    """Why a move has no score, and the step that shows it."""
    never, allowed = "was never searched", trace._task.moves
    if visit is not None:
        return visit.start, "was still being searched when the search was stopped."
    if node.ply == 0 and allowed is not None and move not in allowed:
        return node.start, f"{never}: it is not among the root moves that were asked for."
    steps = node.steps
    for step in steps:
        if step.kind in ("losing_capture", "futile_move") and step.move == move:
            return step.index, f"{never}. {step.text}"
    board = node._board
    if steps and steps[0].kind == "stand_pat" and board is not None:
        if not board.is_capture(move) and not move.promotion:
            return steps[0].index, f"{never}: in quiescence only captures and promotions are tried."
        if move.promotion not in (None, chess.QUEEN):
            return steps[0].index, f"{never}: quiescence promotes only to a queen."
        if node.depth <= -FREE_CAPTURE_PLIES and move.to_square != node.move.to_square:
            return steps[0].index, f"{never}: this deep in quiescence only recaptures are tried."
    if decider := node.decided_by:
        return decider.index, f"{never}, as the node ended before its turn. {decider.text}"
    return len(trace) - 1, f"{never}: the search was stopped before its turn came."


def _with_fresh_search(trace: Trace, node: Node, answer: WhyNot) -> WhyNot:
    root, line = trace._root, [*node.line, answer.move]
    extended = any(step.kind == "extension" for step in node.steps)
    depth = node.depth + extended - 1
    with trace._task.new_search(trace.options, Limits()) as search:
        path = [root.engine_move(move) for move in line]
        for move in path[:-1]:
            search.game.make(move)
        ply, first = node.ply + 1, min(0, depth) if trace._use.iterative_deepening else depth
        for each in range(first, depth + 1):
            score = -search.visit(path[-1], "unsorted", ply, each, -INFINITY, INFINITY)
            if trace._use.pv_ordering:
                search.ordering.guide = path + search.pv.rows[ply]
        pv = [answer.move, *(root.public_move(move.number) for move in search.pv.rows[ply])]
    text = (
        f"{answer.text} A fresh search of this move alone, with the full window and not part of "
        f"the trace, gives exactly {root.score_text(score, node.ply)} for {node.player}: "
        f"{root.line_text(node.line, pv)}."
    )
    return replace(answer, text=text, exact_score=score, exact_line=pv)
