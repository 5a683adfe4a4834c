"""The questions that can be asked about a node. Each right answer is read from the trace."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import chess

from belzebub.engine.scores import INFINITY, is_mate
from belzebub.trace import Node, Step

Window = tuple[int, int]
_IS_CUT_OFF = "Is this node cut off now?"


@dataclass(frozen=True)
class Question:
    """What is shown before the answer, and what after."""

    node: Node
    """The node that is asked about."""
    now: int
    """The last step that the student may know of."""
    facts: list[tuple[str, str]]
    prompt: str
    choices: dict[str, str]
    """Each choice, and what to say to a student who wrongly makes it."""
    right: str
    why: str
    proof: Step
    """The step that settles it."""
    arrows: dict[str, chess.Move] = field(default_factory=dict)
    """The moves that choices stand for."""


def gives_away(question: Question, following: Question) -> bool:
    """Would a student who has seen one answer have no need to work out the next?"""
    if following.now <= question.proof.index + 1:
        return True
    if following.prompt == _IS_CUT_OFF:  # It has only three answers, which must be free to recur.
        return False
    told = f"{question.right} {question.why} {question.proof.text}"
    return re.search(rf"(?<!\w){re.escape(following.right)}(?!\w)", told) is not None


class Side:
    """Writes a node's scores for the side to move, or as textbooks do, for the root's player."""

    def __init__(self, node: Node, negamax: bool) -> None:
        self._root = node._trace._root
        self.sign = 1 if negamax or node.ply % 2 == 0 else -1
        self.player = node.player if self.sign > 0 else self._root.player(0)

    def score(self, score: int) -> str:
        return self._root.score_text(self.sign * score)

    def window(self, alpha: int, beta: int) -> str:
        low, high = (alpha, beta)[:: self.sign]
        return f"({self.score(low)}, {self.score(high)})"

    def verdict(self, node: Node) -> str:
        """`≥ 3`: what a finished node has proved."""
        signs = {"lower": "≥≤", "upper": "≤≥"}.get(node.bound or "", "==")
        return f"{signs[self.sign < 0]} {self.score(node.score or 0)}"


def _has_mate(scores: Iterable[int]) -> bool:
    """Mate scores make poor sums."""
    return any(is_mate(score) and abs(score) < INFINITY for score in scores)


def _name(child: Node) -> str:
    if child._board is not None:
        return "a pass" if child.reason == "null" else child.name
    return f"child {child.move}"


def cutoff_cases(node: Node) -> Iterator[tuple[object, Node]]:
    """The children after which to ask, each with the kind of lesson that it holds."""
    log = node._trace._log
    for child in node.children:
        if child.end is not None and not child.probe:
            kind = log[child.end + 1].kind
            if kind in ("beta_cutoff", "null_cutoff", "pv_update"):
                yield kind, child
            elif kind != "finish":
                yield "no change", child


def cutoff(child: Node, negamax: bool) -> Question | None:
    """A child has just returned. Is its parent cut off?"""
    node, trace = child.parent, child._trace
    assert node is not None and child.end is not None and child.score is not None
    passed, score, beta = child.reason == "null", -child.score, node.beta
    alpha = node.alpha if passed else -child.beta
    tried = {each.move for each in node.children if each.start <= child.start} - {chess.Move.null()}
    left = len(trace._root.legal_moves(node.line)) - len(tried)
    if not left or _has_mate((alpha, beta, score)):
        return None
    mine, theirs, after = Side(node, negamax), Side(child, negamax), trace[child.end + 1]
    near, far = ("α", "β")[:: mine.sign]
    above, rises = ("above", "rises") if mine.sign > 0 else ("below", "falls")
    worth = f"{mine.score(score)} for {mine.player}"
    edge, limit = f"{near} = {mine.score(alpha)}", f"{far} = {mine.score(beta)}"
    cut, narrows, same = "Yes: it is cut off", f"No, but {near} {rises}", "No, and nothing changes"
    if after.kind in ("beta_cutoff", "null_cutoff"):
        right, why = cut, f"{worth} is at or {above} {limit}."
    elif after.kind == "pv_update":
        right, why = narrows, f"{worth} is {above} {edge}, but does not reach {limit}."
    else:
        right, after = same, trace[child.end]
        why = f"{worth} is not {above} {edge}."
        if passed:
            why = (
                f"{worth} does not reach {limit}, and a pass is no move, so it cannot move {near}."
            )
    if negamax:
        why = f"Negate what the child returns: {why}"
    facts = [
        ("To move", f"{node.player}, with {left} more to try"),
        ("Window (α, β)", f"{mine.window(alpha, beta)} for {mine.player}"),
        ("Just searched", _name(child)),
        ("That child returned", f"{theirs.score(child.score)} for {theirs.player}"),
    ]
    choices = dict.fromkeys((cut, narrows, same), "")
    arrows = {"": child.move} if child._board is not None and not passed else {}
    return Question(node, child.end, facts, _IS_CUT_OFF, choices, right, why, after, arrows)


def window_cases(node: Node) -> Iterator[tuple[object, Node]]:
    """The children to ask about: passes, and moves before and after α has risen."""
    for child in node.children:
        if not child.probe and (child.alpha, child.beta) != (-INFINITY, INFINITY):
            risen = -child.beta > node.alpha
            yield ("null" if child.reason == "null" else (risen, node.ply % 2)), child


def window(child: Node, negamax: bool) -> Question | None:
    """A node is about to be entered. With what window?"""
    node = child.parent
    assert node is not None
    earlier = (each for each in node.children if each.start < child.start and not each.probe)
    best = max((-(each.score or 0) for each in earlier if each.reason != "null"), default=None)
    first, beta, passed = node.alpha, node.beta, child.reason == "null"
    alpha = first if passed else -child.beta
    if _has_mate((first, beta, best or 0)):
        return None
    mine, theirs = Side(node, negamax), Side(child, negamax)
    near, rises = ("α", "rises") if mine.sign > 0 else ("β", "falls")
    slips: list[tuple[Window, str]] = [
        ((-beta, -first), f"That forgets that {near} {rises} with the best score so far."),
    ]
    if passed:
        slips = [((-beta, -first), "That is the window for a real move.")]
    elif best is not None:
        slips.append(((-beta, -best), f"That score is no better than {near}, which stays."))
        slips.append(
            ((-best, -first), f"{node.player}'s own scores move {near}, not the other end.")
        )
    if negamax:
        slips.insert(1, ((alpha, beta), "That is still from the parent's side."))
        slips.insert(2, ((-alpha, -beta), "That is negated, but the ends must also change places."))
        slips.append(((beta, alpha), "The ends change places, but they must also be negated."))
    slips.append(((-INFINITY, INFINITY), "A node inherits what is known above it."))
    slips.append(((alpha, beta), f"Nothing is negated while all scores are {mine.player}'s."))
    right = theirs.window(child.alpha, child.beta)
    choices = {right: ""}
    for ends, slip in slips:
        if len(choices) < 4:
            choices.setdefault(theirs.window(*ends), slip)
    now = mine.window(alpha, beta)
    why = f"Nothing has moved {near}, so the parent's window is still {now}."
    if alpha > first:
        why = f"With the best score so far {near} {rises}, so the parent's window is now {now}."
    why += " The child gets (−β, −α)." if negamax else " The child inherits it."
    if passed:
        why = "A pass only asks whether it reaches the cutoff, so its window is one point wide."
    so_far = "no move searched yet" if best is None else f"{mine.score(best)} for {mine.player}"
    facts = [
        ("Parent", f"{node.player} to move, now trying {_name(child)}"),
        ("It began with (α, β)", f"{mine.window(first, beta)} for {mine.player}"),
        ("Its best score so far", so_far),
    ]
    prompt = f"With what window (α, β), for {theirs.player}, is this node entered?"
    choices = dict(sorted(choices.items()))
    proof = child._trace[child.start]
    return Question(child, child.start, facts, prompt, choices, right, why, proof)
