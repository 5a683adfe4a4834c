"""The textbook's node-and-edge diagram."""

from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from belzebub.api import palette
from belzebub.engine.errors import InputError, whole_number
from belzebub.engine.scores import MAX_PLY
from belzebub.games.tree import Tree
from belzebub.plot import style
from belzebub.plot.layout import placed
from belzebub.plot.moments import moment
from belzebub.plot.outline import Outline, TooWide, Vertex, size_of
from belzebub.trace import Node, Step, Trace
from belzebub.trace.sentences.words import count

MOST_LEAVES = 130
"""Beyond this, no label could be read."""
_EASY_CHESS_LEAVES = 20
_WHOLE_CHESS_LEAVES = 32
_EASY_PLIES = 8
_COLOURS = {"exact": palette.EXACT, "lower": palette.HIGH, "upper": palette.LOW, None: "white"}
_PAPER = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none", "alpha": 0.9}


def tree(
    source: Trace | Step | Node | Tree,
    *,
    ax: Axes | None = None,
    plies: int | None = None,
    windows: bool = False,
    negamax: bool = False,
    title: str | None = None,
) -> Axes:
    """A search as a tree: of a trace's last root search, up to a step, or below a node.

    An unsearched `Tree` shows only its leaves. Values are for the player at the root, as in
    textbooks, or with `negamax` for the side to move. `windows` adds each node's (α, β).
    `plies` is how deep to draw; the default is as deep as can be read, and in a large chess tree
    it lumps the moves that changed nothing.
    """
    if plies is not None:
        plies = whole_number("plies", plies, 1)
    step, players = None, ["MAX", "MIN"]
    if isinstance(source, Tree):
        top: Node | Tree = source
    else:
        step = source._trace[-1] if isinstance(source, Node) else moment(source, "tree")
        top = source if isinstance(source, Node) else step.node
        while not isinstance(source, Node) and isinstance(top, Node) and top.parent:
            top = top.parent
        players = [step.trace._root.player(ply) for ply in (0, 1)]
    root = _outline(top, step, plies, negamax)
    picture = _Picture(root, windows, chess=players[0] != "MAX")
    ax = picture.draw(ax, players, step.node if step and step.kind != "finish" else None)
    style.title(ax, _finding(top, step, root) if title is None else str(title))
    style.caption(ax, _key(root, "the side to move" if negamax else players[0], windows))
    return ax


def _outline(top: Node | Tree, step: Step | None, plies: int | None, negamax: bool) -> Vertex:
    """The outline to `plies`, or else the fullest that can be read."""

    def build(depth: int, most: int, fold: bool = False) -> Vertex | None:
        try:
            if isinstance(top, Tree):
                return Outline(0, depth, most, negamax, fold).unvisited(top.root, 0, "plain")
            now = step.index if step else 0
            return Outline(now, top.ply + depth, most, negamax, fold).visited(top)
        except TooWide:
            return None

    fold = plies is None and isinstance(top, Node) and top._board is not None
    most = _EASY_CHESS_LEAVES if fold else MOST_LEAVES
    if whole := build(plies or MAX_PLY, _WHOLE_CHESS_LEAVES if fold else most):
        return whole
    root, fits = build(1, MOST_LEAVES, fold), 1
    while root and fits < (plies or _EASY_PLIES) and (deeper := build(fits + 1, most, fold)):
        root, fits = deeper, fits + 1
    if root is None or plies is not None:
        advice = f"; plies={fits} fits" if root else ""
        raise InputError(f"the tree is too wide to draw: over {MOST_LEAVES} branches{advice}")
    return root


def _finding(top: Node | Tree, step: Step | None, root: Vertex) -> str:
    if isinstance(top, Tree) or step is None:
        leaves = size_of(top.root, leaves_only=True) if isinstance(top, Tree) else 0
        return f"A game tree with {_leaves(leaves)}"
    if root.state != "done":
        stopped = step.kind == "finish"
        return "The search was stopped here" if stopped else f"The search at step {step.index:,}"
    worth = root.value.replace("= ", "").replace("≥", "at least").replace("≤", "at most")
    worth = worth.replace("−M", "mated in ").replace("M", "mate in ")
    position = step.trace._root.position
    if isinstance(position, Tree):
        seen = sum(top.start <= n <= (top.end or 0) for n in step.trace.find("evaluation"))
        leaves = size_of(position.at(top.line), leaves_only=True)
        name = "This node" if top.ply else "The root"
        return f"{name} is worth {worth}: the search read {seen} of {_leaves(leaves)}"
    where = f"After {step.trace._root.line_text((), top.line)}" if top.ply else f"Depth {top.depth}"
    best = next((f"{child.move} scores " for child in root.children if child.best), "")
    return f"{where}: {best}{worth}, in {count(top.size, 'node')}"


def _leaves(number: int) -> str:
    return "1 leaf" if number == 1 else f"{number:,} leaves"


def _key(root: Vertex, player: str, windows: bool) -> str:
    below = list(root.walk())[1:]
    parts = {
        f"Values are for {player}": True,
        "(α, β) is the window": windows and root.state != "plain",
        "thick: the best line": any(vertex.best for vertex in below),
        "dashed and crossed: never searched": any(vertex.state == "pruned" for vertex in below),
        "dotted: not reached yet": any(vertex.state == "waiting" for vertex in below),
        "M2: mate in 2": any("M" in vertex.value for vertex in root.walk()),
        "+n: nodes not drawn": any(vertex.hidden for vertex in below),
    }
    return "; ".join(part for part, shown in parts.items() if shown) + "."


class _Picture:
    """The sizes of one diagram, in units of the distance between two leaves."""

    def __init__(self, root: Vertex, windows: bool, chess: bool) -> None:
        self.root, self.windows, self.chess = root, windows, chess
        for vertex, x in placed(root, lambda vertex: vertex.children):
            vertex.x = x
        self.levels: dict[int, list[Vertex]] = {}
        for vertex in root.walk():
            self.levels.setdefault(vertex.ply, []).append(vertex)
        self.span = max(vertex.x for vertex in root.walk()) + 1
        self.rows = max(1, len(self.levels) - 1)
        self.drop = max(1.75, min(0.36 * self.span / self.rows, 0.17 * self.span))
        self.largest = max(1.15, self.span / 17)

    def width(self, vertex: Vertex) -> float:
        """Shapes grow where their level has room, so that a wide tree's top stays readable."""
        if not vertex.children and vertex is not self.root:
            return 0.74 if vertex.leaf and not self.chess else 0.95
        gaps = (right.x - left.x for left, right in pairwise(self.levels[vertex.ply]))
        return min(self.largest, 0.95 * min(gaps, default=self.largest * 2))

    def height(self, vertex: Vertex) -> float:
        return self.width(vertex) * (0.85 if vertex.leaf and not self.chess else 0.56)

    def y(self, vertex: Vertex) -> float:
        return (self.root.ply - vertex.ply) * self.drop

    def above(self, vertex: Vertex) -> list[str]:
        """The labels that stand on a shape, the lowest first."""
        return [text for text in (vertex.window * self.windows, vertex.move) if text]

    def draw(self, ax: Axes | None, players: list[str], current: Node | None) -> Axes:
        margin, unit = max(0, (7 - self.span) / 2), self.largest
        left, right = -0.6 - 1.1 * unit - margin, self.span - 0.3 + margin
        bottom, top = (1 - len(self.levels)) * self.drop - 0.75, 0.75 * unit
        inches = min(0.7, 14 / (right - left), 9 / (top - bottom))
        ax = style.axes(ax, max(5, inches * (right - left)), inches * (top - bottom) + 1.1)
        style.canvas(ax, left, right, bottom, top)
        for ply, level in self.levels.items():
            if self.chess or not all(vertex.leaf for vertex in level):
                name, y = players[ply % 2], self.y(level[0])
                style.label(ax, left + margin, y, name, 0.25 * unit, ha="left", color=style.MUTED)
        for vertex in self.root.walk():
            self.shape(ax, vertex, current is not None and vertex.node == current)
            for child in vertex.children:
                self.edge(ax, vertex, child)
        return ax

    def edge(self, ax: Axes, parent: Vertex, child: Vertex) -> None:
        xs = parent.x, child.x
        ys = self.y(parent) - self.height(parent) / 2, self.y(child) + self.height(child) / 2
        line = Line2D(xs, ys, color=style.MUTED, lw=1.1 if self.span < 40 else 0.7, gid="edge")
        if child.best:
            line.set(color=palette.EXACT, lw=3.2, zorder=2.5, gid="best")
        elif child.node and child.state != "done":
            line.set(color=palette.CHANGED, lw=2.4)
        elif child.state in ("pruned", "waiting"):
            dashes = "--" if child.state == "pruned" else ":"
            line.set(color=palette.GREY, linestyle=dashes, gid=child.state)
        elif child.move == "pass":
            line.set(color=palette.NULL, lw=2)
        ax.add_artist(line)
        if child.state == "pruned" and parent.state != "pruned":
            # Low on the edge, where the edges have parted; but clear of the neighbours' labels.
            is_crowded = any(self.above(each) for each in self.levels[child.ply])
            x, y = (a + (0.35 if is_crowded else 0.65) * (b - a) for a, b in (xs, ys))
            size = 0.42 * max(1, self.width(child))
            style.label(ax, x, y, "✕", size, color=palette.HIGH, weight="bold", gid="cut")

    def shape(self, ax: Axes, vertex: Vertex, is_current: bool) -> None:
        x, y, width, height = vertex.x, self.y(vertex), self.width(vertex), self.height(vertex)
        # MAX points up and MIN down, as textbooks' triangles do; blunt, so that a value fits in.
        upper, lower = (1, 1) if vertex.leaf else (1, 0.7) if vertex.ply % 2 else (0.7, 1)
        corners = (-lower, -1), (lower, -1), (upper, 1), (-upper, 1)
        shape = Polygon([(x + dx * width / 2, y + dy * height / 2) for dx, dy in corners], zorder=3)
        shape.set(fc="white", ec=palette.INK, lw=1.1 if self.span < 40 else 0.6, gid=vertex.state)
        ink = palette.INK
        if vertex.state in ("pruned", "waiting"):
            shape.set(ec=palette.GREY, linestyle="--" if vertex.state == "pruned" else ":")
            ink = style.MUTED
        elif vertex.leaf:
            shape.set(fc=style.FAINT)
        elif vertex.state == "done":
            shape.set(fc=style.tint(_COLOURS[vertex.bound], 0.25))
        if is_current:
            shape.set(ec=palette.CHANGED, lw=3.2, linestyle="-")
        ax.add_artist(shape)

        size = width * (0.42 if vertex.leaf and not self.chess else 0.19 if vertex.leaf else 0.27)
        if vertex.value:
            look: dict[str, Any] = {"color": ink, "gid": "value", "va": "center"}
            style.label(ax, x, y, vertex.value, size, room=0.76 * width, **look)
        floor, room = y + 0.56 * height, width * (2 if vertex is self.root else 0.88)
        for text in self.above(vertex):
            size = min(0.25 * width, room / style.ems(text))
            floor += 0.15 * size  # The paper behind the text reaches this far below it.
            style.label(ax, x, floor, text, size, va="bottom", bbox=_PAPER, gid="above")
            floor += 1.25 * size
        if vertex.hidden:
            look = {"va": "top", "color": style.MUTED, "room": width}
            style.label(ax, x, y - 0.62 * height, f"+{vertex.hidden:,}", 0.24 * width, **look)
