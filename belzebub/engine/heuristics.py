"""What the search remembers about quiet moves that caused cutoffs."""

from belzebub.engine.scores import MAX_PLY
from belzebub.games.chess.moves import ALL_MOVES, Move


class Killers:
    """For each ply, the last two quiet moves that caused a cutoff there, newest first."""

    def __init__(self) -> None:
        self.at_ply: list[tuple[Move, ...]] = [()] * (MAX_PLY + 1)

    def reward(self, ply: int, move: Move) -> None:
        """What refuted one move will probably refute its neighbours."""
        killers = self.at_ply[ply]
        if killers[:1] != (move,):
            self.at_ply[ply] = (move, *killers[:1])


class History:
    """For each colour, a score for each from-square and to-square, whatever the piece or ply."""

    def __init__(self) -> None:
        # A move stands for its two squares. Keyed by move, a sort can look scores up in C.
        self.scores = [dict.fromkeys(ALL_MOVES, 0), dict.fromkeys(ALL_MOVES, 0)]

    def reward(self, colour: int, move: Move, depth: int) -> None:
        """A cutoff near the root saves far more than one near the leaves, so it earns more."""
        self.scores[colour][move] += depth * depth
