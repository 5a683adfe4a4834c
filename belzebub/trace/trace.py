"""`record`, and the trace that it returns."""

from __future__ import annotations

import importlib
import operator
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import chess

from belzebub.api import display
from belzebub.api.result import Result
from belzebub.api.root import Position
from belzebub.api.search import Task
from belzebub.engine.errors import InputError, one_of, whole_number
from belzebub.engine.hooks import Hooks
from belzebub.engine.options import Options
from belzebub.games.tree import Tree
from belzebub.trace.questions.audit import Audit, audit_null_moves
from belzebub.trace.questions.compare import Comparison
from belzebub.trace.questions.why_not import WhyNot, why_not
from belzebub.trace.recording.log import CODE, ENTER, KINDS, Log
from belzebub.trace.recording.recorder import Recorder
from belzebub.trace.replay import rows
from belzebub.trace.replay.node import Node
from belzebub.trace.replay.step import Step
from belzebub.trace.replay.tables import Checkpoint, Replay
from belzebub.trace.sentences.words import count

if TYPE_CHECKING:
    from pathlib import Path

MAX_NODES = 2_000_000
"""Where recording stops unless told otherwise: about 200 MB."""
_CACHED_NODES = 4096


def record(
    position: Position,
    depth: int | None = None,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    options: Options | None = None,
    hooks: Hooks | Sequence[Hooks] | None = None,
    moves: Iterable[object] | None = None,
    progress: bool = True,
    max_nodes: int = MAX_NODES,
) -> Trace:
    """Search as `search` does, and keep every step.

    At `max_nodes` the search stops as at a node limit, warns, and the trace is `truncated`.
    """
    max_nodes = whole_number("max_nodes", max_nodes, 1, 100_000_000)
    task = Task(position, depth, nodes, seconds, options, hooks, moves)
    recorder = Recorder(task)
    task.hooks.insert(0, recorder)  # First, so that it has the step at which a later hook stops.
    result = task.run(progress, max_nodes)
    if not result.nodes:  # A hook stopped it before the root, which every step needs.
        return record(position, depth, nodes=1, options=options, moves=task.moves)
    move = None if result.move is None else task.root.engine_move(result.move)
    recorder.finish(result.depth, result.score, move)
    truncated = task.stopped and result.nodes == max_nodes and task.limits.nodes != max_nodes
    if truncated:
        message = f"Recording stopped at its cap of {max_nodes:,} nodes. Raise max_nodes to go on."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    del task.search
    task.hooks = []
    return Trace(task, result, Log(recorder.data), recorder.checkpoints, truncated)


class Trace:
    """Every step of one search, to be read in any order. `record` makes one."""

    def __init__(
        self, task: Task, result: Result, log: Log, checkpoints: list[Checkpoint], truncated: bool
    ) -> None:
        self.result = result
        self.options = task.options
        self.truncated = truncated
        """Whether the cap on recording stopped the search."""
        self._task, self._root, self._use = task, task.root, task.options.in_force()
        self._log = log
        self._replay = Replay(log, checkpoints, task.root, self._use)
        self._nodes: dict[int, Node] = {}
        deepest = next(ply for ply in range(256) if log.plies.find(ply + 1) < 0)
        self._rows = max(deepest, task.limits.depth or 0) + 2

    @property
    def position(self) -> chess.Board | Tree:
        """What was searched."""
        position = self._root.position
        return position if isinstance(position, Tree) else position.copy()

    def __len__(self) -> int:
        return len(self._log)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [Step(self, n) for n in range(len(self))[index]]
        if not hasattr(index, "__index__"):  # Far quicker than isinstance with a protocol.
            raise TypeError(f"a step is chosen by its number, not {index!r}; `find` gives numbers")
        number = operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no step {number:,}: they run from 0 to {len(self) - 1:,}")
        return Step(self, number % len(self))

    def __iter__(self) -> Iterator[Step]:
        return (Step(self, index) for index in range(len(self)))

    def find(self, kind: str, *, ply: int | None = None, depth: int | None = None) -> list[int]:
        """The numbers of the steps of one kind, and only at one `ply` or `depth` if given."""
        log = self._log
        found = log.find(one_of("kind", kind, KINDS))
        if ply is not None:
            ply = whole_number("ply", ply, 0)
            found = (index for index in found if log[index].ply == ply)
        if depth is not None:
            depth = whole_number("depth", depth, -128)
            found = (index for index in found if log[index].depth == depth)
        return list(found)

    def counts(self) -> dict[str, int]:
        """How many steps there are of each kind that occurs."""
        return {kind: n for kind in KINDS if (n := self._log.codes.count(CODE[kind]))}

    def _node(self, start: int) -> Node:
        node = self._nodes.get(start)
        if node is None:
            if len(self._nodes) >= _CACHED_NODES:
                self._nodes = {}
            node = self._nodes[start] = Node(self, start)
        return node

    @cached_property
    def roots(self) -> list[Node]:
        """The root node of each search of the root: one an iteration, and one a re-search."""
        starts = (index + 1 for index in self._log.find("root_search"))
        return [self._node(start) for start in starts if self._log.codes[start] == ENTER]

    def iterations(self) -> list[rows.Row]:
        """A row for each finished iteration: its score, line and cost."""
        return rows.iterations(self)

    def windows(self) -> list[rows.Row]:
        """A row for each search of the root: its window, where the score fell, and its cost."""
        return rows.windows(self)

    def nodes(self) -> list[rows.Row]:
        """A row for each node, in the order entered."""
        return rows.nodes(self)

    def why_not(
        self, move: object, *, at: SupportsIndex | Node | None = None, exact: bool = False
    ) -> WhyNot:
        """What the search proved about a move, or why it never searched it.

        The move is from the root, or from the node of the step `at`. With `exact`, a fresh search
        with the full window adds the move's own score and line.
        """
        node = at if at is None or isinstance(at, Node) else self[at].node
        if node is not None and node._trace is not self:
            raise InputError("at is a node of another trace")
        return why_not(self, move, node, exact)

    def audit_null_moves(
        self, steps: Iterable[SupportsIndex] | None = None, *, progress: bool = True
    ) -> Audit:
        """Search each null-move cutoff, or those `steps`, again without null move."""
        return audit_null_moves(self, steps, progress)

    def compare(self, other: Trace) -> Comparison:
        """Set this search beside another of the same position."""
        if not isinstance(other, Trace):
            raise InputError(f"other must be a trace from `record`, not {other!r}")
        return Comparison(self, other)

    def explore(self, **settings: Any) -> Any:
        """The explorer, a widget that steps through this search. See `belzebub.explorer`."""
        return importlib.import_module("belzebub.explorer").Explorer(self, **settings)

    def to_html(self, path: str | os.PathLike[str], **settings: Any) -> Path:
        """Write the explorer as one file that needs no kernel and no network."""
        export = importlib.import_module("belzebub.explorer.export")
        written: Path = export.to_html(self, path, **settings)
        return written

    def _summary(self) -> str:
        cap = ", stopped at the recording cap" if self.truncated else ""
        return f"{count(len(self), 'step')}, {count(self.result.nodes, 'node')}{cap}"

    def __repr__(self) -> str:
        result = self.result
        return (
            f"<Trace of {self._summary()}: {result.san or 'no legal move'}, "
            f"{self._root.score_text(result.score)} at depth {result.depth}>"
        )

    def _repr_html_(self) -> str:
        board, write = self.result.board, self._root.score_text
        lines = [
            (r["depth"], write(r["score"]), f"{r['nodes']:,}", r["pv"]) for r in self.iterations()
        ]
        header = ("Depth", f"For {self._root.player(0)}", "Nodes", "Best line")
        return display.beside(
            "" if board is None else display.diagram(board, self.result.move),
            display.paragraph(f"A trace of {self._summary()}."),
            display.table(lines, header),
        )
