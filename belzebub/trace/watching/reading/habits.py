"""Questions about one function's code: how its loop over the moves can end, and what it returns."""

from __future__ import annotations

import linecache
import operator
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple

from belzebub.trace.watching.reading import flow
from belzebub.trace.watching.reading.flow import ADJUSTED, Child, Flow, Labels, Value

_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARE |= {"==": operator.eq, "!=": operator.ne}


class Exit(NamedTuple):
    """A branch that can leave the loop."""

    offset: int
    condition: Value
    when: bool
    """The value of the condition at which it leaves."""

    @property
    def is_cutoff(self) -> bool:
        """Does it compare one score or bound with another, and nothing else?"""
        return flow.TEST in self.condition.labels and ADJUSTED not in self.condition.labels


class Habits:
    """What a function's code allows, given the places at which it was seen to search."""

    def __init__(
        self, code: CodeType, sites: Collection[int], searches: Collection[str], edges: set[str]
    ) -> None:
        self.code = code
        self.flow = Flow(code, sites, searches, edges)
        self._heads = {n for n, each in self.flow.instructions.items() if each.opname == "FOR_ITER"}
        self._sites: dict[int, CallSite] = {}
        self._lines: dict[int, int] = {}

    def site(self, lasti: int) -> CallSite:
        if lasti not in self._sites:
            self._sites[lasti] = CallSite(self, self.flow.call_at(lasti))
        return self._sites[lasti]

    def line(self, offset: int) -> int:
        """The number in its file of the line that has this instruction."""
        if offset not in self._lines:
            lines = (n for start, _, n in self.code.co_lines() if start <= offset and n is not None)
            self._lines[offset] = [self.code.co_firstlineno, *lines][-1]
        return self._lines[offset]

    @cached_property
    def def_line(self) -> int:
        """The line of its `def`. A code object begins at the first of its decorators."""
        first = self.code.co_firstlineno
        lines = linecache.getlines(self.code.co_filename)[first - 1 : first + 9]
        is_decorated = bool(lines) and lines[0].lstrip().startswith("@")
        return next(
            (n for n, text in enumerate(lines, first) if is_decorated and "def " in text), first
        )

    def reach(self, starts: Iterable[int], barriers: Collection[int] = ()) -> set[int]:
        """The instructions that can run from `starts` on, without going through a barrier."""
        found, waiting = set(), list(starts)
        while waiting:
            if (offset := waiting.pop()) not in found:
                found.add(offset)
                waiting += [] if offset in barriers else self.flow.successors[offset]
        return found

    def returned(self, offset: int, searched: bool) -> Labels:
        """Where the value of this return can come from. From anywhere, in an `except` clause."""
        return self.flow.returns.get((offset, searched), frozenset({flow.OWN, ADJUSTED}))

    @cached_property
    def results(self) -> Labels:
        """All that the function can return or yield once it has searched."""
        after = [labels for (_, searched), labels in self.flow.returns.items() if searched]
        return frozenset().union(*after)

    @cached_property
    def weighs(self) -> bool:
        """Does it compare what the search returns, as a choice of the best move must?"""
        return any(map(flow.has_child, self.flow.weighed))

    @cached_property
    def takes_lowest(self) -> bool:
        """Might it choose the lowest of the scores that it compares?"""
        used = self.code.co_names
        if {"max", "min"} & {*used}:
            return "min" in used
        return not self.weighs or self.flow.keeps_lower

    @cached_property
    def loops(self) -> list[CallSite]:
        """Its calls of the search that are in a loop."""
        return [site for site in map(self.site, list(self.flow.sites)) if site.looped]

    @cached_property
    def checks_entries(self) -> bool:
        """Does it ever set what it has looked up against the window?"""
        return flow.STORED in self.flow.windows or any(
            flow.STORED in each.labels and flow.WINDOW in each.labels
            for each in self.flow.branches.values()
        )

    def branches_on(self, name: str) -> bool:
        """Does it have a plain `if name:`?"""
        return any(each.name == name for each in self.flow.branches.values())

    def head_of(self, offset: int) -> int | None:
        """The innermost `for` round an instruction."""
        heads = [
            head
            for head in self._heads
            if offset in self.reach(self.flow.successors[head][:1], {head})
            and head < offset < self.flow.successors[head][-1]
        ]
        return max(heads, default=None)


class CallSite:
    """One place at which a function calls the search."""

    def __init__(self, habits: Habits, offset: int) -> None:
        self.habits, self.offset = habits, offset
        self.flow = habits.flow
        self.line = habits.line(offset)
        self.arguments = self.flow.sites.get(offset, [])
        self._after = habits.reach(self.flow.successors[offset])
        self.repeats = offset in self._after
        self.in_for = flow.LOOP in self.flow.loops[offset]
        self.looped = self.repeats or self.in_for
        self.selects = flow.SELECTED in self.flow.loops[offset]
        """Whether the loop may run over only some of the moves."""
        edges = [each.labels for each in self.arguments if flow.is_score(each.labels)]
        self.own_edges = sum(flow.OWN in each for each in edges)
        """How many edges of the window it may have moved by itself: a stand pat moves one."""
        self.window: Labels = frozenset().union(*edges)
        """Where the window that it hands down can come from."""

    @cached_property
    def sign(self) -> int:
        """-1 if the result is negated before it is used, 1 if not, and 0 if that varies."""
        for uses in self.flow.weighed, self.flow.returns.values():
            signs = {sign for sign in (1, -1) if any(Child(self.offset, sign) in u for u in uses)}
            if signs:
                return sum(signs)
        return 1

    @cached_property
    def is_aside(self) -> bool:
        """Is it a look before the loop, such as a null move, and not one of the moves?"""
        if self.looped or not self.habits.loops:
            return False
        moves = {site.offset for site in self.habits.loops}
        returns = [
            {label.site for label in labels if isinstance(label, Child)}
            for labels in self.flow.returns.values()
        ]
        return not any(self.offset in sites and sites & moves for sites in returns)

    @cached_property
    def _head(self) -> int | None:
        return self.habits.head_of(self.offset)

    @cached_property
    def _body(self) -> set[int]:
        """The instructions of the loop: those that lie between one search and the next."""
        barriers = () if self._head is None else self.flow.successors[self._head][1:]
        after = self.habits.reach(self.flow.successors[self.offset], barriers)
        return {n for n in after if self.offset in self.habits.reach([n], barriers)}

    @property
    def runs_once(self) -> bool:
        """Is it in a `for` that no path leads round a second time?"""
        return self._head is not None and not self.repeats

    @property
    def loop_line(self) -> int:
        return self.habits.line(self._head or self.offset)

    @cached_property
    def is_nested(self) -> bool:
        """Can its loop, once at an end, begin again?"""
        return self.repeats and (self._head is None or self.offset in self._at_end)

    @cached_property
    def is_alone(self) -> bool:
        """Does the loop treat each move alike, with no other call and no test but of scores?"""
        tests = [each for n, each in self.flow.branches.items() if n in self._body]
        plain = all(flow.TEST in each.labels or each.name for each in tests)
        return plain and self.repeats and self._body & self.flow.sites.keys() == {self.offset}

    @cached_property
    def exits(self) -> list[Exit]:
        found = []
        for offset in sorted(self._body & self.flow.branches.keys()):
            stays, jumps = (target in self._body for target in self.flow.successors[offset])
            if stays != jumps:
                on_true = "TRUE" in self.flow.instructions[offset].opname
                found.append(Exit(offset, self.flow.branches[offset], on_true == stays))
        return found

    @cached_property
    def gambles(self) -> bool:
        """Can it pass over a move, or leave the loop, on grounds other than a cutoff?"""
        if not all(each.is_cutoff for each in self.exits):
            return True
        if self._head is None:
            return self.repeats
        first = self.flow.successors[self._head][:1]
        return self._head in self.habits.reach(first, {self._head, *self.flow.sites})

    def precedes(self, other: CallSite) -> bool:
        """Can `other` follow it in one turn of the loop, as a second search of a move does?"""
        if self._head is None or other.offset == self.offset or other.offset not in self._body:
            return False
        return other.offset in self.habits.reach([self.offset], {self._head})

    def left_early(self, returned_at: int, variables: Mapping[str, Any]) -> int | None:
        """The line of the cutoff or the return that ended the loop, if one surely did."""
        for each in self._sure_tests:
            left, symbol, right = each.condition.test or ("", "", "")
            pair = variables.get(left), variables.get(right)
            if (
                all(isinstance(n, int | float) for n in pair)
                and _COMPARE[symbol](*pair) == each.when
            ):
                return self.habits.line(each.offset)
        if self._head is None or not all(each.is_cutoff for each in self.exits):
            return None
        if self.repeats and returned_at in self._at_end:
            return None
        return self.habits.line(returned_at)

    @cached_property
    def _at_end(self) -> set[int]:
        return self.habits.reach(self.flow.successors[self._head or 0][1:])

    @cached_property
    def _sure_tests(self) -> list[Exit]:
        """The cutoffs that follow the search whichever way any test but of scores goes."""

        def comes_to(goal: int, offset: int, passed: frozenset[int]) -> bool:
            while offset != goal and len(targets := self.flow.successors[offset]) == 1:
                offset = targets[0]
            if offset == goal or offset in passed or offset not in self.flow.branches:
                return offset == goal
            ways = (comes_to(goal, target, passed | {offset}) for target in targets)
            return any(ways) if flow.TEST in self.flow.branches[offset].labels else all(ways)

        tests = [each for each in self.exits if each.is_cutoff and each.condition.test]
        return [each for each in tests if comes_to(each.offset, self.offset, frozenset())]

    def decides(self, returned_at: int) -> bool:
        """Does some test that is not a cutoff choose whether this return is reached?"""
        barriers = self.flow.sites.keys()
        for offset in self._after & self.flow.branches.keys():
            ways = {
                returned_at in self.habits.reach([n], barriers)
                for n in self.flow.successors[offset]
            }
            if len(ways) > 1 and not Exit(offset, self.flow.branches[offset], True).is_cutoff:
                return True
        return False
