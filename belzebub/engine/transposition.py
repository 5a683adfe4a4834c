"""The transposition table: what earlier visits to a position proved about it."""

from typing import NamedTuple

from belzebub.engine.scores import INFINITY, MAX_EVALUATION
from belzebub.games.chess.board import Board
from belzebub.games.chess.moves import Move

SLOTS = 1 << 18
"""The table never holds more entries than this, about 50 MB of them."""


class Entry(NamedTuple):
    """A search to `depth` showed that the score is from `lowest` to `highest`."""

    key: int
    depth: int
    lowest: int
    highest: int
    move: Move | None


Slots = dict[int, Entry]
"""A table's contents. In a game, each move's search starts with what the last one left."""


class TranspositionTable:
    """Each position has one slot, and the newest entry takes it."""

    def __init__(self, board: Board, slots: Slots | None = None) -> None:
        self.board = board
        self.slots = {} if slots is None else slots

    def probe(self) -> Entry | None:
        """The entry for the board's position, if it has one."""
        entry = self.slots.get(self.board.key % SLOTS)
        return entry if entry is not None and entry.key == self.board.key else None

    def verdict(self, entry: Entry, ply: int, depth: int, alpha: int, beta: int) -> int | None:
        """The entry's score, if it was searched deeply enough and lies outside the window.

        A score inside the window is searched again, so that the principal variation stays whole.
        The key knows nothing of the fifty-move clock, so near the limit no entry is trusted.
        """
        if ply == 0 or entry.depth < depth or self.board.fifty + depth >= 100:
            return None
        if entry.lowest > -INFINITY and (score := _shift_mate(entry.lowest, -ply)) >= beta:
            return score
        if entry.highest < INFINITY and (score := _shift_mate(entry.highest, -ply)) <= alpha:
            return score
        return None

    def store(
        self, ply: int, depth: int, beta: int, score: int, move: Move | None, old: Entry | None
    ) -> None:
        """Keep what a search proved, and the move to try first next time.

        `move` is None if no move beat alpha. Then the score is only an upper bound, and the move
        of the `old` entry is still the best guess.
        """
        stored = _shift_mate(score, ply)
        lowest = stored if move is not None else -INFINITY
        highest = stored if score < beta else INFINITY
        if move is None and old is not None:
            move = old.move
        key = self.board.key
        self.slots[key % SLOTS] = Entry(key, depth, lowest, highest, move)


def _shift_mate(score: int, plies: int) -> int:
    """The table counts mates from the position itself, which may be reached at any ply."""
    if abs(score) <= MAX_EVALUATION:
        return score
    return score + plies if score > 0 else score - plies
