"""A state of any game in a figure: a chess board, or the game's own text."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from belzebub.games.view import Line, View
from belzebub.plot import style
from belzebub.plot.boards import Diagram, lone_board

_MOST_LETTERS, _MOST_LINES = 40, 24


def draw_state(ax: Axes, view: View, line: Line, *, flipped: bool = False) -> Diagram | None:
    """Fill the axes with the state after `line`. A chess board has the line as numbered arrows."""
    if (board := view.board(line, history=False)) is None:
        style.canvas(ax, -0.05, 8.05, -0.05, 8.05)
        write_state(ax, view, line)
        return None
    diagram = lone_board(ax, board, flipped)
    for number, move in enumerate(line, 1):
        diagram.arrow(move, number=str(number))
    return diagram


def write_state(ax: Axes, view: View, line: Line) -> None:
    """The state's text, in the square from (0, 0) to (8, 8). matplotlib cannot draw an SVG."""
    picture = view.picture(line)
    rows = [
        part
        for row in (picture.text if picture else "").expandtabs().splitlines()
        for part in textwrap.wrap(row, _MOST_LETTERS, drop_whitespace=False) or [""]
    ]
    rows = rows if len(rows) <= _MOST_LINES else [*rows[: _MOST_LINES - 1], "…"]
    size = min(1.1, 5.8 / max(1, len(rows)), 11.5 / max([1, *map(len, rows)]))
    ax.add_artist(Rectangle((0, 0), 8, 8, fc="none", ec=style.FAINT, lw=1.5))
    text = "\n".join(rows)
    style.label(ax, 4, 4, text, size, family="monospace", va="center", ma="left", gid="state")
