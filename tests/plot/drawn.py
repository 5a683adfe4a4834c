"""Ways to read back what a figure has drawn."""

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP3PPP/R1BQKB1R w KQ - 0 8"
MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
CHECKMATED = "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1"
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def bare():
    """Axes that pyplot knows nothing of."""
    figure = Figure(figsize=(9, 5), dpi=50)
    FigureCanvasAgg(figure)
    return figure.add_subplot()


def texts(ax, gid=None):
    return [text.get_text() for text in ax.texts if gid in (None, text.get_gid())]


def lines(ax, gid):
    return [line for line in ax.lines if line.get_gid() == gid]


def title(ax):
    return " ".join(ax.get_title().split())


def caption(ax):
    return " ".join(ax.get_xlabel().split())


def panel(ax, name):
    return next(child for child in ax.child_axes if child.get_label() == name)


def pieces(ax):
    """The pieces of each board, by square, for boards seen from White's side at the origin."""
    boards = [each.placed for each in ax.collections if hasattr(each, "placed")]
    return [{8 * int(y) + int(x): piece for (x, y), piece in each.items()} for each in boards]
