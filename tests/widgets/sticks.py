"""A game that has only `str` to show itself by, and in which a player may move twice running."""

from typing import NamedTuple


class Heap(NamedTuple):
    turn: str
    sticks: int

    def __str__(self):
        return f"<b>$x$</b> {'|' * self.sticks}"


class Sticks:
    """Take one, two or three. Who takes two goes again, and who takes the last wins."""

    initial = Heap("Ann", 9)

    def to_move(self, state):
        return state.turn

    def actions(self, state):
        return [f"<i>{n}</i>" for n in (1, 2, 3) if n <= state.sticks]

    def result(self, state, action):
        left, other = state.sticks - int(action[3]), {"Ann": "Bo", "Bo": "Ann"}[state.turn]
        return Heap(state.turn if action[3] == "2" or not left else other, left)

    def is_terminal(self, state):
        return not state.sticks

    def utility(self, state, player):
        return 0.5 if player == state.turn else -0.5
