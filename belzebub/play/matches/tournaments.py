"""A round robin, and its cross table."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from belzebub.api import display
from belzebub.engine.errors import InputError, one_of
from belzebub.engine.options import Options
from belzebub.play.matches.match import MatchResult, remarks
from belzebub.play.matches.openings import Openings
from belzebub.play.matches.players import Player, as_player, named_apart
from belzebub.play.matches.referee import Adjudication, PlayedGame
from belzebub.play.matches.schedule import plan, play_all, read_conditions


def tournament(
    players: Mapping[str, Options | Player] | Iterable[Options | Player],
    games: int = 2,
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
    progress: bool = True,
) -> "TournamentResult":
    """Play a round robin: every two players meet in `games` games, from the same openings.

    `players` is a list, or a dict from names to players. The rest is as in `match`.
    """
    if isinstance(players, Mapping):
        entrants = [as_player(player, str(name)) for name, player in players.items()]
    elif isinstance(players, Iterable) and not isinstance(players, str):
        entrants = [as_player(player) for player in players]
    else:
        raise InputError(f"players must be a list, or a dict from names to them, not {players!r}")
    if len(entrants) < 2:
        raise InputError(f"a tournament needs at least 2 players, not {len(entrants)}")
    entrants = named_apart(entrants)
    conditions = read_conditions(depth, nodes, seconds, clock, adjudicate, timeout)
    pairings, planned = plan(entrants, games, openings, conditions)
    played = play_all(
        entrants, pairings, planned, conditions, processes, pgn, progress, lambda _: ""
    )
    names = [player.name for player in entrants]
    return TournamentResult(names, played, planned, conditions.are_timed(entrants))


@dataclass(frozen=True, repr=False)
class TournamentResult:
    """A round robin. In the standings a forfeit gives the opponent the point, as over the board."""

    players: list[str]
    games: list[PlayedGame]
    _planned: int = field(compare=False)
    _timed: bool = field(compare=False)

    @property
    def forfeits(self) -> list[PlayedGame]:
        """The games lost by a fault. Each has `forfeited_by` and a `reason`."""
        return [game for game in self.games if game.forfeited_by is not None]

    @property
    def interrupted(self) -> bool:
        """Whether the tournament was stopped before its last game."""
        return len(self.games) < self._planned

    def match(self, first: str, second: str) -> MatchResult:
        """The games between two of the players, as a match."""
        one_of("a player", first, self.players)
        one_of("an opponent", second, (name for name in self.players if name != first))
        meetings = len(self.players) * (len(self.players) - 1) // 2
        games = [game for game in self.games if {game.white, game.black} == {first, second}]
        planned = self._planned // meetings
        return MatchResult(first, second, games, planned, self._timed, meetings)

    def rows(self) -> list[dict[str, Any]]:
        """The standings, best first, ready for `pandas.DataFrame`.

        Ties are broken by Sonneborn-Berger: the points scored against each opponent, times that
        opponent's total. Players who are level on both share a rank.
        """
        against = self._points_against()
        totals = {name: sum(against[name].values(), 0.0) for name in self.players}
        merit = {
            name: (totals[name], sum(totals[other] * won for other, won in against[name].items()))
            for name in self.players
        }
        rows = []
        for name in sorted(self.players, key=merit.__getitem__, reverse=True):
            games = [game for game in self.games if name in (game.white, game.black)]
            points = [game.points(name) for game in games if game.forfeited_by is None]
            rows.append(
                {
                    "rank": 1 + sum(other > merit[name] for other in merit.values()),
                    "player": name,
                    "points": totals[name],
                    "games": len(games),
                    "wins": points.count(1),
                    "draws": points.count(0.5),
                    "losses": points.count(0),
                    "forfeits": sum(game.forfeited_by == name for game in games),
                    "tiebreak": merit[name][1],
                }
            )
        return rows

    def _points_against(self) -> dict[str, dict[str, float]]:
        table: dict[str, dict[str, float]] = {name: {} for name in self.players}
        for game in self.games:
            for name, other in (game.white, game.black), (game.black, game.white):
                table[name][other] = table[name].get(other, 0) + game.points(name)
        return table

    def _cross_table(self) -> list[list[str]]:
        rows, against = self.rows(), self._points_against()
        places = [str(place) for place in range(1, len(rows) + 1)]
        table = [["", "Player", *places, "Points", "Games", "Forfeits"]]
        for place, row in zip(places, rows, strict=True):
            scores = against[row["player"]]
            cells = [f"{scores[r['player']]:g}" if r["player"] in scores else "-" for r in rows]
            totals = [f"{row[column]:g}" for column in ("points", "games", "forfeits")]
            table.append([place, row["player"], *cells, *totals])
        return table

    def __repr__(self) -> str:
        table = self._cross_table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join(
                cell.ljust(widths[index]) if index == 1 else cell.rjust(widths[index])
                for index, cell in enumerate(row)
            )
            for row in table
        ]
        return "\n".join(lines + remarks(self.games, self._planned))

    def _repr_html_(self) -> str:
        header, *rows = self._cross_table()
        notes = map(display.paragraph, remarks(self.games, self._planned))
        return display.beside("", display.table(rows, header), *notes)
