"""One watched block, made sense of: the calls of its search, as a tree for each root."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from itertools import groupby
from math import inf
from typing import Any

from belzebub.trace.watching import names
from belzebub.trace.watching.positions.boards import BoardPositions
from belzebub.trace.watching.positions.trees import TreePositions
from belzebub.trace.watching.positions.unknown import Positions
from belzebub.trace.watching.reading import flow
from belzebub.trace.watching.reading.habits import Habits
from belzebub.trace.watching.reading.program import Program
from belzebub.trace.watching.recording.calls import Call, read_log
from belzebub.trace.watching.recording.finding import Finding, listed
from belzebub.trace.watching.recording.functions import Function
from belzebub.trace.watching.recording.recorder import Recorder, Site
from belzebub.trace.watching.results import number, parts, read_scores


class Run:
    """The search that ran in a block. It has no `roots` if none did."""

    def __init__(self, recorder: Recorder) -> None:
        block = read_log(recorder.log, recorder.block)
        finding = Finding(block)
        self.stopped = recorder.stopped
        self.functions, self.hidden = finding.functions, finding.hidden
        self.doubts = finding.doubts
        """What may have been misread, in sentences, which are also given as warnings."""
        self.notes: list[str] = []
        self.sides: dict[Call, int] = {}
        self.ran = list(finding.calls)
        """Every function that was considered."""
        self._above: dict[Call, list[tuple[Call, tuple[Site, ...]]]] = {}
        """For each outermost call of the search, its callers and the way down from each."""
        self._find_tops(block, [])
        calls = [call for top in self._above for call in self._pruned(top)]
        ways = [sites for above in self._above.values() for _, sites in above]
        ways += {id(call.sites): call.sites for call in calls}.values()
        self.program = Program(self.functions, self.ran, ways)
        routes = {id(sites): self.program.route(sites) for sites in ways if sites}
        for call in calls:
            if call.sites:
                call.route = routes[id(call.sites)]
        self._read_arguments(calls)
        self.positions = self._positions(recorder, calls)
        self.roots = self._roots()
        self.calls = [call for root in self.roots for call in root.walk()]
        for call in self.calls:
            if call.children:
                self.positions.place(call)
                for child in call.children:
                    child.ply = call.ply + (not child.same)
        self._read_results()
        self.by_position = self._by_position()
        """The roots, in a list for each position that was searched."""
        self._doubt_names(recorder)

    def habits(self, call: Call) -> Habits:
        return self.program.habits(call.function.code)

    def returned(self, call: Call) -> flow.Labels:
        """Where what a finished call returned can have come from."""
        return self.habits(call).returned(call.returned_at or 0, bool(call.children))

    def is_driver(self, call: Call) -> bool:
        """Is it a loop over the root's moves, in a function of its own or in the block?"""
        return call.function not in self.functions

    def first_line(self, call: Call) -> int:
        """Where a call begins: at its `def`, or at the loop of a root that is in no function."""
        if call.function.name == "<module>" or call.began < 0:
            return call.children[0].route.first.loop_line
        return self.habits(call).def_line

    @cached_property
    def counts_down(self) -> bool:
        """Is the depth the plies that are left, and not those gone by?"""
        pairs = [(c.parent.depth, c.depth) for c in self.calls[:200] if c.parent and not c.same]
        changes = [now - was for was, now in pairs if None not in (was, now)]
        if not changes:
            return any(any(self._stops_at_zero(call)) for call in self.calls[:3])
        return min(changes) < 0

    def _stops_at_zero(self, call: Call) -> list[bool]:
        place = call.function.roles.get("depth")
        name = None if place is None else call.function.parameters[place]
        return [zero for each, _, zero in self.habits(call).flow.limits if each == name]

    def _by_position(self) -> list[list[Call]]:
        groups: list[list[Call]] = []
        for root in self.roots:
            if groups and not self.positions.differ(groups[-1][0], root):
                groups[-1].append(root)
            else:
                groups.append([root])
        if len(groups) > 1:
            self.notes.append(
                f"{len(groups):,} positions were searched, and this trace shows one: that of the "
                "first mistake, or else the first. `each_position()` has them all."
            )
        return groups

    def _doubt_names(self, recorder: Recorder) -> None:
        known = {each.name for each in self.ran} | {each.code for each in self.ran}
        for missing in (each for each in recorder.chosen if each not in known):
            name = missing if isinstance(missing, str) else missing.co_name
            self.doubts.append(f"{name} was not called in the block.")
        if not self.roots:
            self.doubts.append(
                "No search was found in the block: nothing that returns a score called itself. "
                "To name one, write watch(my_search)."
            )
        parameters = {name for each in self.functions for name in each.parameters}
        for role, name in recorder.named.items() if self.roots else ():
            if name not in parameters:
                self.doubts.append(f'{role}="{name}" is no argument of {listed(self.functions)}.')

    def _find_tops(self, call: Call, above: list[tuple[Call, tuple[Site, ...]]]) -> None:
        for child in call.children:
            chain = [(each, sites + child.sites) for each, sites in [(call, ()), *above]]
            if child.function in self.functions:
                self._above[child], child.parent = chain, None
            elif child.children:
                self._find_tops(child, chain)

    def _pruned(self, top: Call) -> list[Call]:
        """The calls of the search from `top` down, with all others taken out from between them."""
        functions = self.functions
        joined: dict[tuple[int, int], tuple[Site, ...]] = {}

        def lifted(call: Call) -> list[Call]:
            if call.function in functions:
                return [call]
            found = [each for child in call.children for each in lifted(child)]
            for each in found:
                key = id(call.sites), id(each.sites)
                kept.append(each.sites)
                each.sites = joined.setdefault(key, call.sites + each.sites)
            return found

        kept: list[Any] = []  # So that no `id` in a key is used again.
        calls = [top]
        for call in calls:
            if call.children and not all(child.function in functions for child in call.children):
                call.children = [each for child in call.children for each in lifted(child)]
                for child in call.children:
                    child.parent = call
            calls += call.children
        return calls

    def _read_arguments(self, calls: list[Call]) -> None:
        for function, group in groupby(calls, key=lambda call: call.function):
            depth, alpha, beta, window = map(
                function.roles.get, ("depth", "alpha", "beta", "window")
            )
            for call in group:
                given = call.arguments
                if depth is not None:
                    call.depth = number(given[depth])
                if alpha is not None and beta is not None:
                    call.alpha, call.beta = _window(given[alpha], given[beta])
                elif window is not None and len(edges := parts(given[window])) == 2:
                    call.alpha, call.beta = _window(*edges.values())

    def _positions(self, recorder: Recorder, calls: list[Call]) -> Positions:
        callers = {top: [each for each, _ in above] for top, above in self._above.items()}
        if calls and all(call.function.board and call.seen for call in calls):
            return BoardPositions(recorder.boards, calls, callers)
        return (TreePositions.of(calls, callers[calls[0]]) if calls else None) or Positions()

    def _roots(self) -> list[Call]:
        """The outermost calls, or the loop that made them where they are the moves of a root."""

        def looping_caller(top: Call) -> Call | None:
            for caller, sites in self._above[top]:
                if sites and (route := self.program.route(sites)).looped:
                    top.route = route
                    return caller
            return None

        roots = []
        for driver, group in groupby(self._above, key=looping_caller):
            calls = list(group)
            if driver is None or not self.positions.are_siblings(driver, calls):
                roots += calls
            else:
                roots += self._rounds(driver, calls)
        return roots

    def _rounds(self, driver: Call, calls: list[Call]) -> list[Call]:
        """A root for each time that the driver goes through the moves, as in deepening."""
        self.positions.adopt(driver, calls[0])
        driver.children = calls
        self.positions.place(driver)
        sites = calls[0].route.sites
        is_nested = sites[0].is_nested or sum(site.repeats for site in sites) > 1
        rounds: list[list[Call]] = [[]]
        tried: set[Any] = set()
        for call in calls:
            before = rounds[-1][-1] if rounds[-1] else None
            is_again = before is not None and before.route.first.precedes(call.route.first)
            is_deeper = before is not None and call.depth != rounds[-1][0].depth
            is_deeper &= self.positions.moves(driver) is None
            if is_nested and not is_again and (call.move in tried or is_deeper):
                rounds.append([])
                tried = set()
            rounds[-1].append(call)
            tried.add(call.move)
        roots = []
        for children in rounds:
            root = driver
            if children is not rounds[-1]:
                root = Call(driver.function, (), driver.arguments, driver.seen, None, driver.began)
                root.ended = True
                self.positions.adopt(root, calls[0])
            root.parent, root.children = None, children
            for child in children:
                child.parent, child.move, child.same = root, None, False
            self._read_arguments([root])
            roots.append(root)
        if len(roots) > 1:  # What it returns may be from any round, such as the last to finish.
            driver.returned_at = None
        return roots

    def _read_results(self) -> None:
        by_function: dict[Function, list[Call]] = defaultdict(list)
        for call in self.calls:
            by_function[call.function].append(call)
        for calls in by_function.values():
            read_scores(calls)
        for root in self.roots:  # A number that a root returns may be its move.
            labels = self.returned(root)
            if root.children and root.returned_at is not None:
                is_bare = number(root.result) is not None
                if (is_bare and flow.ITEM in labels) or (
                    self.is_driver(root) and not (flow.is_score(labels) and self._is_scored(root))
                ):
                    root.score = None
        for function in by_function.keys() & self.functions:
            self._doubt_window(function, by_function[function])

    def _is_scored(self, driver: Call) -> bool:
        """Does a driver return one score, and not a move or a table of all the moves' scores?"""
        found = [part for part in parts(driver.result).values() if number(part) is not None]
        sizes = {abs(child.score) for child in driver.children if child.score is not None}
        if len(found) > 1:
            return False
        if flow.ITEM in self.returned(driver) or flow.SELECTED in self.returned(driver):
            return driver.score is not None and abs(driver.score) in sizes and bool(found)
        return True

    def _doubt_window(self, function: Function, calls: list[Call]) -> None:
        """Say so if a function has arguments that look like a window, under other names."""
        if function.has_window:
            return
        first = calls[0].arguments
        low = [n for n, value in enumerate(first) if number(value) is not None and value <= -999]
        high = [n for n, value in enumerate(first) if number(value) is not None and value >= 999]
        edges = [name for name in function.parameters if names.is_edge(name)]
        if (low and high) or edges:
            alpha, beta = (function.parameters[n[0]] if n else "..." for n in (low, high))
            self.doubts.append(
                f"No window was recognised among the arguments of {function.name}. "
                f'If it has one, name it: watch(alpha="{alpha}", beta="{beta}").'
            )


def _window(alpha: Any, beta: Any) -> tuple[Any, Any]:
    """An edge that is None is open. If either is anything else but a number, there is no window."""
    low, high = -inf if alpha is None else number(alpha), inf if beta is None else number(beta)
    return (None, None) if low is None or high is None else (low, high)
