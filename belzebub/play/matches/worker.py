"""Belzebub as a match player, in a process of its own: both ends of the pipe.

A student's function may raise, loop or kill its process, so it never runs in the referee's.
The process is a fresh interpreter that is sent the options by cloudpickle. Unlike one from
`multiprocessing` it does not import the user's script, which so needs no `__main__` guard.
"""

import gc
import json
import os
import queue
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import astuple
from typing import Any

import chess

from belzebub.engine.hooks import Hooks
from belzebub.engine.limits import Limits
from belzebub.engine.options import Options
from belzebub.engine.transposition import Slots
from belzebub.play.matches.packing import unpack
from belzebub.play.matches.players import Player
from belzebub.play.matches.process import Forfeit, Process
from belzebub.play.matches.seat import Clocks, Reply, Seat
from belzebub.play.timing import Allowance, think

_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_HEARTBEAT = 0.1


class WorkerSeat(Seat):
    """The referee's end."""

    default_timeout = 10.0

    def __init__(self, player: Player, packed: str, timeout: float | None) -> None:
        # Fixed hashes keep the order of a student's sets the same from run to run.
        command = [sys.executable, "-c", _BOOT, *map(str, sys.path)]
        super().__init__(player, Process(command, {"PYTHONHASHSEED": "0"}), timeout)
        self.packed = packed
        self.known = 0

    def new_game(self, root: chess.Board, limits: Limits, clocks: Clocks | None, seed: int) -> None:
        self.known = 0
        self.process.send(json.dumps({"options": self.packed, "fen": root.fen(), "seed": seed}))
        self._answer(self.start_up_deadline())

    def show(self, board: chess.Board) -> None:
        """The new moves go with the request, which saves waking the process twice."""

    def choose(self, board: chess.Board, limits: Limits, clocks: Clocks | None) -> Reply:
        moves = [move.uci() for move in board.move_stack[self.known :]]
        self.known = len(board.move_stack)
        clock = clocks and (clocks.own, clocks.increment)
        deadline = self.deadline(limits, clocks)
        self.process.send(json.dumps({"moves": moves, "limits": astuple(limits), "clock": clock}))
        while not (answer := self._answer(deadline)):
            if clocks is None:  # A deep search may take as long as it likes, while it gets on.
                deadline = self.deadline(limits, clocks)
        return Reply(**answer)

    def close(self, politely: bool = False) -> None:
        self.process.close(grace=0.5 if politely else 0)

    def _answer(self, deadline: float) -> dict[str, Any]:
        while not (line := self.process.receive(deadline)).startswith("{"):
            pass  # Something that Python printed as it started.
        answer: dict[str, Any] = json.loads(line)
        if "error" in answer:
            raise Forfeit(answer["error"])
        return answer


class _Heartbeat(Hooks):
    def __init__(self, send: Callable[..., None]) -> None:
        self.send = send
        self.last = time.perf_counter()

    def progress(self, nodes: int) -> None:
        if (now := time.perf_counter()) > self.last + _HEARTBEAT:
            self.last = now
            self.send()


def serve() -> None:
    """The player's end: answer requests until the referee goes away."""
    # The pipes move aside, so that a student's `print` or `input` cannot get into them.
    source, sink = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        for line in source:
            requests.put(line)
        os._exit(0)  # Even out of an endless loop: no orphan is left burning a core.

    def send(**answer: object) -> None:
        sink.write(json.dumps(answer).encode() + b"\n")
        sink.flush()

    threading.Thread(target=listen, daemon=True).start()
    gc.freeze()
    board, options = chess.Board(), Options()
    slots: Slots = {}
    while True:
        request = json.loads(requests.get())
        try:
            if "options" in request:
                board, options = chess.Board(request["fen"]), _fresh_options(request)
                slots.clear()
                send()
                continue
            for move in request["moves"]:
                board.push(chess.Move.from_uci(move))
            depth, nodes, seconds = request["limits"]
            allowance = Allowance(seconds, seconds) if seconds else None
            if request["clock"]:
                allowance = Allowance.on_clock(*request["clock"])
            hooks = [_Heartbeat(send)]
            result = think(
                board, options, allowance, depth=depth, nodes=nodes, hooks=hooks, slots=slots
            )
            send(move=result.move.uci(), score=result.score, depth=result.depth)
        except BaseException as error:
            send(error=_explain(error))


def _fresh_options(request: dict[str, Any]) -> Options:
    """Fresh options and seeds for each game, so that none depends on which came before it."""
    options = unpack(request["options"])
    random.seed(request["seed"])
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(request["seed"])
    return options


def _explain(error: BaseException) -> str:
    """The exception, the line of the user's that raised it, and the position."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    place = f" in {theirs[0].name}, line {theirs[0].lineno}" if theirs else ""
    notes = "".join(f". {note[:400]}" for note in getattr(error, "__notes__", [])[-1:])
    return f"{type(error).__name__}{place}: {str(error)[:300].rstrip('.')}{notes}"
