"""Many games: check what was asked for, pair the players, and keep several boards busy."""

import itertools
import os
import queue
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from numbers import Real
from typing import Any

import chess

from belzebub.api.progress import Progress
from belzebub.engine.errors import InputError, positive_number, whole_number
from belzebub.engine.limits import Limits
from belzebub.notation import InputWarning
from belzebub.play import pgn as pgn_file
from belzebub.play.matches.openings import read_openings, varied
from belzebub.play.matches.outside import UciSeat, XboardSeat
from belzebub.play.matches.packing import pack
from belzebub.play.matches.players import Player, optional_limits
from belzebub.play.matches.referee import Adjudication, Conditions, Pairing, PlayedGame, Referee
from belzebub.play.matches.seat import Seat
from belzebub.play.matches.worker import WorkerSeat

DEFAULT_NODES = 2000


def read_conditions(
    depth: object,
    nodes: object,
    seconds: object,
    clock: object,
    adjudicate: object,
    timeout: object,
) -> Conditions:
    """The conditions of play, from a user's arguments."""
    if clock is not None and seconds is not None:
        raise InputError("give seconds for each move, or a clock for the game, but not both")
    if not isinstance(adjudicate, bool | Adjudication | None):
        raise InputError(f"adjudicate must be True, False or an Adjudication, not {adjudicate!r}")
    usual = Limits(nodes=DEFAULT_NODES if clock is None else None)
    return Conditions(
        optional_limits(depth, nodes, seconds) or usual,
        None if clock is None else _read_clock(clock),
        Adjudication() if adjudicate is True else adjudicate or None,
        None if timeout is None else positive_number("timeout", timeout),
    )


def _read_clock(clock: object) -> tuple[float, float]:
    pair = (clock, 0) if isinstance(clock, Real) else clock
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"clock must be (base, increment) in seconds, like (10, 0.1): {clock!r}")
    increment = 0.0 if pair[1] == 0 else positive_number("the clock's increment", pair[1])
    return positive_number("the clock's base", pair[0]), increment


def pair_up(
    players: Sequence[Player], games: int, openings: Iterable[chess.Board]
) -> Iterator[Pairing]:
    """Every two players meet `games` times, playing each opening once with either colour."""
    numbers, book = itertools.count(1), itertools.cycle(enumerate(openings, 1))
    for game in range(games):
        if game % 2 == 0:
            opening, board = next(book)
        for (one, first), (other, second) in itertools.combinations(enumerate(players), 2):
            # In a round robin of an odd number of games, this shares out the extra Whites.
            white, black = (first, second) if (game + one + other) % 2 else (second, first)
            yield Pairing(next(numbers), white, black, opening, board)


def plan(
    players: Sequence[Player], games: int, source: Any, conditions: Conditions, cut: bool = False
) -> tuple[Iterator[Pairing], int]:
    games, book = whole_number("games", games, 1, 1_000_000), read_openings(source)
    if source is not None and games > 2 * len(book) and not conditions.are_timed(players):
        message = (
            f"the openings make only {2 * len(book)} different games. Without a clock the "
            "rest repeat them, and do not narrow the interval: give more openings"
        )
        warnings.warn(message, InputWarning, stacklevel=3)
        games = 2 * len(book) if cut else games
    pairings = pair_up(players, games, varied(book) if source is None else book)
    return pairings, games * len(players) * (len(players) - 1) // 2


class _Table(threading.Thread):
    """Plays one game after another. It only waits: the players' processes do the work."""

    def __init__(
        self,
        waiting: Callable[[], Pairing | None],
        finished: "queue.SimpleQueue[PlayedGame | Exception]",
        conditions: Conditions,
        packed: dict[str, str],
    ) -> None:
        super().__init__(daemon=True)
        self.waiting, self.finished = waiting, finished
        self.conditions, self.packed = conditions, packed
        self.seats: dict[str, Seat] = {}
        self.lock = threading.Lock()
        self.abandoned = False

    def run(self) -> None:
        try:
            while not self.abandoned and (pairing := self.waiting()):
                self._clear(keep=(pairing.white.name, pairing.black.name))
                game = Referee(pairing, self.conditions, self._seat_of).play()
                if not self.abandoned:  # Else the forfeit would be of our own making.
                    self.finished.put(game)
        except queue.Empty:
            pass
        except Exception as error:
            self.finished.put(error)
        finally:
            self._clear()

    def _seat_of(self, player: Player) -> Seat:
        with self.lock:
            if self.abandoned:
                raise queue.Empty
            name, timeout = player.name, self.conditions.timeout
            if name not in self.seats:
                outside = UciSeat if player.protocol == "uci" else XboardSeat
                self.seats[name] = (
                    WorkerSeat(player, self.packed[name], timeout)
                    if name in self.packed
                    else outside(player, timeout)
                )
            return self.seats[name]

    def _clear(self, keep: Sequence[str] = ()) -> None:
        with self.lock:
            for name, seat in list(self.seats.items()):
                if name not in keep or not seat.reusable:
                    self.seats.pop(name).close(politely=True)

    def abandon(self) -> None:
        """Stop at once, from another thread."""
        with self.lock:
            self.abandoned = True
            for seat in self.seats.values():
                seat.close()


def play_all(
    entrants: Sequence[Player],
    pairings: Iterator[Pairing],
    planned: int,
    conditions: Conditions,
    processes: int | None,
    pgn: str | os.PathLike[str] | None,
    progress: bool,
    standing: Callable[[list[PlayedGame]], str],
    enough: Callable[[PlayedGame], bool] = lambda game: False,
) -> list[PlayedGame]:
    """Play the games, and return them in order. After an interrupt, return the finished ones."""
    players = {each.name: each for each in entrants}
    if processes is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        # Against a clock, a core is left for the referee and for everything else.
        processes = max(1, (cores or 1) - conditions.are_timed(list(players.values())))
    processes = min(whole_number("processes", processes, 1), planned)
    packed = {name: pack(player) for name, player in players.items() if player.command is None}
    if pgn is not None:
        pgn_file.append(pgn)

    finished: queue.SimpleQueue[PlayedGame | Exception] = queue.SimpleQueue()
    lock = threading.Lock()

    def waiting() -> Pairing | None:
        with lock:
            return next(pairings, None)

    tables = [_Table(waiting, finished, conditions, packed) for _ in range(processes)]
    games: list[PlayedGame] = []

    def keep(game: PlayedGame) -> None:
        games.append(game)
        if pgn is not None:
            pgn_file.append(pgn, game.game)

    try:
        with Progress(progress) as line:
            for table in tables:
                table.start()
            while len(games) < planned:
                if line.is_due():
                    done = f"{len(games)} of {planned} games{standing(games)}"
                    line.show(done, len(games) / planned)
                try:
                    outcome = finished.get(timeout=0.25)  # Windows cannot interrupt a wait.
                except queue.Empty:
                    continue
                if isinstance(outcome, Exception):
                    raise outcome
                keep(outcome)
                if enough(outcome):
                    break
            else:
                for table in tables:
                    table.join()
    except KeyboardInterrupt:
        pass
    finally:
        for table in tables:
            table.abandon()
    while not finished.empty():
        if isinstance(outcome := finished.get(), PlayedGame):
            keep(outcome)
    return sorted(games, key=lambda game: game.number)
