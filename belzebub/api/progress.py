"""A line of progress for long jobs, in a terminal or a notebook. It leaves nothing behind.

It is not tqdm, whose notebook bar is a widget: a saved notebook would keep it as "model not found",
nbval would fail any cell that ran long enough to show it, and the engine would load ipywidgets.
"""

import shutil
import sys
import time
from collections.abc import Sequence
from html import escape
from typing import Any, Self

from belzebub.engine.hooks import Hooks
from belzebub.engine.scores import MAX_PLY, Move
from belzebub.games.view import View

PATIENCE = 1.0
"""Seconds before anything is shown, so that quick jobs stay silent."""
REFRESH = 0.2


class Progress:
    """Use it in a `with` block, and call `show` as often as you like."""

    def __init__(self, enabled: bool = True) -> None:
        self._in_notebook = _in_notebook()
        self.enabled = enabled and (self._in_notebook or bool(sys.stderr and sys.stderr.isatty()))
        self._due = time.monotonic() + PATIENCE
        self._handle: Any = None
        self._width = 0

    def is_due(self) -> bool:
        """Would `show` draw anything now?"""
        return self.enabled and time.monotonic() >= self._due

    def show(self, text: str, fraction: float | None = None) -> None:
        """Show `text`, and a bar if the `fraction` done is known."""
        if not self.is_due():
            return
        self._due = time.monotonic() + REFRESH
        if self._in_notebook:
            self._show_in_notebook(text, fraction)
            return
        if fraction is not None:
            text = f"[{'#' * round(20 * fraction):<20}] {text}"
        text = text[: shutil.get_terminal_size().columns - 1]
        print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
        self._width = len(text)

    def _show_in_notebook(self, text: str, fraction: float | None) -> None:
        # The output begins empty and ends empty. nbval ignores the updates in between, so it
        # passes however long the job took, and a saved notebook holds no dead widget.
        if self._handle is None:
            display = sys.modules["IPython.display"].display
            self._handle = display({}, raw=True, display_id=True)
        value = "" if fraction is None else f' value="{fraction:.3f}"'
        html = f"<progress{value}></progress> {escape(text)}"
        self._handle.update({"text/html": html, "text/plain": text}, raw=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._handle is not None:
            self._handle.update({}, raw=True)
        self.make_room()

    def make_room(self) -> None:
        """Wipe the line from a terminal, so that something else can be printed there."""
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class SearchProgress(Hooks):
    """Feeds a `Progress` from a search."""

    def __init__(self, line: Progress, node_limit: int | None, view: View) -> None:
        self.line = line
        self.view = view
        self.node_limit = node_limit
        self.depth = 0
        self.best = ""

    def root_search(self, depth: int, alpha: int, beta: int) -> None:
        self.depth = depth

    def iteration(self, depth: int, score: int, pv: Sequence[Move], nodes: int) -> None:
        if pv:
            self.best = f", best so far {self.view.name((), self.view.public_move(pv[0].number))}"
        self.line.make_room()

    def progress(self, nodes: int) -> None:
        if self.line.is_due():
            fraction = nodes / self.node_limit if self.node_limit else None
            how_far = "to the end" if self.depth == MAX_PLY else f"depth {self.depth}"
            self.line.show(f"Searching {how_far}: {nodes:,} nodes{self.best}", fraction)
