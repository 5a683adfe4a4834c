"""A seat at a match's board: what the referee needs of any player, ours or not."""

import time
from abc import ABC, abstractmethod
from dataclasses import dataclass

import chess

from belzebub.engine.limits import Limits
from belzebub.play.matches.players import Player
from belzebub.play.matches.process import Process

START_UP = 30.0
"""Seconds that a player has to get ready for a game."""


@dataclass(frozen=True)
class Clocks:
    """Seconds, as the player to move sees them."""

    own: float
    other: float
    increment: float


@dataclass
class Reply:
    """A player's move as it wrote it, and what it said of its search."""

    move: str = ""
    score: int | None = None
    """On the engine's scale, mates included, for the player."""
    depth: int | None = None
    resigns: bool = False


class Seat(ABC):
    """One player's process. It serves game after game, until a fault ends it."""

    default_timeout: float

    def __init__(self, player: Player, process: Process, timeout: float | None) -> None:
        self.player = player
        self.process = process
        self.timeout = timeout or self.default_timeout
        self.reusable = True

    @abstractmethod
    def new_game(self, root: chess.Board, limits: Limits, clocks: Clocks | None, seed: int) -> None:
        """Get ready for a game from `root`, and wait until that is done."""

    @abstractmethod
    def show(self, board: chess.Board) -> None:
        """Bring the player up to date with the game, before its clock is started."""

    @abstractmethod
    def choose(self, board: chess.Board, limits: Limits, clocks: Clocks | None) -> Reply:
        """Ask for a move, and wait for it."""

    def deadline(self, limits: Limits, clocks: Clocks | None) -> float:
        """When to stop waiting for a move that is asked for now."""
        wait = clocks.own if clocks else (limits.seconds or 0) + self.timeout
        return time.perf_counter() + wait

    def start_up_deadline(self) -> float:
        return time.perf_counter() + max(START_UP, self.timeout)

    def close(self, politely: bool = False) -> None:
        if politely:
            self.process.send("quit")
        self.process.close(grace=0.5 if politely else 0)
