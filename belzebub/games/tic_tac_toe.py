"""Tic-tac-toe: a whole game in the six members, and how it looks."""

from belzebub.games.game import Game

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
NAMES = [
    *("top left", "top", "top right"),
    *("left", "centre", "right"),
    *("bottom left", "bottom", "bottom right"),
]


class TicTacToe(Game):
    """A state is the nine cells, row by row: `"X...O...."`. An action is a cell, from 0 to 8."""

    initial = "........."

    def to_move(self, state: str) -> str:
        return "X" if state.count("X") == state.count("O") else "O"

    def actions(self, state: str) -> list[int]:
        return [cell for cell in range(9) if state[cell] == "."]

    def result(self, state: str, action: int) -> str:
        return state[:action] + self.to_move(state) + state[action + 1 :]

    def is_terminal(self, state: str) -> bool:
        return "." not in state or three_in_a_row(state) is not None

    def utility(self, state: str, player: str) -> int:
        line = three_in_a_row(state)
        return 0 if line is None else 1 if state[line[0]] == player else -1

    # The rest is optional.

    def move_name(self, state: str, action: int) -> str:
        return NAMES[action]

    def text(self, state: str) -> str:
        return "\n".join(" ".join(state[row : row + 3]) for row in (0, 3, 6))

    def area(self, state: str, action: int) -> tuple[float, float, float, float]:
        return action % 3 / 3, action // 3 / 3, 1 / 3, 1 / 3

    def picture(self, state: str) -> str:
        shapes = ['<path d="M10 1v28M20 1v28M1 10h28M1 20h28" stroke="#8a8f98" stroke-width=".4"/>']
        for cell, mark in enumerate(state):
            x, y = cell % 3 * 10 + 5, cell // 3 * 10 + 5
            if mark == "X":
                shapes.append(f'<path d="M{x - 3} {y - 3}l6 6m0-6l-6 6" stroke="#0072b2"/>')
            elif mark == "O":
                shapes.append(f'<circle cx="{x}" cy="{y}" r="3" stroke="#d55e00"/>')
        if line := three_in_a_row(state):
            ends = [f"{cell % 3 * 10 + 5} {cell // 3 * 10 + 5}" for cell in line]
            shapes.append(f'<path d="M{ends[0]}L{ends[2]}" stroke="#1f2328" stroke-width=".6"/>')
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 30" fill="none" '
            'stroke-linecap="round"><rect width="30" height="30" rx="1" fill="#eef0f2"/>'
            f"{''.join(shapes)}</svg>"
        )


def three_in_a_row(state: str) -> tuple[int, int, int] | None:
    """The cells that have won the game, if any have."""
    for a, b, c in LINES:
        if state[a] == state[b] == state[c] != ".":
            return a, b, c
    return None
