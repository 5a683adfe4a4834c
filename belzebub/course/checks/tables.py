"""The copy in the triangular PV table, and the probe of a transposition table."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from belzebub.course.checks.exercise import Exercise, Exhibit, Fault, Trial, brief, number, window
from belzebub.games.chance import Chance

_NEW_LINE = ("e4", "e5", "Nf3", "Nc6", "Bb5", "a6")
_OLD_LINE = ("d4", "d5", "c4", "e6", "Nc3", "Nf6")


class PVCase(NamedTuple):
    """A new best move at `ply`, and the lengths of the lines in its row and in the row below."""

    ply: int
    old: int
    below: int


class UpdatePV(Exercise[PVCase]):
    name = "update_pv"
    parameters = "pv, ply, move"
    advice: ClassVar[Mapping[str, str]] = {
        "not_stored": "The table is not changed. Assign to `pv[ply]`.",
        "wrong_row": "The wrong row is written. The node at `ply` owns row `ply`, and no other.",
        "shared_row": "Two rows are the same list, so the next change below will corrupt this "
        "line too. Build a new list.",
        "move_missing": "The move itself is missing. It goes in front of the line from below.",
        "move_last": "The move is at the wrong end. It is played first, and the replies follow.",
        "nested": "The row below is added as one item. Add its moves, not the list.",
        "not_copied": "The line below is not copied, or not all of it. After the move comes the "
        "whole of row `ply + 1`.",
        "stale_moves": "Part of the old line survives. It followed another move: replace the row.",
    }

    def generate(self, chance: Chance) -> Iterator[PVCase]:
        return map(PVCase._make, itertools.product(range(3), range(4), (2, 1, 0, 3)))

    def arguments(self, case: PVCase) -> tuple[Any, ...]:
        ply, old, below = case
        rows = [list(_OLD_LINE[row : ply + 2]) for row in range(ply)]
        rows += [list(_OLD_LINE[ply:][:old]), list(_NEW_LINE[ply + 1 :][:below])]
        rows += [rows[-1][skipped:] for skipped in range(1, below + 2)]
        return rows, ply, _NEW_LINE[ply]

    def judge(self, trial: Trial[PVCase]) -> None:
        (before, ply, move), after = self.arguments(trial.case), trial.arguments[0]
        if len(after) != len(before) or not all(isinstance(row, list | tuple) for row in after):
            raise Fault("wrong_type", "The table is no longer a list of the same number of rows.")
        row, below = list(after[ply]), before[ply + 1]
        if after[ply] is after[ply + 1]:
            raise Fault("shared_row", f"pv[{ply}] and pv[{ply + 1}] are now one list.")
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            # Emptying a deeper row is harmless: the next node there starts by doing so.
            if index != ply and list(new) != old and (new or index < ply):
                raise Fault("wrong_row", f"It changed row {index} to {brief(new)}.")
        if row == [move, *below]:
            return
        symptoms = {
            "not_stored": row == before[ply],
            "nested": any(isinstance(item, list | tuple) for item in row),
            "stale_moves": any(item in before[ply] for item in row),
            "move_missing": move not in row,
            "move_last": row[:1] != [move],
            "not_copied": True,
        }
        kind = next(kind for kind, holds in symptoms.items() if holds)
        raise Fault(kind, f"Row {ply} is {brief(row)}, not {[move, *below]}.")

    def show(self, trial: Trial[PVCase]) -> Exhibit:
        before, ply, move = self.arguments(trial.case)
        rows = [f"pv[{index}] = {row}" for index, row in enumerate(before[: ply + 2])]
        return Exhibit([("Before", "\n".join(rows)), ("New best", f"{move!r}, at ply {ply}")])


class Entry(NamedTuple):
    """What an earlier search of this position, `depth` plies deep, found."""

    depth: int
    score: int
    bound: str
    """`"exact"`; `"lower"` if the truth is the score or more; `"upper"` if it is that or less."""


class ProbeCase(NamedTuple):
    """An entry, and the node that finds it."""

    entry: Entry
    depth: int = 3
    alpha: int = 10
    beta: int = 20


class Probe(Exercise[ProbeCase]):
    name = "probe"
    parameters = "entry, depth, alpha, beta"
    advice: ClassVar[Mapping[str, str]] = {
        "bounds_swapped": "The bounds are swapped. A lower bound can prove only that the score "
        "reaches β, and an upper bound only that it does not pass α.",
        "bound_as_exact": "A bound is trusted where it settles nothing. A lower bound is of use "
        "only at β or above, and an upper bound only at α or below.",
        "shallow_trusted": "A shallower search is trusted. The entry must be at least as deep as "
        "the search that it replaces.",
        "equal_depth_refused": "An entry of exactly the depth needed is refused. It is enough.",
        "deeper_refused": "A deeper entry is refused. It is better than what was asked for.",
        "entry_unused": "The entry settles this node, but is not used, so the search is repeated.",
    }

    def generate(self, chance: Chance) -> Iterator[ProbeCase]:
        bounds, scores = ("exact", "lower", "upper"), (25, 5, 15, 10, 20)
        for shift, depth, bound, score in itertools.product((0, -25), (3, 4, 2), bounds, scores):
            yield ProbeCase(Entry(depth, score + shift, bound), 3, 10 + shift, 20 + shift)

    def arguments(self, case: ProbeCase) -> tuple[Any, ...]:
        return tuple(case)

    def judge(self, trial: Trial[ProbeCase]) -> None:
        entry, depth, alpha, beta = trial.case
        score, answer = entry.score, trial.answer
        high, low = (
            entry.bound != "upper" and score >= beta,
            entry.bound != "lower" and score <= alpha,
        )
        if answer is None:
            # Some engines search on at the edges, and inside the window to keep the PV whole.
            if entry.depth >= depth and (high or low) and score not in (alpha, beta):
                kind = "deeper_refused" if entry.depth > depth else "entry_unused"
                deeper = entry._replace(depth=depth + 1)
                if entry.depth == depth and trial.call(deeper, depth, alpha, beta) is not None:
                    kind = "equal_depth_refused"
                elif entry.bound != "exact" and self.swaps(trial):
                    kind = "bounds_swapped"
                raise Fault(kind, f"It returned None, where it could have returned {score}.")
            return
        text = f"It returned {brief(number(answer))}, but "
        if entry.depth < depth:
            raise Fault("shallow_trusted", text + "this node must be searched: None is right.")
        if not (high or low or entry.bound == "exact"):
            truth = f"{score} or {'more' if entry.bound == 'lower' else 'less'}"
            kind = "bounds_swapped" if self.swaps(trial) else "bound_as_exact"
            raise Fault(kind, text + f"a score of {truth} could lie inside the window.")
        if answer not in (score, min(max(score, alpha), beta)):
            raise Fault("wrong_value", text + f"the entry's score is {score}.")

    def swaps(self, trial: Trial[ProbeCase]) -> bool:
        """Does it use a score above beta if it is an upper bound, and not if it is a lower one?"""
        _, depth, alpha, beta = trial.case
        upper, lower = (
            trial.call(Entry(depth, beta + 5, bound), depth, alpha, beta)
            for bound in ("upper", "lower")
        )
        return upper is not None and lower is None

    def show(self, trial: Trial[ProbeCase]) -> Exhibit:
        entry, depth, alpha, beta = trial.case
        facts = ("Entry", repr(entry)), ("Depth", str(depth)), ("Window", window(alpha, beta))
        return Exhibit(facts)
