"""The little that the search needs of a game. Chess provides it, and so does a `Tree`."""

from collections.abc import Sequence
from typing import Any, Protocol

from belzebub.games.chess import evaluation, movegen, rules
from belzebub.games.chess.board import Board

SCORES_KEPT = 1 << 16
"""The most evaluations that one search remembers."""


class Game(Protocol):
    """A two-player game in which the players take turns. The chess heuristics need a `Board`."""

    history: list[Any]

    def legal_moves(self) -> Sequence[Any]:
        """The moves of the player to move."""

    def make(self, move: Any) -> None:
        """Play one of them."""

    def unmake(self) -> None:
        """Take back the last move."""

    def ending(self) -> str | None:
        """Why the game is over, or None."""

    def evaluate(self) -> int:
        """A score for the player to move."""


class Chess(Board):
    """The board, with the rules and the evaluation as its methods."""

    legal_moves = movegen.legal_moves
    ending = rules.ending

    def __init__(self, fen: str) -> None:
        super().__init__(fen)
        self._scores: dict[int, int] = {}

    def evaluate(self) -> int:
        """Each iteration meets the leaves of the last again, so their scores are kept by key."""
        score = self._scores.get(self.key)
        if score is None:
            if len(self._scores) >= SCORES_KEPT:
                self._scores.clear()
            score = self._scores[self.key] = evaluation.evaluate(self)
        return score
