"""The PV table, killers and history at any step, from a checkpoint and the steps since.

The replay updates the engine's own table classes, so it has no second copy of their rules.
"""

from __future__ import annotations

import copy
from array import array
from bisect import bisect_right
from typing import Any, NamedTuple

from belzebub.api.root import ChessRoot, Root
from belzebub.engine.heuristics import History, Killers
from belzebub.engine.options import Options
from belzebub.engine.pv import PVTable
from belzebub.engine.search import Search
from belzebub.games.chess.moves import ALL_MOVES, Move
from belzebub.games.tree import Branch
from belzebub.trace.recording.log import CODE, ENTER, Log

_PV_UPDATE, _BETA_CUTOFF = CODE["pv_update"], CODE["beta_cutoff"]
_STRIDE = 128
_REMEMBERED = 256


class Checkpoint(NamedTuple):
    """A compact copy of the live tables, taken just before a step."""

    step: int
    pv: dict[int, tuple[Move, ...]]
    killers: tuple[tuple[Move, ...], ...]
    history: tuple[array[int], ...]

    @classmethod
    def of(cls, search: Search, step: int) -> Checkpoint:
        return cls(
            step,
            {ply: tuple(row) for ply, row in enumerate(search.pv.rows) if row},
            tuple(search.ordering.killers.at_ply),
            tuple(array("I", scores.values()) for scores in search.ordering.history.scores),
        )

    def restore(self) -> Tables:
        pv, killers, history = PVTable(), Killers(), History()
        for ply, row in self.pv.items():
            pv.rows[ply] = list(row)
        killers.at_ply = list(self.killers)
        history.scores = [dict(zip(ALL_MOVES, scores, strict=True)) for scores in self.history]
        return Tables(pv, killers, history)


class Tables(NamedTuple):
    """The three tables at one moment. They may share parts with other moments: do not write."""

    pv: PVTable
    killers: Killers
    history: History


class Replay:
    """Rebuilds the tables of any step."""

    def __init__(
        self, log: Log, checkpoints: list[Checkpoint], root: Root, options: Options
    ) -> None:
        self.log = log
        self.checkpoints = checkpoints
        self.use = options
        self.root_turn = int(root.position.turn) if isinstance(root, ChessRoot) else None
        # The tables at every `_STRIDE`th step of late, which make going back as cheap as going on.
        self._recent: dict[int, Tables] = {}

    def after(self, step: int) -> Tables:
        """The tables once this step has happened."""
        stop = step + 1
        found = bisect_right(self.checkpoints, stop, key=lambda checkpoint: checkpoint.step)
        start = self.checkpoints[found - 1].step if found else 0
        marks = range(start, stop + 1, _STRIDE)
        done = next((mark for mark in reversed(marks) if mark in self._recent), None)
        if done is not None:
            tables = self._recent[done]
        elif found:
            done, tables = start, self.checkpoints[found - 1].restore()
        else:
            done, tables = 0, Tables(PVTable(), Killers(), History())
        if len(self._recent) > _REMEMBERED:
            self._recent = {}
        self._recent[done] = tables
        while done + _STRIDE <= stop:
            tables = self._recent[done + _STRIDE] = self._advance(tables, done, done + _STRIDE)
            done += _STRIDE
        return self._advance(tables, done, stop)

    def _advance(self, before: Tables, start: int, stop: int) -> Tables:
        pv, killers = copy.copy(before.pv), copy.copy(before.killers)
        history = copy.copy(before.history)
        pv.rows, killers.at_ply = list(pv.rows), list(killers.at_ply)
        for code, ply, depth, rewarded, number, *_ in self.log.raw(start, stop):
            if code == ENTER:
                pv.clear(ply)
            elif code == _PV_UPDATE:
                move: Any = Branch(number) if self.root_turn is None else ALL_MOVES[number]
                pv.update(ply, move)
            elif code == _BETA_CUTOFF and rewarded and self.root_turn is not None:
                if self.use.killers:
                    killers.reward(ply, ALL_MOVES[number])
                if self.use.history:
                    if history.scores is before.history.scores:
                        history.scores = [dict(scores) for scores in history.scores]
                    history.reward((self.root_turn + ply) % 2, ALL_MOVES[number], depth)
        return Tables(pv, killers, history)
