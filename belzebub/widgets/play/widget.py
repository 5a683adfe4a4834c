"""Play against Belzebub, and look into the search behind any of its moves."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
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
from belzebub.widgets.common.boards import board_view, draw_position, move_list
from belzebub.widgets.common.exploring import Exploring
from belzebub.widgets.common.job import Job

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
) -> PlayAgainst:
    """A board on which you play Belzebub, from `position` or from the start.

    `colour` is yours, "white" or "black": by default, the side to move. The limits and `options`
    are those of `search`, for each of its moves.
    """
    board = chess.Board() if position is None else read_board(position, "play_against")
    task = Task(chess.Board(), depth, nodes, seconds, options, None, None)  # It checks them.
    return PlayAgainst(
        board, board.turn if colour is None else _side(colour), task.limits, task.options
    )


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


@dataclass
class _Sitting:
    board: chess.Board
    colour: chess.Color
    thoughts: dict[int, _Thought] = field(default_factory=dict)
    date: datetime.date = field(default_factory=datetime.date.today)


class PlayAgainst(Exploring):
    """A game against Belzebub. `play_against` makes one."""

    _esm = assets.script("widgets/play/game.js")

    def __init__(
        self, start: chess.Board, colour: chess.Color, limits: Limits, options: Options
    ) -> None:
        self._first, self._limits, self._options = start, limits, options
        self._levels = list(dict.fromkeys([*_LEVELS, limits]))
        self._now = _Sitting(start.copy(), colour)
        self._shelved: list[_Sitting] = []
        self._explored: int | None = None
        super().__init__()
        self._reply(self._run)

    @property
    def board(self) -> chess.Board:
        """A copy of the position, with the game's moves."""
        return self._now.board.copy()

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while play goes on."""
        end = ending(self._now.board)
        return end[0] if end else "*"

    def move(self, move: str | chess.Move) -> None:
        """Play your move, and let Belzebub reply."""
        self._play(move)
        self._show()
        self._reply(self._run)

    def take_back(self) -> None:
        """Undo your last move, and the reply to it."""
        if (ply := self._last_own_move()) is not None:
            self._cancel()
            now = self._now
            while len(now.board.move_stack) > ply:
                now.board.pop()
            now.thoughts = {n: thought for n, thought in now.thoughts.items() if n < ply}
            if self._explored not in now.thoughts:
                self._do_explore(None)
        self._show()

    def pgn(self) -> str:
        """The game so far."""
        now = self._now
        game = chess.pgn.Game.from_board(now.board)
        game.headers["Date"] = f"{now.date:%Y.%m.%d}"
        game.headers[COLOUR_NAMES[now.colour]] = "You"
        game.headers[COLOUR_NAMES[not now.colour]] = "Belzebub"
        game.headers["Result"] = self.result
        return game.accept(chess.pgn.StringExporter()) + "\n"

    def trace(self, ply: int = -1) -> Trace:
        """Record the very search behind Belzebub's move at `board.move_stack[ply]`."""
        return self._record(self._thought(ply))

    def _thought(self, ply: int) -> _Thought:
        thoughts, plies = self._now.thoughts, len(self._now.board.move_stack)
        if not thoughts:
            raise InputError("Belzebub has not moved yet")
        thought = thoughts.get(whole_number("ply", ply, -plies, plies - 1) % plies)
        if thought is None:
            raise InputError(f"ply {ply} is not Belzebub's move; these are: {list(thoughts)}")
        return thought

    def _record(self, thought: _Thought, job: Job[Trace] | None = None) -> Trace:
        # A search that the clock or Stop ended is the same as one that ends at that node.
        board, nodes = thought.result.board or chess.Board(), thought.result.nodes
        return record(
            board,
            thought.depth_limit,
            nodes=nodes,
            options=self._options,
            hooks=job,
            progress=False,
            max_nodes=nodes + 1,
        )

    def _play(self, move: str | chess.Move) -> None:
        board = self._now.board
        if end := ending(board):
            raise InputError(f"the game is over: {end[1]}")
        if board.turn != self._now.colour:
            raise InputError("it is Belzebub's turn")
        board.push(read_move(board, move))

    def _reply(self, how: Callable[[Job[Result]], None]) -> None:
        now, limits = self._now, self._limits
        if now.board.turn == now.colour or ending(now.board):
            return
        board, nodes = now.board.copy(), limits.nodes or MOST_NODES

        def think(job: Job[Result]) -> Result:
            return search(
                board,
                limits.depth,
                nodes=nodes,
                seconds=limits.seconds,
                options=self._options,
                hooks=job,
                progress=False,
            )

        def finish(job: Job[Result], result: Result) -> None:
            now.thoughts[len(now.board.move_stack)] = _Thought(result, limits.depth)
            now.board.push(result.move)

        self._cancel()
        how(Job("Belzebub is thinking", think, finish))

    def _last_own_move(self) -> int | None:
        plies = range(len(self._first.move_stack), len(self._now.board.move_stack))
        return max((ply for ply in plies if ply not in self._now.thoughts), default=None)

    def _do_move(self, move: str) -> None:
        self._play(move)
        self._reply(self._start)

    def _do_reply(self) -> None:
        self._reply(self._start)

    def _do_take_back(self) -> None:
        self.take_back()

    def _do_new_game(self, colour: str) -> None:
        self._turn_to(_Sitting(self._first.copy(), _side(colour)), len(self._shelved))

    def _do_last_game(self) -> None:
        if self._shelved:
            self._turn_to(self._shelved.pop(), 0)

    def _turn_to(self, sitting: _Sitting, place: int) -> None:
        self._cancel()
        if self._last_own_move() is not None:
            self._shelved.insert(place, self._now)
        self._now = sitting
        self._do_explore(None)
        self._reply(self._start)

    def _do_level(self, level: int) -> None:
        self._limits = self._levels[level]

    def _do_explore(self, ply: int | None) -> None:
        if ply is None:
            self._open(None)
            self._explored = None
        elif self._job is None:
            thought = self._thought(ply)

            def finish(job: Job[Trace], trace: Trace) -> None:
                if not job.must_stop:
                    move = numbered_line(trace.result.board or chess.Board(), [trace.result.move])
                    title = f"The search behind {move}"
                    self._open(trace.explore(title=title, flipped=not self._now.colour))
                    self._explored = ply

            self._start(Job("Recording the search", lambda job: self._record(thought, job), finish))

    def _describe(self) -> Data:
        now = self._now
        board, end = now.board, ending(now.board)
        status = "Your move" + ": you are in check" * board.is_check() + "."
        if end:
            status = f"{end[1]}: {end[0].replace('1/2', '½').replace('-', '–')}."
        elif board.turn != now.colour:
            status = "Belzebub has not moved yet."
        last = ""
        if thought := now.thoughts.get(len(board.move_stack) - 1):
            result = thought.result
            last = (
                f"Belzebub played {result.san}: {score_text(result.score)} for "
                f"{COLOUR_NAMES[not now.colour]}, depth {result.depth}, "
                f"{count(result.nodes, 'node')}."
            )
        return {
            "board": board_view(board, movable=not end and board.turn == now.colour),
            "colour": chess.COLOR_NAMES[now.colour],
            "status": status,
            "last": last,
            "isStalled": not end and self._job is None and board.turn != now.colour,
            "canTakeBack": self._last_own_move() is not None,
            "hasLastGame": bool(self._shelved),
            "moves": move_list(board),
            "searched": list(now.thoughts),
            "explored": self._explored,
            "levels": [_level_name(level) for level in self._levels],
            "level": self._levels.index(self._limits),
            "pgn": self.pgn(),
        }

    def _summary(self) -> str:
        plies = count(len(self._now.board.move_stack), "ply")
        return f"you play {COLOUR_NAMES[self._now.colour]}, {plies} played"

    def __repr__(self) -> str:
        return f"<Game: {self._summary()}>"

    def _draw(self, figure: Figure) -> None:
        now = self._now
        lines = [f"You play {COLOUR_NAMES[now.colour]}.", f"{_level_name(self._limits)}."]
        words = "Play against Belzebub", lines, "Run this cell to play."
        draw_position(figure, now.board, not now.colour, *words)
