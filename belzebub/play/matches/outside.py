"""Outside engines in a match: the client's side of UCI and of WinBoard.

python-chess has clients too, but they refuse WinBoard engines without `setboard`, Fairy-Max
among them, and they need an event loop that a notebook on Windows does not have.
"""

import contextlib
import re
import time

import chess

from belzebub.engine.errors import InputError, one_of
from belzebub.engine.limits import Limits
from belzebub.engine.scores import MATE, MAX_EVALUATION
from belzebub.play.matches.players import Player, command_line
from belzebub.play.matches.process import Forfeit, Process, Silence
from belzebub.play.matches.seat import Clocks, Reply, Seat

_FEATURE_WAIT = 5.0
"""Seconds after which an engine that has declared no feature is taken to speak version 1."""


class _OutsideSeat(Seat):
    default_timeout = 60.0

    def __init__(self, player: Player, timeout: float | None) -> None:
        super().__init__(player, Process(command_line(player)), timeout)
        self.greeted = False

    def settings(self, offered: list[str]) -> list[tuple[str, object]]:
        """The player's settings under the engine's spelling. A mistyped one is an error."""
        spelling = {name.lower(): name for name in offered}
        what = f"a setting of {self.player.name}"
        return [
            (one_of(what, spelling.get(str(name).lower(), name), offered), value)
            for name, value in self.player.settings.items()
        ]

    def wait_for(self, word: str, deadline: float) -> None:
        while self.process.receive(deadline).split() != word.split():
            pass


def _mate_score(moves: int) -> int:
    return MATE - 2 * moves + 1 if moves > 0 else -MATE - 2 * moves


def _centipawns(score: int) -> int:
    return max(-MAX_EVALUATION, min(score, MAX_EVALUATION))


class UciSeat(_OutsideSeat):
    """An engine that speaks UCI."""

    def new_game(self, root: chess.Board, limits: Limits, clocks: Clocks | None, seed: int) -> None:
        deadline = self.start_up_deadline()
        if not self.greeted:
            self._greet(deadline)
        self.start = "startpos" if root.fen() == chess.STARTING_FEN else f"fen {root.fen()}"
        self.process.send("ucinewgame", "isready")
        self.wait_for("readyok", deadline)

    def _greet(self, deadline: float) -> None:
        self.process.send("uci")
        offered, ranges = [], {}
        hint = "If it is a WinBoard engine, its protocol is xboard"
        try:
            while (line := self.process.receive(deadline)) != "uciok":
                if option := re.match(r"option\s+name\s+(.+?)\s+type\s", line):
                    offered.append(option[1])
                    if ends := re.search(r"\smin\s+(-?\d+)\s+max\s+(-?\d+)", line):
                        ranges[option[1]] = int(ends[1]), int(ends[2])
                elif re.match(r"(Error|Illegal move).*uci$|tellics ", line):
                    raise InputError(f"{self.player.name} does not speak UCI. {hint}")
        except Silence:
            raise Forfeit(f"it did not answer `uci`. {hint}") from None
        for name, value in self.settings(offered):
            # An engine ignores a value out of range, and would play at full strength unnoticed.
            if name in ranges:
                low, high = ranges[name]
                if not (re.fullmatch(r"-?\d+", str(value)) and low <= int(str(value)) <= high):
                    raise InputError(
                        f"{name} of {self.player.name} must be a whole number from {low} to "
                        f"{high}, not {value!r}"
                    )
            text = str(value).lower() if isinstance(value, bool) else value
            self.process.send(f"setoption name {name}" + ("" if text is None else f" value {text}"))
        self.greeted = True

    def show(self, board: chess.Board) -> None:
        moves = " ".join(move.uci() for move in board.move_stack)
        self.process.send(f"position {self.start}" + (f" moves {moves}" if moves else ""))

    def choose(self, board: chess.Board, limits: Limits, clocks: Clocks | None) -> Reply:
        go = {"depth": limits.depth, "nodes": limits.nodes}
        if limits.seconds:
            go["movetime"] = max(1, round(1000 * limits.seconds))
        if clocks:
            white, black = (clocks.own, clocks.other) if board.turn else (clocks.other, clocks.own)
            go |= {"wtime": int(1000 * white), "btime": int(1000 * black)}
            go |= dict.fromkeys(("winc", "binc"), round(1000 * clocks.increment))
        deadline = self.deadline(limits, clocks)
        self.process.send("go " + " ".join(f"{k} {v}" for k, v in go.items() if v is not None))
        reply = Reply()
        while (words := (line := self.process.receive(deadline)).split())[0] != "bestmove":
            score = re.search(r"\sscore\s+(cp|mate)\s+(-?\d{1,9})", line)
            if score and not re.search(r"\sstring\s|\smultipv\s+(?!1\b)", line):
                reply.score = (_mate_score if score[1] == "mate" else _centipawns)(int(score[2]))
                if depth := re.search(r"\sdepth\s+(\d{1,9})", line):
                    reply.depth = int(depth[1])
        reply.move = "".join(words[1:2])
        return reply


class XboardSeat(_OutsideSeat):
    """An engine that speaks the WinBoard protocol."""

    def new_game(self, root: chess.Board, limits: Limits, clocks: Clocks | None, seed: int) -> None:
        if not self.greeted:
            self._greet()
        self.known = 0
        send = self.process.send
        send("new", "force", "easy", "post")
        if root.fen() != chess.STARTING_FEN:
            send(*self._set_up(root))
        if limits.nodes:
            if self.features.get("nps") != "1" or clocks or limits.seconds:
                raise InputError(
                    f"{self.player.name} cannot be limited by nodes: a WinBoard engine must "
                    "declare nps=1, and have no time limit. Give it a depth or seconds of its own"
                )
            send("nps 1", f"st {limits.nodes}")
        elif clocks:
            minutes, seconds = divmod(max(1, int(clocks.own)), 60)
            base = f"{minutes}:{seconds:02}" if seconds else minutes
            send(f"level 0 {base} {clocks.increment:g}")
        else:
            send(f"st {limits.seconds or self.timeout:g}")
        if limits.depth:
            send(f"sd {limits.depth}")
        self._catch_up(self.start_up_deadline())

    def _greet(self) -> None:
        self.features: dict[str, str] = {}
        self.pings = 0
        offered = []
        self.process.send("xboard", "protover 2")
        deadline = time.perf_counter() + _FEATURE_WAIT
        with contextlib.suppress(Silence):
            while self.features.get("done") != "1":
                if not (line := self.process.receive(deadline)).startswith("feature"):
                    continue
                for name, value in re.findall(r'(\w+)=("[^"]*"|\S+)', line):
                    self.features[name] = value = value.strip('"')
                    self.process.send(f"{'rejected' if name == 'san' else 'accepted'} {name}")
                    if name == "option":
                        offered.append(value.partition(" -")[0])
                    elif (name, value) == ("done", "0"):
                        deadline = self.start_up_deadline()
        commands = {"memory": "memory", "cores": "smp"}
        offered += [name for name in commands if self.features.get(commands[name]) == "1"]
        for name, setting in self.settings(offered):
            text = int(setting) if isinstance(setting, bool) else setting
            option = f"option {name}" + ("" if text is None else f"={text}")
            self.process.send(f"{name} {text}" if name in commands else option)
        # Without `ping`, the end of one game's output cannot be told from the next one's start.
        self.reusable = self.features.get("ping") == "1" and self.features.get("reuse") != "0"
        self.greeted = True

    def _set_up(self, root: chess.Board) -> list[str]:
        if self.features.get("setboard") == "1":
            return [f"setboard {root.fen()}"]
        # `edit` keeps the side to move, so any move at all hands it to Black.
        lines = ["edit", "#"] if root.turn else [self._written("a2a3"), "edit", "#"]
        for colour, end in (chess.WHITE, "c"), (chess.BLACK, "."):
            for square, piece in root.piece_map().items():
                if piece.color == colour:
                    lines.append(piece.symbol().upper() + chess.square_name(square))
            lines.append(end)
        return lines

    def _written(self, move: str) -> str:
        return f"usermove {move}" if self.features.get("usermove") == "1" else move

    def _catch_up(self, deadline: float) -> None:
        if self.features.get("ping") == "1":
            self.pings += 1
            self.process.send(f"ping {self.pings}")
            self.wait_for(f"pong {self.pings}", deadline)

    def show(self, board: chess.Board) -> None:
        moves = board.move_stack[self.known :]
        self.process.send("force", *(self._written(move.uci()) for move in moves))
        self.known = len(board.move_stack) + 1  # It will know its own move.
        self._catch_up(time.perf_counter() + self.timeout)

    def choose(self, board: chess.Board, limits: Limits, clocks: Clocks | None) -> Reply:
        deadline = self.deadline(limits, clocks)
        if self.features.get("time") != "0" and not limits.nodes:
            fixed = limits.seconds or self.timeout
            own, other = (clocks.own, clocks.other) if clocks else (fixed, fixed)
            self.process.send(f"time {int(100 * own)}", f"otim {int(100 * other)}")
        self.process.send("go")
        reply = Reply()
        while True:
            line = self.process.receive(deadline)
            if move := re.match(r"(?:move\b|My move is\s*:|\d+\.?\s+\.\.\.)\s*(\S*)", line):
                reply.move = move[1]
                return reply
            if re.match(r"resign|(1-0|0-1)\s.*resign", line):
                return Reply(resigns=True)
            if re.match(r"1-0|0-1|1/2-1/2|Illegal move.*[a-h][1-8]", line):
                raise Forfeit(f"it said {line[:80]!r} instead of moving")
            if post := re.match(r"(\d{1,9})\S?\s+([-+]?\d{1,9})\s+\d+\s+\d+", line):
                reply.depth, score = int(post[1]), int(post[2])
                mate = score - 100_000 if score > 0 else score + 100_000
                reply.score = _mate_score(mate) if abs(score) > 100_000 else _centipawns(score)
