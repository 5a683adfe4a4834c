"""How a trace is stored: one fixed-size record of integers for each step.

An object for each step would cost ten times the memory.
"""

import struct
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from belzebub.engine.hooks import EVENTS

KINDS = (*(event for event in EVENTS if event != "progress"), "finish")
"""The kinds of step: one for each hook, and the end of the search."""
CODE = {kind: code for code, kind in enumerate(KINDS)}
ENTER, LEAVE = CODE["enter"], CODE["leave"]
ENDINGS = ("checkmate", "stalemate", "fifty_moves", "insufficient_material")

RECORD = struct.Struct("<BBbBHiiii")
SCORE_FIELD = struct.Struct("<i")
SCORE_OFFSET = RECORD.size - 2 * SCORE_FIELD.size
NO_MOVE = 0xFFFF
NOWHERE = -1
_BLOCK = 4096


class Event(NamedTuple):
    """One record, unpacked."""

    code: int
    ply: int
    depth: int
    detail: int
    """A small number whose meaning depends on the kind: a reason, an ending, a count."""
    move: int
    alpha: int
    beta: int
    score: int
    """For `enter`, which has no score yet, the step at which the node is left."""
    node: int
    """The step that entered this step's node. For `enter`, that of the parent."""

    @property
    def kind(self) -> str:
        return KINDS[self.code]


class Log:
    """The records of a finished search, read in any order."""

    def __init__(self, data: bytearray) -> None:
        self.data = data
        self.codes = data[:: RECORD.size]
        """Each step's kind alone, so that a kind is found and counted at the speed of C."""
        self.plies = data[1 :: RECORD.size]
        """Each step's ply alone, likewise."""
        blocks = range(0, len(self.codes), _BLOCK)
        self._entered = [0, *accumulate(self.codes.count(ENTER, n, n + _BLOCK) for n in blocks)]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> Event:
        return Event._make(RECORD.unpack_from(self.data, index * RECORD.size))

    def raw(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, ...]]:
        """A run of records as plain tuples, in the order of `Event`'s fields."""
        end = None if stop is None else stop * RECORD.size
        return RECORD.iter_unpack(memoryview(self.data)[start * RECORD.size : end])

    def nodes_until(self, index: int) -> int:
        """How many nodes have been entered, up to and including this step."""
        block = index // _BLOCK
        return self._entered[block] + self.codes.count(ENTER, block * _BLOCK, index + 1)

    def find(self, kind: str) -> Iterator[int]:
        """The steps of one kind, in order."""
        index = -1
        while (index := self.codes.find(CODE[kind], index + 1)) >= 0:
            yield index
