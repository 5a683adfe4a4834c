"""The triangular table that collects the principal variation."""

from belzebub.engine.scores import MAX_PLY, Move


class PVTable:
    """Row `ply` holds the best line found so far from the node now open at that ply.

    A line that starts a ply deeper is a move shorter, which is why the table is a triangle.
    """

    def __init__(self) -> None:
        self.rows: list[list[Move]] = [[] for _ in range(MAX_PLY + 2)]

    def clear(self, ply: int) -> None:
        """A new node has no best line yet."""
        self.rows[ply] = []

    def update(self, ply: int, move: Move) -> None:
        """`move` is the new best: write it, then copy up the row that its node left below."""
        self.rows[ply] = [move, *self.rows[ply + 1]]
