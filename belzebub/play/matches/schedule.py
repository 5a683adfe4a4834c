"""Who plays whom, with which colour, from which opening."""

import itertools
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from belzebub.notation import InputWarning
from belzebub.play.contests.contest import Contest
from belzebub.play.players.player import Player

MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Pairing:
    """A game that is to be played."""

    number: int
    white: Player
    black: Player
    opening: int
    start: Contest
    meeting: int
    """How many pairs of games these two have before this one."""


def pair_up(
    players: Sequence[Player], games: int, book: Iterator[tuple[int, Contest]]
) -> Iterator[Pairing]:
    """Every two players meet `games` times, playing each opening once with either colour."""
    numbers = itertools.count(1)
    for game in range(games):
        if game % 2 == 0 and (opening := next(book, None)) is None:
            return
        assert opening is not None
        for (one, first), (other, second) in itertools.combinations(enumerate(players), 2):
            # In a round robin of an odd number of games, this shares out the extra Whites.
            white, black = (first, second) if (game + one + other) % 2 else (second, first)
            yield Pairing(next(numbers), white, black, *opening, game // 2)


def round_and_round(
    openings: Iterable[Contest], *, timed: bool, testing: bool = False
) -> Iterator[tuple[int, Contest]]:
    """The openings with their numbers, and then the same again unless that misleads a test."""
    book = []
    for numbered in enumerate(openings, 1):
        book.append(numbered)
        yield numbered
    if not timed:
        message = f"the openings make only {2 * len(book):,} different games. Without a clock " + (
            "any more would repeat them, so the test ends there: give more openings"
            if testing
            else "the rest repeat them, and do not narrow the interval: give more openings"
        )
        warnings.warn(message, InputWarning, stacklevel=2)
    if timed or not testing:
        yield from itertools.cycle(book)
