"""The workbench: choose a position and the switches, search, and explore."""

from __future__ import annotations

import html
import os
import threading
import time
import warnings
from typing import TYPE_CHECKING

import chess
import chess.pgn
import ipywidgets

from belzebub.api.progress import REFRESH
from belzebub.api.root import Position, read_board
from belzebub.engine.errors import InputError, whole_number
from belzebub.engine.hooks import Hooks, StopSearch
from belzebub.engine.options import Options
from belzebub.engine.scores import MAX_DEPTH
from belzebub.notation import InputWarning, read_position
from belzebub.notation.files import text_of
from belzebub.notation.languages import ENGLISH, FOREIGN, find_language
from belzebub.trace import Trace, record
from belzebub.trace.sentences.words import count
from belzebub.widgets.common.driven import Exploring, draw_position, failure
from belzebub.widgets.workbench.editor import Editor
from belzebub.widgets.workbench.switches import Switches, field, row

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def workbench(
    position: Position | None = None,
    depth: int = 4,
    *,
    options: Options | None = None,
    game: int | None = None,
    move: int | str | None = None,
    language: str | None = None,
    max_nodes: int = 500_000,
) -> Workbench:
    """Paste a position or a game or move the pieces, set the switches, and explore the search.

    The arguments are what the controls start with; `game`, `move` and `language` are those of
    `read_position`. A search stops at `max_nodes`, however deep it was asked to go.
    """
    letters = find_language(language)
    bench = Workbench(
        _as_text(position),
        whole_number("depth", depth, 1, MAX_DEPTH),
        _checked(Options() if options is None else options),
        whole_number("max_nodes", max_nodes, 1, 100_000_000),
    )
    bench._game.value = "" if game is None else str(game)
    bench._move.value = "" if move is None else str(move)
    bench._language.value = letters.name if letters and letters != ENGLISH else ""
    return bench


def _checked(options: object) -> Options:
    if not isinstance(options, Options):
        raise InputError(f"options must be an Options, such as Options(), not {options!r}")
    return options


def _as_text(position: Position | None) -> str:
    if position is None or isinstance(position, str):
        return position or ""
    if isinstance(position, os.PathLike):
        return text_of(position, None, [])
    board = read_board(position, "the workbench")
    if not board.move_stack:
        return board.fen()
    return chess.pgn.Game.from_board(board).accept(chess.pgn.StringExporter())


class _Watcher(Hooks):
    """Shows a search's progress, and stops it on request."""

    def __init__(self, bench: Workbench) -> None:
        self.bench, self.depth, self.due, self.must_stop = bench, 0, 0.0, False

    def root_search(self, depth: int, alpha: int, beta: int) -> None:
        self.depth = depth

    def progress(self, nodes: int) -> None:
        if self.must_stop:
            raise StopSearch
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + REFRESH
            self.bench._bar.value = nodes
            self.bench._say(f"Searching depth {self.depth}: {count(nodes, 'node')}…")


class Workbench(Exploring):
    """`workbench` makes one. Whatever its controls do can be done from Python too."""

    def __init__(self, text: str, depth: int, options: Options, max_nodes: int) -> None:
        self.trace: Trace | None = None
        """The latest search, or None before the first."""
        self._max_nodes = max_nodes
        self._watcher: _Watcher | None = None
        self._error = ""
        self._editor, self._switches = Editor(self._forget_text), Switches(options)
        hint = "Paste a FEN, a PGN game or some moves, or move the pieces on the board"
        self._text = field(ipywidgets.Textarea, "Position", "auto", placeholder=hint, rows=4)
        self._game = field(ipywidgets.Text, "Game", "90px", placeholder="1")
        self._move = field(ipywidgets.Text, "Before move", "150px", placeholder="end")
        languages = {"English": ""} | {each.name.capitalize(): each.name for each in FOREIGN}
        self._language = field(ipywidgets.Dropdown, "Language", "170px", options=languages)
        self._depth = field(ipywidgets.BoundedIntText, "Depth", "95px", min=1, max=MAX_DEPTH)
        self._depth.value, self._text.value = depth, text
        self._button = ipywidgets.Button(description="Search", layout={"width": "84px"})
        self._button.button_style = "primary"
        again = ipywidgets.Button(description="Read again", layout={"width": "auto"})
        again.on_click(self._read)
        self._bar = field(ipywidgets.IntProgress, "Nodes", "auto", max=max_nodes)
        self._bar.layout.display = "none"
        self._notes, self._status = ipywidgets.HTML(), ipywidgets.HTML()
        form = [
            *(self._text, row(self._game, self._move, self._language, again), self._notes),
            *(self._switches.box, row(self._switches.preset, self._depth, self._button)),
            *(self._bar, self._status),
        ]
        self._editor.layout.flex = "0 1 310px"
        right = ipywidgets.VBox(form, layout={"flex": "1 1 350px", "min_width": "0"})
        both = row(self._editor, right)
        both.layout.align_items, both.layout.margin = "flex-start", "0 0 8px"
        super().__init__(both)
        self.add_class("bz-workbench")
        self._button.on_click(self._press)
        for control in self._text, self._game, self._move, self._language:
            control.observe(self._read, "value")
        self._read()

    @property
    def position(self) -> chess.Board:
        """A copy of the position on the board. Setting it is like pasting one."""
        return self._editor.board.copy()

    @position.setter
    def position(self, position: Position) -> None:
        self._text.value = _as_text(position)
        self._game.value = self._move.value = ""
        self._read()

    @property
    def depth(self) -> int:
        """How many plies deep to search."""
        return int(self._depth.value)

    @depth.setter
    def depth(self, depth: int) -> None:
        self._depth.value = whole_number("depth", depth, 1, MAX_DEPTH)

    @property
    def options(self) -> Options:
        """The switches. Your own `evaluate` and `order` stay when one is changed by hand."""
        return self._switches.options

    @options.setter
    def options(self, options: Options) -> None:
        self._switches.options = _checked(options)

    def search(self) -> Trace:
        """Do as the Search button does, wait for it, and return the trace."""
        if self._watcher is not None:
            raise InputError("a search is running already: wait for it, or press Stop")
        return self._search(self._begin())

    def _read(self, _: object = None) -> None:
        """Put the pasted position on the board, or say what is wrong with it."""
        game, move = self._game.value.strip(), self._move.value.strip()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                board = read_position(
                    self._text.value if self._text.value.strip() else "start",
                    game=int(game) if game.isdecimal() and len(game) < 10 else game or None,
                    move=move or None,
                    language=self._language.value or None,
                )
            except InputError as error:
                self._error = str(error)
                self._notes.value = _lines([f"Error: {error}"], "alert")
                return
        self._error = ""
        notes = [f"Note: {each.message}".replace("with game=", "under Game") for each in caught]
        self._notes.value = _lines(notes, "status")
        self._editor.load(board)

    def _forget_text(self) -> None:
        """Once a piece is moved, the board counts. The text stays: it may be hard to retype."""
        self._error = self._notes.value = ""

    def _say(self, text: str, role: str = "status") -> None:
        self._status.value = _lines([text], role)

    def _begin(self) -> _Watcher:
        self._watcher = _Watcher(self)
        self._button.description, self._bar.value, self._bar.layout.display = "Stop", 0, None
        return self._watcher

    def _press(self, _: object) -> None:
        if self._watcher is not None:
            self._watcher.must_stop = True
            return
        watcher = self._begin()

        def search() -> None:
            try:
                self._search(watcher)
            except (Exception, KeyboardInterrupt):
                return  # It is on show, and there is no caller to tell.

        try:
            # In a thread of its own, the search leaves the kernel free to hear Stop.
            threading.Thread(target=search, daemon=True).start()
        except RuntimeError:  # Pyodide has no threads.
            search()

    def _search(self, watcher: _Watcher) -> Trace:
        cap, depth = self._max_nodes, self.depth
        try:
            if self._error:
                raise InputError(self._error)
            trace = record(
                self.position,
                depth,
                nodes=cap,
                options=self.options,
                hooks=watcher,
                progress=False,
                max_nodes=cap,
            )
            self._open(trace.explore())
            self.trace = trace
            self._say(_outcome(trace, watcher.must_stop, cap))
            return trace
        except InputError as error:
            self._say(f"Nothing was searched: {error}", "alert")
            raise
        except KeyboardInterrupt:
            self._say("The search was interrupted.")
            raise
        except Exception as error:
            self._say(failure(error), "alert")
            raise
        finally:
            self._watcher = None
            self._button.description, self._bar.layout.display = "Search", "none"

    def close(self) -> None:
        """Stop any search, and close this widget and all that it holds."""
        if self._watcher is not None:
            self._watcher.must_stop = True
        super().close()

    def _summary(self) -> str:
        position = f"error: {self._error}" if self._error else self._editor.board.fen()
        return f"{position}, depth {self.depth}, {self.options!r}"

    def _draw(self, figure: Figure) -> None:
        lines = [f"Depth {self.depth}, {self.options!r}", self._error]
        if self.trace is not None:
            lines.append(_outcome(self.trace, False, self._max_nodes))
        hint = "Run this cell to paste a position, set the switches and search."
        draw_position(figure, self._editor.board, False, "The workbench", lines, hint)


def _outcome(trace: Trace, was_stopped: bool, cap: int) -> str:
    result, root = trace.result, trace._root
    if result.move is None:
        return f"{root.player(0)} has no legal move."
    start = "Stopped. " if was_stopped else ""
    if trace._task.stopped and result.nodes == cap:
        start = f"Stopped at the cap of {count(cap, 'node')}. "
    if not result.depth:
        return f"{start}No depth was finished, so {result.san} is only a guess."
    return (
        f"{start}{result.san} scores {root.score_text(result.score)} for {root.player(0)} "
        f"at depth {result.depth}, in {count(result.nodes, 'node')}."
    )


def _lines(texts: list[str], role: str) -> str:
    # MathJax would take the text between two dollar signs, which PGN is full of, for a formula.
    start = f'<div role="{role}" class="bz bz-note tex2jax_ignore mathjax_ignore">'
    return "".join(f"{start}{html.escape(text)}</div>" for text in texts)
