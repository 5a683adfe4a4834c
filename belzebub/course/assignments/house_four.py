"""The project's game: Connect Four on a board that each edition chooses."""

from collections.abc import Iterable

from belzebub.games.connect_four import PROMISE, WIN, State
from belzebub.games.game import Game

_COLOURS = {"R": "#c8321e", "Y": "#f7d936", ".": "#ffffff", "#": "#1f2328"}


class HouseFour(Game):
    """Connect Four on a board of any size, with `stones` in the bottom row of some columns.

    A stone, `#`, belongs to nobody. If the board `wraps`, its left and right edges are joined.
    """

    def __init__(self, columns: int, rows: int, stones: Iterable[int], wraps: bool) -> None:
        self.columns, self.rows, self.stones, self.wraps = columns, rows, tuple(stones), wraps
        floor = "".join("#" if column in self.stones else "." for column in range(columns))
        self.initial = State("." * columns * (rows - 1) + floor)
        self._fours = [
            tuple((row + n * down) * columns + (column + n * across) % columns for n in range(4))
            for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
            for row in range(rows - 3 * down)
            for column in range(columns)
            if wraps or 0 <= column + 3 * across < columns
        ]
        cells = self.initial.cells
        self._fours = [four for four in self._fours if all(cells[cell] == "." for cell in four)]
        self._through = [[f for f in self._fours if cell in f] for cell in range(len(cells))]

    def __repr__(self) -> str:
        return f"HouseFour({self.columns}, {self.rows}, {list(self.stones)}, wraps={self.wraps})"

    def to_move(self, state: State) -> str:
        return "Yellow" if state.cells.count("R") > state.cells.count("Y") else "Red"

    def actions(self, state: State) -> list[int]:
        return [column for column in range(self.columns) if state.cells[column] == "."]

    def result(self, state: State, action: int) -> State:
        player = self.to_move(state)
        cell = state.cells[action :: self.columns].rindex(".") * self.columns + action
        cells = state.cells[:cell] + player[0] + state.cells[cell + 1 :]
        for a, b, c, d in self._through[cell]:
            if cells[a] == cells[b] == cells[c] == cells[d]:
                return State(cells, player)
        return State(cells)

    def is_terminal(self, state: State) -> bool:
        return state.winner is not None or "." not in state.cells

    def utility(self, state: State, player: str) -> int:
        """A win is worth far more than any estimate, and a point more for each empty cell."""
        if state.winner is None:
            return 0
        return (1000 * WIN + state.cells.count(".")) * (1 if state.winner == player else -1)

    def estimate(self, state: State, player: str) -> int:
        """The house player's: the fours that only I can still complete, less yours."""
        me, you = "RY" if player == "Red" else "YR"
        cells, score = state.cells, 0
        for a, b, c, d in self._fours:
            discs = cells[a] + cells[b] + cells[c] + cells[d]
            if you not in discs:
                score += PROMISE[discs.count(me)]
            elif me not in discs:
                score -= PROMISE[discs.count(you)]
        return score

    def after(self, columns: str) -> State:
        """The state after discs are dropped in these columns, such as "334"."""
        state: State = self.initial
        for column in columns:
            state = self.result(state, int(column))
        return state

    def move_name(self, state: State, action: int) -> str:
        return f"column {action}"

    def text(self, state: State) -> str:
        width = self.columns
        rows = [state.cells[start : start + width] for start in range(0, len(state.cells), width)]
        return "\n".join(" ".join(row) for row in [*rows, "0123456789"[:width]])

    def area(self, state: State, action: int) -> tuple[float, float, float, float]:
        return action / self.columns, 0, 1 / self.columns, 1

    def picture(self, state: State) -> str:
        width, height = 10 * self.columns, 10 * self.rows + 6
        shapes = [f'<rect width="{width}" height="{height}" rx="2" fill="#0b4f86"/>']
        for cell, disc in enumerate(state.cells):
            y, x = (10 * n + 5 for n in divmod(cell, self.columns))
            shapes.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{_COLOURS[disc]}"/>')
        for column in range(self.columns):
            shapes.append(f'<text x="{column * 10 + 5}" y="{height - 2}">{column}</text>')
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="#fff" '
            f'font-size="4" font-family="sans-serif" text-anchor="middle">{"".join(shapes)}</svg>'
        )
