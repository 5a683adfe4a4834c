"""A match between two players, and what it shows."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from belzebub.api import display
from belzebub.engine.options import Options
from belzebub.play.matches import elo
from belzebub.play.matches.openings import Openings
from belzebub.play.matches.players import Player, as_player, named_apart
from belzebub.play.matches.referee import Adjudication, PlayedGame
from belzebub.play.matches.schedule import plan, play_all, read_conditions
from belzebub.play.matches.sprt import Sprt

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORFEITS_SHOWN = 5


def match(
    first: Options | Player,
    second: Options | Player,
    games: int | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    clock: tuple[float, float] | float | None = None,
    openings: Openings | None = None,
    processes: int | None = None,
    pgn: str | os.PathLike[str] | None = None,
    adjudicate: Adjudication | bool = False,
    timeout: float | None = None,
    sprt: tuple[float, float] | None = None,
    progress: bool = True,
) -> "MatchResult":
    """Play a match. Each opening is played twice, with the colours swapped.

    A crash, a hang, an illegal move or an empty one forfeits that game, and the match goes on.
    An interrupt ends it, and the result then holds the games that were finished.

    Args:
        first, second: An `Options`, or a `Player`. The result is from `first`'s side.
        depth, nodes, seconds: The limits of each move. With no limit or clock, 2,000 nodes.
        clock: Seconds for the game, and seconds added after each move: `(10, 0.1)`.
        openings: A file or text of PGN, EPD or FEN, or a list of positions. By default a
            built-in set of 100. They are taken in order, and again from the first if need be.
        processes: How many games to play at once. By default, one on each core.
        pgn: A file to which each game is added as it finishes.
        adjudicate: True, or an `Adjudication`, to end games whose result seems clear.
        timeout: Seconds after which a player without a clock counts as hung. By default 10
            in which Belzebub's search makes no headway, or 60 for an outside engine's move.
    """
    players = named_apart([as_player(first), as_player(second)])
    conditions = read_conditions(depth, nodes, seconds, clock, adjudicate, timeout)
    test = None if sprt is None else Sprt.checked(sprt)
    games = (20_000 if test else 20) if games is None else games
    pairings, planned = plan(players, games, openings, conditions, cut=bool(test))
    waiting: dict[int, PlayedGame] = {}
    judged = 0

    def enough(game: PlayedGame) -> bool:
        nonlocal judged
        waiting[game.number] = game
        while test and not test.verdict and {judged + 1, judged + 2} <= waiting.keys():
            pair = waiting.pop(judged + 1), waiting.pop(judged + 2)
            judged += 2
            if not any(each.forfeited_by for each in pair):
                test.add(sum(each.points(players[0].name) for each in pair))
        return bool(test and test.verdict)

    def result(played: list[PlayedGame]) -> MatchResult:
        names = players[0].name, players[1].name
        total = judged if test and test.verdict else planned
        played = [game for game in played if game.number <= total]
        return MatchResult(*names, played, total, conditions.are_timed(players), sprt=test)

    def standing(played: list[PlayedGame]) -> str:
        so_far = result(played)
        forfeits = f", {len(so_far.forfeits)} forfeited" if so_far.forfeits else ""
        return f": +{so_far.wins} ={so_far.draws} -{so_far.losses}{forfeits}"

    return result(
        play_all(players, pairings, planned, conditions, processes, pgn, progress, standing, enough)
    )


@dataclass(frozen=True, repr=False)
class MatchResult:
    """A match, from the first player's side. Forfeited games are in no count but `forfeits`."""

    first: str
    second: str
    games: list[PlayedGame]
    """Every finished game, forfeited or not."""
    _planned: int = field(compare=False)
    _timed: bool = field(compare=False)
    _stride: int = field(default=1, compare=False)
    """How far apart the games' numbers are, when they come from a tournament."""
    sprt: Sprt | None = None

    @property
    def wins(self) -> int:
        return self._points().count(1)

    @property
    def draws(self) -> int:
        return self._points().count(0.5)

    @property
    def losses(self) -> int:
        return self._points().count(0)

    @property
    def forfeits(self) -> list[PlayedGame]:
        """The games lost by a fault of either player. Each has `forfeited_by` and a `reason`."""
        return [game for game in self.games if game.forfeited_by is not None]

    @property
    def interrupted(self) -> bool:
        """Whether the match was stopped before its last game."""
        return len(self.games) < self._planned

    @property
    def score(self) -> float | None:
        """The first player's fraction of the points. None if no game was played out."""
        points = self._points()
        return sum(points) / len(points) if points else None

    @property
    def elo(self) -> float | None:
        """How much stronger the first player is. Infinite at a score of 0 or 1."""
        return None if (score := self.score) is None else elo.elo(score)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `elo`."""
        groups: defaultdict[int, list[float]] = defaultdict(list)
        for game in self.games:
            if game.forfeited_by is None:
                # Without a clock, an opening that comes round again brings nothing new.
                pair = (game.number - 1) // (2 * self._stride) if self._timed else game.opening
                groups[pair].append(game.points(self.first))
        return elo.interval(groups.values())

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each game, ready for `pandas.DataFrame`. `points` are the first player's."""
        return [
            game_row(game) | {"points": None if game.forfeited_by else game.points(self.first)}
            for game in self.games
        ]

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the Elo difference and its interval as the games went by."""
        from belzebub import plot

        return (plot.sprt if self.sprt else plot.match)(self, ax=ax)

    def _points(self) -> list[float]:
        return [game.points(self.first) for game in self.games if game.forfeited_by is None]

    def _elo_text(self) -> str:
        if self.elo is None:
            return "unknown"
        low, high = map(elo.elo_text, self.interval)
        return f"{elo.elo_text(self.elo)} (95%: {low} to {high})"

    def _verdict(self) -> str:
        low, high = self.interval
        if self.elo is None:
            return "No game was played out"
        if low > 0 or high < 0:
            return f"{self.first if low > 0 else self.second} is stronger"
        return "These games do not show which is stronger"

    def _facts(self) -> list[tuple[str, str]]:
        share = "" if self.score is None else f" ({self.score:.1%})"
        return [
            ("Match", f"{self.first} against {self.second}"),
            ("Won, drawn, lost", f"+{self.wins} ={self.draws} -{self.losses}{share}"),
            ("Elo difference", self._elo_text()),
            ("Verdict", self._verdict()),
            *([("SPRT", str(self.sprt))] if self.sprt else []),
            ("Forfeits", str(len(self.forfeits))),
        ]

    def __repr__(self) -> str:
        remarks = f", {len(self.forfeits)} forfeited" if self.forfeits else ""
        remarks += ", interrupted" if self.interrupted else ""
        return (
            f"<MatchResult {self.first} against {self.second}: "
            f"+{self.wins} ={self.draws} -{self.losses}, Elo {self._elo_text()}{remarks}>"
        )

    def __str__(self) -> str:
        facts = [f"{name + ':':<18}{value}" for name, value in self._facts()]
        return "\n".join(facts + remarks(self.games, self._planned))

    def _repr_html_(self) -> str:
        notes = map(display.paragraph, remarks(self.games, self._planned))
        return display.beside("", display.table(self._facts()), *notes)


def game_row(game: PlayedGame) -> dict[str, Any]:
    """The plain facts of a game."""
    names = ("white", "black", "opening", "result", "reason", "forfeited_by")
    facts = {name: getattr(game, name) for name in names}
    return {"game": game.number, **facts, "plies": len(game.moves)}


def remarks(games: list[PlayedGame], planned: int) -> list[str]:
    """What a reader must not miss: each player's first forfeits, and an interrupt."""
    by_player: defaultdict[str, list[PlayedGame]] = defaultdict(list)
    for game in games:
        if game.forfeited_by is not None:
            by_player[game.forfeited_by].append(game)
    lines = []
    for name, lost in by_player.items():
        for game in lost[:_FORFEITS_SHOWN]:
            lines.append(f"{name} forfeited game {game.number}: {game.reason.partition(': ')[2]}")
        if len(lost) > _FORFEITS_SHOWN:
            lines.append(f"{name} forfeited {len(lost) - _FORFEITS_SHOWN} more.")
    if len(games) < planned:
        lines.append(f"Interrupted after {len(games)} of {planned} games.")
    return lines
