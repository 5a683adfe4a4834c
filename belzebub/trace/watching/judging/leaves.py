"""Rules for a call that searched no move: whose score it gave, and what a table may know."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from math import inf
from typing import Any

from belzebub.trace.watching import words
from belzebub.trace.watching.judging.bench import Bench, Span
from belzebub.trace.watching.judging.material import wrong_signs
from belzebub.trace.watching.positions.boards import BoardPositions
from belzebub.trace.watching.positions.trees import TreePositions
from belzebub.trace.watching.reading import flow
from belzebub.trace.watching.recording.calls import Call


class Leaves:
    """`check` raises a `Fault`, or returns."""

    def __init__(self, bench: Bench) -> None:
        self.bench, self.run, self.positions = bench, bench.run, bench.positions
        self._leaves = [c for c in self.run.calls if not c.children and c.score is not None]
        self._visits: dict[Hashable, list[Call]] = defaultdict(list)
        self._taken = 0
        self.shortcuts: set[Call] = set()

    def check(self, call: Call, window: Span) -> None:
        labels = self.run.returned(call)
        if self._fell_through(call, labels):
            self._no_moves(call)
        if call in self._wrong_signs:
            raise self.bench.on_return("point_of_view", call, self._wrong_signs[call])
        if flow.STORED in labels and flow.ITEM not in labels:
            self._table(call, window)
        if self.is_early(call):
            self.bench.doubts.add("shortcut", call)
            self.shortcuts.add(call)
        elif self._reads_the_tree:
            self._written(call, window)

    def _fell_through(self, call: Call, labels: flow.Labels) -> bool:
        """Did it return what its best score starts at, having been through a loop of no moves?"""
        habits = self.run.habits(call)
        if flow.OWN in labels or (call.returned_at, True) not in habits.flow.returns:
            return False
        return flow.is_score(habits.returned(call.returned_at or 0, True))

    def _no_moves(self, call: Call) -> None:
        moves, positions = self.positions.moves(call), self.positions
        score = words.figure(call.score)
        if moves and not any(site.selects or site.gambles for site in self.run.habits(call).loops):
            text = f"there are moves, but this call searched none, and returned {score}."
            if call.alpha is None or call.alpha < call.beta:
                raise self.bench.on_return("cutoff_test", call, text)
        if moves != [] or not positions.alternates or abs(call.score) < 999:
            return
        if not isinstance(positions, BoardPositions):
            text = f"the tree ends, but this call went through its loop, and returned {score} "
            raise self.bench.on_return("leaf_not_noticed", call, text + "and not the leaf's score.")
        is_selective = any(site.selects for site in self.run.habits(call).loops)
        if positions.board(call).is_stalemate() and not is_selective:
            text = f"it is stalemate, a draw, but this call found no move and returned {score}."
            raise self.bench.on_return("leaf_not_noticed", call, text)

    @cached_property
    def _horizon(self) -> Any:
        """The greatest depth at which every call is a leaf, or 0."""
        inner = [c.depth for c in self.run.calls if c.depth is not None and c.children]
        return max(0, min(inner, default=1) - 1)

    def _is_at_horizon(self, call: Call) -> bool:
        return self.run.counts_down and (call.depth is None or call.depth <= self._horizon)

    def is_early(self, call: Call) -> bool:
        """Had it both moves and depth left?"""
        if not self.run.counts_down or self._is_at_horizon(call):
            return False
        positions = self.positions
        if isinstance(positions, BoardPositions) and positions.board(call).is_game_over():
            return False
        moves = positions.moves(call)
        return bool(moves) or (moves is None and flow.STORED in self.run.returned(call))

    @cached_property
    def _wrong_signs(self) -> dict[Call, str]:
        if not isinstance(self.positions, BoardPositions) or self.bench.convention.free:
            return {}
        return wrong_signs(self.positions, self._leaves, self.bench.convention)

    @cached_property
    def _reads_the_tree(self) -> bool:
        """Are the leaves' scores those written on a course's tree, but for their signs?"""
        positions = self.positions
        if not (isinstance(positions, TreePositions) and positions.is_course):
            return False
        return all(
            abs(call.score) in (abs(positions.written(call)), inf)
            or call.score in (call.alpha, call.beta)
            for call in self._leaves[:1000]
        )

    def _written(self, call: Call, window: Span) -> None:
        assert isinstance(self.positions, TreePositions)
        convention = self.bench.convention
        due = self.positions.written(call) * convention.direction(call)
        if convention.free or call.score != -due or Span(due, due).supports(call.score, window):
            return
        mover = "MAX" if self.positions.node(call).is_max else "MIN"
        whose = f"{mover}, who is to move" if convention.negamax else "MAX"
        rule = (
            "In negamax each call answers for the side to move."
            if convention.negamax
            else "Nothing negates it on the way up, so every call must answer for MAX."
        )
        raise self.bench.on_return(
            "point_of_view",
            call,
            f"the score is {words.figure(due)} for {whose}, "
            f"but this call returned {words.figure(call.score)}. {rule}",
        )

    def _earlier(self, call: Call) -> list[Call]:
        """The calls at this position that had finished before it began."""
        finished = self.bench.finished
        for each in finished[self._taken :]:
            self._visits[self.positions.key(each)].append(each)
        self._taken = len(finished)
        key = self.positions.key(call)
        return [] if key is None else self._visits[key]

    def _table(self, call: Call, window: Span) -> None:
        """An entry may answer only as deep, and as exactly, as the search that made it."""
        if self._is_at_horizon(call) or self.positions.moves(call) == []:
            return
        earlier = self._earlier(call)
        sources = [each for each in earlier if each.score == call.score]
        made = [
            each for each in sources if each.children or flow.STORED not in self.run.returned(each)
        ]
        if not made or (sources[0] is not made[0]):
            return  # The entry is older than the block, or from another position.

        def is_deep(each: Call) -> bool:
            is_counted = self.run.counts_down and None not in (each.depth, call.depth)
            return not is_counted or max(each.depth, 0) >= call.depth

        def proves(each: Call) -> Span:
            return self.bench.proved[each]

        known = [proves(each) for each in earlier if is_deep(each)]
        limits = Span(
            max((s.low for s in known), default=-inf), min((s.high for s in known), default=inf)
        )
        if limits.low > limits.high or limits.supports(call.score, window):
            return
        score, source = words.figure(call.score), made[-1]
        start = (
            f"this call returned {score} without searching, as an earlier one did here, but that"
        )
        if not is_deep(source):
            if self.positions.moves(call) and any(each.children for each in made):
                depths = f"to depth {source.depth}, and this one is to depth {call.depth}"
                raise self.bench.on_return(
                    "depth_not_checked", call, f"{start} search was {depths}."
                )
        elif self.positions.alternates or not self.run.habits(call).checks_entries:
            bound = "at most" if proves(source).low < call.score else "at least"
            raise self.bench.on_return(
                "bound_as_exact",
                call,
                f"{start} one proved only that the score is {bound} {score}, "
                f"which does not settle the window {words.window(*window)}.",
            )
