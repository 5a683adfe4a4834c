"""What a student writes to have a game searched."""

from collections.abc import Iterable
from typing import Any


class Game:
    """A game for two players in which nothing is hidden and nothing is left to chance.

    The six members are those of Russell and Norvig. States, actions and players may be any
    values. An object that has these members needs no base class.

    These are optional:

    - `estimate(state, player)`: what an unfinished game seems worth, in the units of `utility`.
    - `text(state)`, `picture(state)`: the state as plain text, and as SVG.
    - `area(state, action)`: where on the picture to click, as fractions (x, y, width, height).
    - `player_name(player)`, `move_name(state, action)`: their names in a sentence.
    """

    initial: Any
    """The state in which the game begins."""

    def to_move(self, state: Any) -> Any:
        """Whose turn it is. A player may move twice running."""
        raise NotImplementedError

    def actions(self, state: Any) -> Iterable[Any]:
        """The legal moves. Until the game is over there must be one."""
        raise NotImplementedError

    def result(self, state: Any, action: Any) -> Any:
        """The state after a move. It is a new one: `state` must stay as it is."""
        raise NotImplementedError

    def is_terminal(self, state: Any) -> bool:
        """Is the game over?"""
        raise NotImplementedError

    def utility(self, state: Any, player: Any) -> Any:
        """What a finished game is worth to `player`: a number. One's gain is the other's loss."""
        raise NotImplementedError
