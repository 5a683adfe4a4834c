"""What a sheet and its key say above their trees."""

from typing import NamedTuple


class Convention(NamedTuple):
    """How a course does alpha-beta. A sheet and its key are both drawn from one of these."""

    root: str = "max"
    ties: str | None = None
    """`prune` or `keep`. With None no two leaves are equal, so that the question never arises."""
    telling: str = "minimax"

    @property
    def label(self) -> str:
        """What is not the default, as it is typed to print the sheet again."""
        settings = zip(self._fields, self, Convention(), strict=True)
        return "".join(f", {name} {value}" for name, value, usual in settings if value != usual)

    def instructions(self) -> list[str]:
        """The lines at the top of a sheet."""
        low, high = ("below", "above") if self.ties == "keep" else ("at most", "at least")
        return [
            f"Search each tree with alpha-beta, from left to right. {self._whose}",
            *self._rules,
            "1.  On entering a node, write its window α, β in the top of its box. The root's is "
            "−∞, ∞.",
            f"2.  On leaving it, write its value below: with ≤ if it is {low} that α, with ≥ if "
            f"{high} that β.",
            "3.  Cross out each branch that is never searched, and leave its boxes empty.",
        ]

    def key_notes(self) -> list[str]:
        """The lines at the top of a key."""
        fail_hard = [
            "The bounds are fail-soft. Fail-hard ones, with the window's edge after ≤ or ≥, are "
            "right too:",
            "the windows, cuts and final answers are the same.",
        ]
        return [
            f"Each box holds the window α, β on entry, and the value returned. {self._whose}",
            *self._rules,
            "A double stroke marks a cut. What is grey and dashed is never searched.",
            # A fail-hard bound lies on the window's edge, where it would pass for a tie.
            *(["The bounds are fail-soft."] if self.ties == "keep" else fail_hard),
        ]

    @property
    def _whose(self) -> str:
        return "All scores are for MAX." if self.telling == "minimax" else "This is negamax."

    @property
    def _rules(self) -> list[str]:
        rules = []
        if self.telling == "negamax":
            rules += [
                "A box's numbers are for the player to move there. A child's window is −β, −α, "
                "and its value is negated.",
                "The leaves are printed for MAX: negate a leaf whose parent is MIN to get its "
                "worth to that parent.",
            ]
        if self.ties == "prune":
            rules += ["A tie prunes: a node is cut off as soon as α ≥ β."]
        if self.ties == "keep":
            rules += ["A tie does not prune: a node is cut off only when α > β."]
        return rules
