"""Widgets whose state lives in Python: the browser draws `_view`, and reports what the user does.

`act("move", { uci })` in driven.js calls `_do_move(uci=...)` here.
"""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Any

import chess
import ipywidgets
import traitlets

from belzebub.engine.errors import InputError
from belzebub.explorer.outline import Data
from belzebub.frontend.widget import Pictured, Widget
from belzebub.games.chess.convert import san_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Driven(Widget):
    """A subclass gives `_describe`, and a `_do_` method for each action."""

    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(_view=self._describe() | {"error": ""}, **traits)
        self.on_msg(self._act)

    def _describe(self) -> Data:
        """All that the browser needs to draw the widget."""
        raise NotImplementedError

    def _show(self, error: str = "") -> None:
        self._view = self._describe() | {"error": error}

    def _act(self, _: object, message: Data, buffers: object = None) -> None:
        error = ""
        try:
            getattr(self, f"_do_{message['action']}")(**message["about"])
        except InputError as problem:
            error = str(problem)
        except KeyboardInterrupt:
            error = "Interrupted."
        except Exception as problem:  # Jupyter would hide it in a log. A user's function may raise.
            error = failure(problem)
        self._show(error)


class Exploring(Pictured, ipywidgets.VBox):  # type: ignore[misc]
    """Some controls, and below them the explorer on the latest search."""

    def __init__(self, *controls: ipywidgets.Widget) -> None:
        self._controls = controls
        self.explorer: Any = None
        """The explorer on show, or None."""
        super().__init__(controls)

    def _open(self, explorer: Any) -> None:
        """Show this explorer, or none. The last is closed, or its trace would never be freed."""
        last, self.explorer = self.explorer, explorer
        self.children = self._controls if explorer is None else (*self._controls, explorer)
        if last is not None:
            _close(last)

    def close(self) -> None:
        """Close this widget and all that it holds."""
        for child in self.children:
            _close(child)
        super().close()


def _close(widget: Any) -> None:
    for name in "layout", "style":
        if widget.has_trait(name):
            getattr(widget, name).close()
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.close()


def failure(error: BaseException) -> str:
    """An exception in one line, with its notes."""
    return " ".join([f"{type(error).__name__}: {error}.", *getattr(error, "__notes__", ())])


def board_view(board: chess.Board, *, movable: bool = False) -> Data:
    """What board.js draws for a position, and the moves that mover.js may offer."""
    last = board.peek() if board.move_stack else None
    marks = [(last.from_square, "last"), (last.to_square, "last")] if last else []
    if (king := board.king(board.turn)) is not None and board.is_check():
        marks.append((king, "check"))
    return {
        "fen": board.fen(),
        "marks": [{"square": square, "kind": kind} for square, kind in marks],
        "legal": [move.uci() for move in board.legal_moves] if movable else [],
    }


def move_list(board: chess.Board) -> list[Data]:
    """The moves that led to a position, as moves.js lists them."""
    root = board.root()
    return [
        {"number": ply // 2 + 1, "isWhite": ply % 2 == 0, "san": name}
        for ply, name in enumerate(san_line(root, board.move_stack), root.ply())
    ]


def draw_position(
    figure: Figure, board: chess.Board, flipped: bool, title: str, lines: list[str], hint: str
) -> None:
    """A still: a board, with a few words beside it."""
    from belzebub.plot import style
    from belzebub.plot.boards import lone_board

    lone_board(figure.add_axes((0, 0.01, 0.4, 0.98)), board, flipped)
    wrapped = (textwrap.fill(line, 58, max_lines=3, placeholder=" …") for line in lines if line)
    figure.text(0.42, 0.94, title, va="top", size=13, weight="bold")
    figure.text(0.42, 0.8, "\n".join(wrapped), va="top", size=11, linespacing=1.5, parse_math=False)
    figure.text(0.42, 0.09, hint, size=10, color=style.MUTED)
