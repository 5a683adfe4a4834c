"""The profile hook that writes down calls and returns.

It is a profile hook because debuggers and coverage use the trace hook, and so go on working. It
runs a dozen times for each node, so it only appends to one flat list. `calls` reads that later.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Mapping
from types import CodeType, FrameType
from typing import Any, TypeAlias

import chess

from belzebub.trace.watching.recording.functions import (
    Function,
    Glance,
    could_search,
    frozen,
    loop_moves,
)

Site: TypeAlias = tuple[CodeType, int]
"""A place in the code: the offset of an instruction."""
WIDTH = 5
"""A call is (function, route, arguments, board, move). A return is (None, offset, value, board,
compared variables)."""
PROBATION = 200
"""A function that has had nothing to do with a search in so many calls is no longer recorded."""
DEEPEST = 240
"""Calls within calls. Beyond this the recursion is taken to have run away."""
_LEAVING = object()


class Recorder:
    """Records the functions that may be a search, from `start` to `stop`."""

    def __init__(
        self, chosen: Collection[CodeType | str], named: Mapping[str, str], max_nodes: int
    ) -> None:
        self.chosen, self.named, self.max_nodes = chosen, named, max_nodes
        self.log: list[Any] = []
        self.boards: dict[int, chess.Board] = {}
        """A copy of each board that cannot be had by making one move, by its place in the log."""
        self.stopped: str | None = None
        """`cap` or `runaway`, if recording ended before the block did."""
        self.ended_by: type[BaseException] | None = None
        self._functions: dict[int, Function | None] = {}
        self._codes: list[CodeType] = []  # Kept alive, so that no other takes the same `id`.
        self._open: list[tuple[Any, ...]] = []

    def start(self, block: FrameType) -> None:
        """Begin. `block` is the frame that has the `with` statement."""
        self._block: FrameType | None = block
        self.block = Function(block, {}, False)
        self.block.roles = {}
        self._displaced: Any = sys.getprofile()
        sys.setprofile(self._hook())

    def stop(self, error: type[BaseException] | None = None) -> None:
        """End, and give the hook back to whoever had it."""
        displaced = self._displaced
        sys.setprofile(displaced if callable(displaced) else None)
        if not callable(displaced) and hasattr(displaced, "enable"):  # cProfile, on Python 3.11.
            displaced.enable()
        self.ended_by = error
        if self._block is not None:
            self.block.nearby = list(self._block.f_locals.values())
        self._block = self._displaced = None
        self._open.clear()

    def _hook(self) -> Callable[[FrameType, str, Any], None]:
        # A closure, as its variables are read faster than attributes.
        log, functions, stack = self.log, self._functions, self._open
        top: FrameType | None = None
        current: Any = None
        glance: Any = None
        room = self.max_nodes
        is_leaf = False

        def hook(frame: FrameType, event: str, value: Any) -> None:
            nonlocal top, current, glance, room, is_leaf
            if event == "call":
                function = functions.get(id(frame.f_code), hook)
                if function is None:
                    return
                if function is hook or not function.recursive:  # type: ignore[union-attr]
                    function = self._consider(frame)
                    if function is None:
                        return
                assert isinstance(function, Function)
                room -= function.recursive or function.likely
                if room < 0 or len(stack) > DEEPEST:
                    self.stopped = "cap" if room < 0 else "runaway"
                    sys.setprofile(None)
                    return
                variables, caller = frame.f_locals, frame.f_back
                route = caller.f_lasti if caller is top and caller else self._route(caller, top)
                arguments, seen, move = function.arguments(variables), None, None
                if function.board:
                    seen = self._glance(
                        function, variables, current and current.recursive and glance
                    )
                    arguments = tuple(None if isinstance(a, chess.Board) else a for a in arguments)
                else:
                    if function.grid:
                        seen = _grid(function, variables)
                    if caller and (current is None or current.has_moves or caller is not top):
                        move = _move_in(caller)
                stack.append((top, current, glance))
                top, current, glance, is_leaf = frame, function, seen, True
                log.extend((function, route, arguments, seen, move))
            elif frame is top and event == "return":
                seen = compared = None
                if glance is not None:
                    look = self._glance if current.board else _grid
                    seen = look(current, frame.f_locals)
                if not is_leaf and current.compared:
                    compared = tuple(map(frame.f_locals.get, current.compared))
                if type(value) in (list, dict):  # Its caller may go on to change it.
                    value = value.copy()
                log.extend((None, frame.f_lasti, value, seen, compared))
                top, current, glance = stack.pop()
                is_leaf = False

        return hook

    def _consider(self, frame: FrameType) -> Function | None:
        """Meet a function that is not known to be recursive. None if it is of no interest."""
        code = frame.f_code
        if id(code) not in self._functions:
            self._codes.append(code)
            chosen = code in self.chosen or code.co_name in self.chosen
            wanted = chosen or could_search(frame)
            self._functions[id(code)] = Function(frame, self.named, chosen) if wanted else None
        function = self._functions[id(code)]
        if function is None:
            return None
        function.calls += 1
        if function.calls <= PROBATION:
            callers = list(self._callers(frame))
            if function in callers:
                for each in callers[: callers.index(function) + 1]:
                    each.recursive = True
            if function.recursive or function.likely:
                for each in callers:
                    each.leads_to_search = True
        elif not (function.likely or function.leads_to_search):
            self._functions[id(code)] = None
            return None
        return function

    def _callers(self, frame: FrameType) -> list[Function]:
        found, caller = [], frame.f_back
        while caller is not None and caller is not self._block:
            if function := self._functions.get(id(caller.f_code)):
                found.append(function)
            caller = caller.f_back
        return found

    def _route(self, caller: FrameType | None, top: FrameType | None) -> tuple[Site, ...]:
        """The places from the last recorded call, or from the block, down to `caller`."""
        sites = []
        while caller is not None:
            sites.append((caller.f_code, caller.f_lasti))
            if caller is top or caller is self._block:
                break
            caller = caller.f_back
        return tuple(reversed(sites))

    def _glance(self, function: Function, variables: Any, before: Any = _LEAVING) -> Glance | None:
        """Look at the board. On entry, `before` is that of a caller that is itself searching."""
        try:
            board = function.board(variables)  # type: ignore[misc]
            moves = board.move_stack
            last, white = moves[-1] if moves else None, board.occupied_co[True]
            seen = Glance(id(board), len(moves), last, board.turn, board.occupied, white)
        except (AttributeError, KeyError):  # This time it is something else.
            return None
        if before is not _LEAVING and not (
            isinstance(before, Glance)
            and (seen[1:] == before[1:] or seen.plies == before.plies + 1)
        ):
            self.boards[len(self.log)] = chess.Board.copy(board, stack=not before)
        return seen


def _grid(function: Function, variables: Any) -> tuple[int, bytes] | None:
    try:
        grid = function.grid(variables)  # type: ignore[misc]
    except (AttributeError, KeyError):
        return None
    return id(grid), frozen(grid)


def _move_in(caller: FrameType) -> tuple[Any] | None:
    """The move that the caller's loop has come to, in a tuple, since a move may be None."""
    names = loop_moves(caller.f_code)
    if not names:
        return None
    variables = caller.f_locals
    return next(((variables[name],) for name in names if name in variables), None)
