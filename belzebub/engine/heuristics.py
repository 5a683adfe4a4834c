"""What the search remembers about quiet moves that caused cutoffs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from belzebub.engine.hooks import Listeners
from belzebub.engine.scores import MAX_PLY, Move


class Killers:
    """For each ply, the last two quiet moves that caused a cutoff there, newest first."""

    def __init__(self, on: Listeners) -> None:
        self.on = on
        self.at_ply: list[tuple[Move, ...]] = [()] * (MAX_PLY + 1)

    def reward(self, ply: int, move: Move) -> None:
        """What refuted one move will probably refute its neighbours."""
        killers = self.at_ply[ply]
        if killers[:1] != (move,):
            self.write(ply, (move, *killers[:1]))

    def write(self, ply: int, moves: tuple[Move, ...]) -> None:
        self.at_ply[ply] = moves
        if self.on.killers_written:
            self.on.killers_written(ply, moves)


class History:
    """For each side, a score for each move, whatever the ply. In chess a move is two squares."""

    def __init__(self, on: Listeners) -> None:
        self.on = on
        self.scores: list[dict[Move, float]] = [defaultdict(int), defaultdict(int)]

    def reward(self, side: int, move: Move, depth: int) -> None:
        """A cutoff near the root saves far more than one near the leaves, so it earns more."""
        self.write(side, move, self.scores[side][move] + depth * depth)

    def inherit(self, earlier: Sequence[Mapping[Move, float]]) -> None:
        """What cut off a move ago will probably do so again. Halving lets new cutoffs overtake."""
        for side, scores in enumerate(earlier):
            for move, score in scores.items():
                if half := int(score / 2):
                    self.write(side, move, half)

    def write(self, side: int, move: Move, score: float) -> None:
        self.scores[side][move] = score
        if self.on.history_written:
            self.on.history_written(side, move, score)
