"""What a tree diagram shows: the nodes as they stood at one step, and where each goes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from belzebub.engine.bounds import SIGNS
from belzebub.games import tree
from belzebub.trace import Node
from belzebub.trace.replay.node import LEAF_KINDS

_MIRRORED = {"exact": "exact", "lower": "upper", "upper": "lower"}


class TooWide(Exception):
    """The diagram would have more leaves than were allowed."""


@dataclass
class Vertex:
    """One shape in the diagram."""

    ply: int
    state: str
    """`done`, `open`, `waiting` (not reached yet), `pruned`, `folded`, or `plain` (no search)."""
    leaf: bool = False
    value: str = ""
    bound: str | None = None
    move: str = ""
    window: str = ""
    hidden: int = 0
    """Nodes below this one that are left out."""
    best: bool = False
    node: Node | None = None
    children: list[Vertex] = field(default_factory=list)
    x: float = 0

    def walk(self) -> Iterator[Vertex]:
        yield self
        for child in self.children:
            yield from child.walk()


class Outline:
    """Builds vertices down to the ply `floor`, with at most `most` ends of branches."""

    def __init__(self, now: int, floor: int, most: int, negamax: bool, fold: bool) -> None:
        self.fold = fold
        """Whether to lump the later moves that changed nothing."""
        self.now, self.floor, self.most, self.negamax = now, floor, most, negamax
        self.width = 0

    def counted(self, vertex: Vertex) -> Vertex:
        self.width += not vertex.children
        if self.width > self.most:
            raise TooWide
        return vertex

    def unvisited(self, subtree: tree.Node, ply: int, state: str) -> Vertex:
        """A part of a `Tree` that the search has not entered."""
        vertex = Vertex(ply, state, leaf=isinstance(subtree, int))
        if isinstance(subtree, int):
            vertex.value = _minus(str(-subtree if self.negamax and ply % 2 else subtree))
        elif ply < self.floor:
            vertex.children = [self.unvisited(child, ply + 1, state) for child in subtree]
        else:
            vertex.hidden = size_of(subtree) - 1
        return self.counted(vertex)

    def visited(self, node: Node, on_best_line: bool = True) -> Vertex:
        """A node of the search, with as much as was known of it."""
        position, decider = node._trace._root.position, node.decided_by
        settled = node.end if decider is None else decider.index
        done = settled is not None and settled <= self.now
        vertex = Vertex(node.ply, "done" if done else "open", node=node, best=on_best_line)
        if isinstance(position, tree.Tree):
            subtree = position.at(node.line)
            vertex.leaf = isinstance(subtree, int)
            if (vertex.leaf and not done) or node.start > self.now:
                vertex = self.unvisited(subtree, node.ply, "waiting")
                vertex.node = node
                return vertex
        elif node.parent is not None:
            vertex.move = node.name

        steps = [step for step in node.steps if step.index <= self.now]
        updates = [step for step in steps if step.kind == "pv_update"]
        alpha = node.alpha
        if done:
            self.write(vertex, node, node.score, node.bound)
        elif updates:
            self.write(vertex, node, updates[-1].score, "lower")
            if node._trace._use.alpha_beta:
                last = updates[-1]
                alpha = last.alpha if last.index == self.now else last.score or 0
        if not vertex.leaf:
            edges = (-node.beta, -alpha) if self.mirrors(node) else (alpha, node.beta)
            vertex.window = "({}, {})".format(*(self.text(node, edge) for edge in edges))

        children = [child for child in node.children if child.start <= self.now]
        if node.ply >= self.floor:
            log = node._trace._log
            seen = log.nodes_until(self.now) - log.nodes_until(node.start)
            vertex.hidden = max(0, min(node.size - 1, seen))
            return self.counted(vertex)
        best_end = updates[-1].index - 1 if updates and on_best_line else -1
        telling = {step.index - 1 for step in steps if step.kind in ("pv_update", "beta_cutoff")}

        def is_dull(child: Node) -> bool:
            over = child.end is not None and child.end < self.now
            return self.fold and over and child.end not in telling and child not in children[:2]

        for dull, group in groupby(children, is_dull):
            run = list(group)
            if dull and len(run) > 1:
                moves = len({child.move for child in run})
                lump = Vertex(node.ply + 1, "folded", True, f"{moves} no\nbetter")
                lump.hidden = sum(child.size for child in run)
                vertex.children.append(self.counted(lump))
            else:
                vertex.children += [self.visited(child, child.end == best_end) for child in run]

        rest = "pruned" if done else "waiting"
        if isinstance(position, tree.Tree):
            if not isinstance(subtree, int):
                vertex.children += [
                    self.unvisited(each, node.ply + 1, rest) for each in subtree[len(children) :]
                ]
        elif node.depth + any(step.kind == "extension" for step in steps) > 0 and not (
            done and decider and decider.kind in LEAF_KINDS
        ):
            tried = {child.move for child in children}
            if left := sum(move not in tried for move in node._trace._root.legal_moves(node.line)):
                lump = Vertex(node.ply + 1, rest, True, f"{left}\nmove{'s' * (left > 1)}")
                vertex.children.append(self.counted(lump))
        return self.counted(vertex)

    def mirrors(self, node: Node) -> bool:
        return not self.negamax and node.ply % 2 == 1

    def text(self, node: Node, score: int) -> str:
        """A score, short enough for a shape: M2 is mate in two, counted from the root."""
        text = node._trace._root.score_text(score).replace("checkmated", "mated")
        return _minus(text.replace("mated in ", "-M").replace("mate in ", "M"))

    def write(self, vertex: Vertex, node: Node, score: int | None, bound: str | None) -> None:
        if score is None or bound is None:
            return
        if self.mirrors(node):
            score, bound = -score, _MIRRORED[bound]
        vertex.bound = bound
        text = self.text(node, score)
        vertex.value = text if vertex.leaf else f"{SIGNS[bound]} {text}"


def size_of(subtree: tree.Node, *, leaves_only: bool = False) -> int:
    """The nodes of a subtree."""
    if isinstance(subtree, int):
        return 1
    return (not leaves_only) + sum(size_of(child, leaves_only=leaves_only) for child in subtree)


def _minus(text: str) -> str:
    return text.replace("-", "−")
