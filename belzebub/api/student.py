"""Let the engine call a student's functions, which speak python-chess."""

import math
from collections.abc import Callable
from numbers import Real

import chess

from belzebub.engine.errors import InputError
from belzebub.engine.scores import MAX_EVALUATION
from belzebub.games.chess.convert import chess_move
from belzebub.games.chess.moves import Move
from belzebub.games.chess.position import Chess


class Mirror:
    """A python-chess board that catches up with the engine's whenever it is asked for."""

    def __init__(self, game: Chess, root: chess.Board) -> None:
        self._game = game
        self._board = root.copy()
        self._played = list(game.history)

    def board(self) -> chess.Board:
        """The engine's position, on a board that the caller may change or keep."""
        history, played, board = self._game.history, self._played, self._board
        while played != history[: len(played)]:
            played.pop()
            board.pop()
        for move in history[len(played) :]:
            played.append(move)
            board.push(chess_move(move))
        # A plain `copy()` duplicates every move of the game, at many times the cost of a node.
        copy = board.copy(stack=False)
        copy.move_stack, copy._stack = list(board.move_stack), list(board._stack)
        return copy

    def evaluation(self, function: Callable[[chess.Board], float]) -> Callable[[], int]:
        """The student's evaluation as the engine needs it: an integer for the side to move."""

        def evaluate() -> int:
            score = _number("evaluate", function(self.board()))
            if abs(score) > MAX_EVALUATION:
                raise InputError(
                    f"evaluate returned {score!r}, but centipawns must lie within "
                    f"±{MAX_EVALUATION:,}. The search scores mates itself."
                )
            return round(score) if self._game.turn else -round(score)

        return evaluate

    def priority(
        self, function: Callable[[chess.Board, chess.Move], float]
    ) -> Callable[[Move], float]:
        """The student's ordering as the engine needs it."""
        return lambda move: _number("order", function(self.board(), chess_move(move)))


def _number(option: str, value: object) -> float:
    if hasattr(value, "item") and getattr(value, "size", 0) == 1:  # A NumPy scalar.
        value = value.item()
    if isinstance(value, Real) and not math.isnan(value):
        return float(value)
    hint = " Is a `return` missing?" if value is None else ""
    raise InputError(f"{option} must return a number, not {value!r}.{hint}")
