"""The history table as heatmaps."""

from typing import Any

import chess
import numpy
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from belzebub.api import palette
from belzebub.engine.errors import one_of
from belzebub.games.chess.convert import COLOUR_NAMES
from belzebub.plot import style
from belzebub.plot.boards import Diagram
from belzebub.plot.moments import moment, until, why_absent
from belzebub.trace import Step, Trace

_PANELS = {"from": "from-squares", "to": "to-squares", "table": "64 × 64 table"}
_SIDES = {"white": 1, "black": 0}
_ACROSS, _DOWN = 9.4, 9.9


def history(
    step: Step | Trace,
    *,
    ax: Axes | None = None,
    side: str | None = None,
    panel: str | None = None,
) -> Axes:
    """The history scores: summed by from-square and by to-square, and as the 64 x 64 table.

    `side` (`"white"`, `"black"`) and `panel` (`"from"`, `"to"`, `"table"`) choose fewer. Every
    step of a trace has the same colour scale, so that their figures can be compared.
    """
    step = moment(step, "history")
    sides = list(_SIDES.values()) if side is None else [_SIDES[one_of("side", side, _SIDES)]]
    panels = list(_PANELS) if panel is None else [one_of("panel", panel, _PANELS)]
    if step.node._board is None:
        return style.nothing(style.axes(ax, 7, 3), "No history", why_absent(step, "history", ""))

    scores, final = numpy.array(step.history), numpy.array(step.trace[-1].history)
    norm = LogNorm(1, max(10, final.sum(1).max(), final.sum(2).max()))
    shade = style.heat(palette.VERMILION)
    right, bottom = _ACROSS * len(panels), -_DOWN * (len(sides) - 1)
    inches = 0.36 if len(panels) > 1 else 0.45
    ax = style.axes(ax, inches * (right + 2), inches * (10 - bottom) + 0.9)
    for row, colour in enumerate(sides):
        table = scores[colour]
        grids = {"from": table.sum(1).reshape(8, 8), "to": table.sum(0).reshape(8, 8)}
        for column, name in enumerate(panels):
            diagram = Diagram(ax, _ACROSS * column, -_DOWN * row)
            diagram.heading(f"{COLOUR_NAMES[colour]}: {_PANELS[name]}")
            grid = grids.get(name, table)
            ax.imshow(
                numpy.ma.masked_equal(grid, 0),
                shade,
                norm,
                extent=(diagram.x, diagram.x + 8, diagram.y, diagram.y + 8),
                origin="lower",
                interpolation="nearest",
                zorder=1.5,
                gid=f"{COLOUR_NAMES[colour].lower()} {name}",
            )
            if name == "table":
                _frame_table(diagram)
                # A cell is a speck on a slide, so each that scores has an outline.
                for start, end in numpy.argwhere(table).tolist():
                    corner = diagram.x + end / 8, diagram.y + start / 8
                    edge = shade(0.35 + 0.65 * norm(table[start, end]))
                    ax.add_artist(Rectangle(corner, 1 / 8, 1 / 8, fill=False, ec=edge, zorder=2))
                continue
            diagram.squares(pale=True, letters=0.34)
            for square in numpy.flatnonzero(grid).tolist():
                score = int(grid.flat[square])
                ink = style.ink_on(shade(norm(score)))
                style.label(ax, *diagram.centre(square), str(score), 0.36, room=0.88, color=ink)
    style.canvas(ax, -0.9, right + 1, bottom - 1.1, 8.9)
    _scale(ax, right - 0.9, bottom, norm)
    style.title(ax, _finding(step, scores, sides))
    style.caption(ax, "A quiet move that cuts off earns depth² points. The scale is logarithmic.")
    return ax


def _frame_table(diagram: Diagram) -> None:
    ax, x, y = diagram.ax, diagram.x, diagram.y
    ax.add_artist(Rectangle((x, y), 8, 8, fill=False, ec=palette.GREY, lw=0.8, zorder=2))
    ax.hlines(y + numpy.arange(1, 8), x, x + 8, style.FAINT, lw=0.6, zorder=1)
    ax.vlines(x + numpy.arange(1, 8), y, y + 8, style.FAINT, lw=0.6, zorder=1)
    for rank in range(8):
        name = f"a{rank + 1}"
        style.label(ax, x + rank + 0.06, y - 0.28, name, 0.3, color=style.MUTED)
        style.label(ax, x - 0.3, y + rank + 0.06, name, 0.3, color=style.MUTED)
    style.label(ax, x + 4, y - 0.72, "to-square", 0.32, color=style.MUTED)
    style.label(
        ax, x - 0.78, y + 4, "from-square", 0.32, color=style.MUTED, rotation=90, va="center"
    )


def _scale(ax: Axes, x: float, bottom: float, norm: LogNorm) -> None:
    """A colour bar that is part of the diagram, and so shrinks with it."""
    shade, bands = style.heat(palette.VERMILION), 64
    edges = numpy.linspace(bottom, 8, bands + 1)
    ax.pcolormesh([x, x + 0.35], edges, numpy.linspace(0, 1, bands)[:, None], cmap=shade)
    for power in range(len(str(int(norm.vmax or 1)))):
        y = bottom + (8 - bottom) * float(norm(10**power))
        style.label(ax, x + 0.45, y, f"{10**power:,}", 0.34, ha="left", color=style.MUTED)
    style.label(ax, x, 8.42, "points", 0.34, ha="left", color=style.MUTED)


def _finding(step: Step, scores: NDArray[Any], sides: list[int]) -> str:
    best = []
    for colour in sides:
        if most := scores[colour].max():
            squares = divmod(int(scores[colour].argmax()), 64)
            move = "–".join(chess.SQUARE_NAMES[square] for square in squares)
            best.append(f"{COLOUR_NAMES[colour]}'s {move} ({most:,})")
    if best:
        return f"Hottest history{until(step)}: {' and '.join(best)}"
    reason = why_absent(step, "history", "No quiet move has cut off.")
    return f"The history is empty{until(step)}. {reason}"
