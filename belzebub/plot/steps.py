"""One step of a search, on a board."""

from matplotlib.axes import Axes

from belzebub.api import palette
from belzebub.plot import style
from belzebub.plot.boards import lone_board
from belzebub.plot.moments import moment
from belzebub.plot.trees import tree
from belzebub.trace import Step, Trace

_LINES = 5
"""Room for the longest sentence. Each step takes the same, as the frames of an animation must."""


def step(step: Step | Trace, *, ax: Axes | None = None, flipped: bool = False) -> Axes:
    """A step: its board with the line as numbered arrows, its window and its sentence.

    A `Tree` has no board, and shows its diagram at that step, with negamax's values.
    """
    step = moment(step, "step")
    heading = f"Step {step.index:,}: {step.kind.replace('_', ' ').replace('pv', 'PV')}"
    board = step.node._board
    if board is None:
        ax = tree(step, ax=ax, windows=step.trace._use.alpha_beta, negamax=True, title=heading)
        style.caption(ax, f"Values are for the side to move. {step.text}", lines=_LINES)
        return ax

    ax = style.axes(ax, 5.4, 6)
    diagram = lone_board(ax, board, flipped)
    for number, move in enumerate(step.line, 1):
        diagram.arrow(move, number=str(number))
    if step.move and step.kind != "enter":
        colours = {"beta_cutoff": palette.HIGH, "losing_capture": palette.GREY}
        diagram.arrow(step.move, colours.get(step.kind, palette.EXACT))
    alpha, beta = (step.trace._root.score_text(n, step.ply) for n in (step.alpha, step.beta))
    style.title(ax, heading + (f", after {step.line_text}" if step.ply else ""), lines=1)
    window = f"Ply {step.ply}, depth {step.depth}, window ({alpha}, {beta}) for {step.node.player}."
    style.caption(ax, f"{window}\n{step.text}", lines=_LINES)
    return ax
