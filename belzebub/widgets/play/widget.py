"""Play against Belzebub, and look into the search behind any of its moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import chess
import chess.pgn

from belzebub.api import Result, search
from belzebub.api.root import Position, read_board
from belzebub.api.search import Task
from belzebub.engine.errors import InputError, one_of, whole_number
from belzebub.engine.limits import Limits
from belzebub.engine.options import Options
from belzebub.explorer.outline import Data
from belzebub.frontend import assets
from belzebub.games.chess.convert import COLOUR_NAMES, numbered_line, score_text
from belzebub.notation import read_move
from belzebub.play.endings import ending
from belzebub.trace import Trace, record
from belzebub.trace.sentences.words import count
from belzebub.widgets.common.driven import Driven, Exploring, board_view, draw_position, move_list

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_NODES = 1_000_000
"""Where a move's search stops unless `nodes` says otherwise, so that it can always be recorded."""
_LEVELS = (*(Limits(depth) for depth in range(1, 7)), Limits(seconds=1), Limits(seconds=5))


def play_against(
    position: Position | None = None,
    colour: str | chess.Color | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    options: Options | None = None,
) -> Game:
    """A board on which you play Belzebub, from `position` or from the start.

    `colour` is yours, "white" or "black": by default, the side to move. The limits and `options`
    are those of `search`, for each of its moves.
    """
    board = chess.Board() if position is None else read_board(position, "play_against")
    task = Task(chess.Board(), depth, nodes, seconds, options, None, None)  # It checks them.
    return Game(board, board.turn if colour is None else _side(colour), task.limits, task.options)


def _side(colour: object) -> chess.Color:
    if isinstance(colour, bool):
        return colour
    name = colour.lower() if isinstance(colour, str) else colour
    return one_of("colour", name, ("white", "black")) == "white"


def _level_name(limits: Limits) -> str:
    parts = (
        limits.depth and f"Depth {limits.depth}",
        limits.nodes and count(limits.nodes, "node"),
        limits.seconds and f"{limits.seconds:g} s a move",
    )
    return ", ".join(part for part in parts if part)


@dataclass(frozen=True)
class _Thought:
    result: Result
    depth_limit: int | None


class _Table(Driven):
    """The game itself, and the board, moves and buttons that show it."""

    _esm = assets.script("widgets/play/game.js")
    _css = assets.styles("widgets/common/driven.css", "widgets/common/game.css")

    def __init__(
        self,
        start: chess.Board,
        colour: chess.Color,
        limits: Limits,
        options: Options,
        explore: Callable[[int | None], object],
    ) -> None:
        self.start, self.board, self.colour = start, start.copy(), colour
        self.limits, self.options, self.explore = limits, options, explore
        self.levels = list(dict.fromkeys([*_LEVELS, limits]))
        self.thoughts: dict[int, _Thought] = {}
        """The search behind each of the engine's moves, by its index in the move stack."""
        self.explored: int | None = None
        self.busy = ""
        super().__init__()

    def _do_move(self, move: str | chess.Move) -> None:
        if end := ending(self.board):
            raise InputError(f"the game is over: {end[1]}")
        if self.board.turn != self.colour:
            raise InputError("it is Belzebub's turn")
        self.board.push(read_move(self.board, move))
        self._do_reply()

    def _do_reply(self) -> None:
        if self.board.turn == self.colour or ending(self.board):
            return
        limits = self.limits
        try:
            self.busy = "Belzebub is thinking…"
            self._show()
            result = search(
                self.board,
                limits.depth,
                nodes=limits.nodes or MOST_NODES,
                seconds=limits.seconds,
                options=self.options,
                progress=False,
            )
            self.thoughts[len(self.board.move_stack)] = _Thought(result, limits.depth)
            self.board.push(result.move)
        finally:
            self.busy = ""
            self._show()

    def _last_own_move(self) -> int | None:
        plies = range(len(self.start.move_stack), len(self.board.move_stack))
        return max((ply for ply in plies if ply not in self.thoughts), default=None)

    def _do_take_back(self) -> None:
        if (ply := self._last_own_move()) is not None:
            self._go_back(ply)

    def _do_new_game(self, colour: str) -> None:
        self.colour = _side(colour)
        self._go_back(len(self.start.move_stack))
        self._do_reply()

    def _go_back(self, plies: int) -> None:
        while len(self.board.move_stack) > plies:
            self.board.pop()
        self.thoughts = {ply: thought for ply, thought in self.thoughts.items() if ply < plies}
        if self.explored not in self.thoughts:
            self.explore(None)

    def _do_level(self, level: int) -> None:
        self.limits = self.levels[level]

    def _do_explore(self, ply: int | None) -> None:
        try:
            self.busy = "Recording the search…"
            self._show()
            self.explore(ply)
        finally:
            self.busy = ""

    def pgn(self) -> str:
        game, end = chess.pgn.Game.from_board(self.board), ending(self.board)
        game.headers[COLOUR_NAMES[self.colour]] = "You"
        game.headers[COLOUR_NAMES[not self.colour]] = "Belzebub"
        game.headers["Result"] = end[0] if end else "*"
        return game.accept(chess.pgn.StringExporter()) + "\n"

    def _describe(self) -> Data:
        board, end = self.board, ending(self.board)
        is_playing = not end and not self.busy
        status = "Your move" + ": you are in check" * board.is_check() + "."
        if end:
            status = f"{end[1]}: {end[0].replace('1/2', '½').replace('-', '–')}."
        elif board.turn != self.colour:
            status = "Belzebub has not moved yet."
        last = ""
        if thought := self.thoughts.get(len(board.move_stack) - 1):
            result = thought.result
            last = (
                f"Belzebub played {result.san}: {score_text(result.score)} for "
                f"{COLOUR_NAMES[not self.colour]}, depth {result.depth}, "
                f"{count(result.nodes, 'node')}."
            )
        return {
            "board": board_view(board, movable=is_playing and board.turn == self.colour),
            "colour": chess.COLOR_NAMES[self.colour],
            "status": self.busy or status,
            "last": last,
            "isStalled": is_playing and board.turn != self.colour,
            "canTakeBack": not self.busy and self._last_own_move() is not None,
            "moves": move_list(board),
            "searched": list(self.thoughts),
            "explored": self.explored,
            "levels": [_level_name(level) for level in self.levels],
            "level": self.levels.index(self.limits),
            "pgn": self.pgn(),
        }

    def _summary(self) -> str:
        plies = count(len(self.board.move_stack), "ply")
        return f"you play {COLOUR_NAMES[self.colour]}, {plies} played"


class Game(Exploring):
    """A game against Belzebub. `play_against` makes one."""

    def __init__(
        self, start: chess.Board, colour: chess.Color, limits: Limits, options: Options
    ) -> None:
        self._table = _Table(start, colour, limits, options, self._explore)
        super().__init__(self._table)
        self._table._do_reply()

    @property
    def board(self) -> chess.Board:
        """A copy of the position, with the game's moves."""
        return self._table.board.copy()

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while play goes on."""
        end = ending(self._table.board)
        return end[0] if end else "*"

    def move(self, move: str | chess.Move) -> None:
        """Play your move, and let Belzebub reply."""
        self._table._do_move(move)
        self._table._show()

    def take_back(self) -> None:
        """Undo your last move, and the reply to it."""
        self._table._do_take_back()
        self._table._show()

    def pgn(self) -> str:
        """The game so far."""
        return self._table.pgn()

    def trace(self, ply: int = -1) -> Trace:
        """Record the very search behind Belzebub's move at `board.move_stack[ply]`."""
        table, plies = self._table, len(self._table.board.move_stack)
        if not table.thoughts:
            raise InputError("Belzebub has not moved yet")
        thought = table.thoughts.get(whole_number("ply", ply, -plies, plies - 1) % plies)
        if thought is None:
            raise InputError(f"ply {ply} is not Belzebub's move; these are: {list(table.thoughts)}")
        # A search that the clock stopped is the same as one that stops at that node.
        board, nodes = thought.result.board or chess.Board(), thought.result.nodes
        return record(
            board,
            thought.depth_limit,
            nodes=nodes,
            options=table.options,
            progress=False,
            max_nodes=nodes + 1,
        )

    def _explore(self, ply: int | None) -> None:
        explorer = None
        if ply is not None:
            trace = self.trace(ply)
            move = numbered_line(trace.result.board or chess.Board(), [trace.result.move])
            flipped = not self._table.colour
            explorer = trace.explore(title=f"The search behind {move}", flipped=flipped)
        self._open(explorer)
        self._table.explored = ply

    def _summary(self) -> str:
        return self._table._summary()

    def _draw(self, figure: Figure) -> None:
        table = self._table
        lines = [f"You play {COLOUR_NAMES[table.colour]}.", f"{_level_name(table.limits)}."]
        words = "Play against Belzebub", lines, "Run this cell to play."
        draw_position(figure, table.board, not table.colour, *words)
