"""The hooks that write a trace."""

from collections.abc import Sequence

from belzebub.api.search import Task
from belzebub.engine.hooks import Hooks
from belzebub.engine.scores import INFINITY, MAX_PLY
from belzebub.games.chess.moves import Move
from belzebub.games.chess.ordering import REASONS
from belzebub.trace.recording.log import (
    CODE,
    ENDINGS,
    ENTER,
    LEAVE,
    NO_MOVE,
    NOWHERE,
    RECORD,
    SCORE_FIELD,
    SCORE_OFFSET,
)
from belzebub.trace.replay.tables import Checkpoint

CHECKPOINT_NODES = 2048
"""Nodes between copies of the tables. Reading a step replays at most this many."""

_pack, _patch, _SIZE = RECORD.pack, SCORE_FIELD.pack_into, RECORD.size
_REASON = {reason: code for code, reason in enumerate(REASONS)}
_STAND_PAT = CODE["stand_pat"]


class Recorder(Hooks):
    """Appends a record for every event, and now and then a checkpoint of the tables."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.data = bytearray()
        self.checkpoints: list[Checkpoint] = []
        self.open = [NOWHERE] * (MAX_PLY + 2)
        """The step that entered the node now open at each ply. The root's parent is the last."""
        self._next_checkpoint = 0
        self._window = -INFINITY, INFINITY

    # Nearly every node has these three events, so they save the call to `write`.

    def enter(
        self, ply: int, depth: int, alpha: int, beta: int, move: Move | None, reason: str
    ) -> None:
        data, number = self.data, NO_MOVE if move is None else move.number
        parent, self.open[ply] = self.open[ply - 1], len(data) // _SIZE
        data += _pack(ENTER, ply, depth, _REASON[reason], number, alpha, beta, NOWHERE, parent)

    def stand_pat(self, ply: int, depth: int, alpha: int, beta: int, score: int) -> None:
        self.data += _pack(_STAND_PAT, ply, depth, 0, NO_MOVE, alpha, beta, score, self.open[ply])

    def leave(self, ply: int, depth: int, alpha: int, beta: int, score: int) -> None:
        data, node = self.data, self.open[ply]
        # Tell the node's first record where it ends, so that a reader can leap over its subtree.
        _patch(data, node * _SIZE + SCORE_OFFSET, len(data) // _SIZE)
        data += _pack(LEAVE, ply, depth, 0, NO_MOVE, alpha, beta, score, node)

    # The rarer events.

    def write(
        self,
        kind: str,
        ply: int,
        depth: int,
        alpha: int,
        beta: int,
        score: int = 0,
        move: Move | None = None,
        detail: int = 0,
    ) -> None:
        number = NO_MOVE if move is None else move.number
        node = self.open[ply]
        self.data += _pack(CODE[kind], ply, depth, detail, number, alpha, beta, score, node)

    def root_search(self, depth: int, alpha: int, beta: int) -> None:
        self._window = alpha, beta
        self.open[0] = NOWHERE
        self.write("root_search", 0, depth, alpha, beta)

    def fail_low(self, depth: int, alpha: int, beta: int, score: int) -> None:
        self.write("fail_low", 0, depth, alpha, beta, score)

    def fail_high(self, depth: int, alpha: int, beta: int, score: int) -> None:
        self.write("fail_high", 0, depth, alpha, beta, score)

    def iteration(self, depth: int, score: int, pv: Sequence[Move], nodes: int) -> None:
        self.write("iteration", 0, depth, *self._window, score, pv[0] if pv else None)

    def finish(self, depth: int, score: int, move: Move | None) -> None:
        self.write("finish", 0, depth, *self._window, score, move)

    def game_over(
        self, ply: int, depth: int, alpha: int, beta: int, score: int, ending: str
    ) -> None:
        self.write("game_over", ply, depth, alpha, beta, score, None, ENDINGS.index(ending))

    def repetition(self, ply: int, depth: int, alpha: int, beta: int, count: int) -> None:
        self.write("repetition", ply, depth, alpha, beta, 0, None, count)

    def extension(self, ply: int, depth: int, alpha: int, beta: int) -> None:
        self.write("extension", ply, depth, alpha, beta)

    def evaluation(self, ply: int, depth: int, alpha: int, beta: int, score: int) -> None:
        self.write("evaluation", ply, depth, alpha, beta, score)

    def losing_capture(self, ply: int, depth: int, alpha: int, beta: int, move: Move) -> None:
        self.write("losing_capture", ply, depth, alpha, beta, 0, move)

    def null_cutoff(self, ply: int, depth: int, alpha: int, beta: int, score: int) -> None:
        self.write("null_cutoff", ply, depth, alpha, beta, score)

    def pv_update(
        self, ply: int, depth: int, alpha: int, beta: int, score: int, move: Move
    ) -> None:
        self.write("pv_update", ply, depth, alpha, beta, score, move)

    def beta_cutoff(
        self, ply: int, depth: int, alpha: int, beta: int, score: int, move: Move, rewarded: bool
    ) -> None:
        self.write("beta_cutoff", ply, depth, alpha, beta, score, move, rewarded)

    def table_cutoff(
        self, ply: int, depth: int, alpha: int, beta: int, score: int, stored_depth: int
    ) -> None:
        self.write("table_cutoff", ply, depth, alpha, beta, score, None, stored_depth)

    def scout(self, ply: int, depth: int, alpha: int, beta: int, move: Move) -> None:
        self.write("scout", ply, depth, alpha, beta, 0, move)

    def reduction(
        self, ply: int, depth: int, alpha: int, beta: int, move: Move, plies: int
    ) -> None:
        self.write("reduction", ply, depth, alpha, beta, 0, move, plies)

    def futility_cutoff(self, ply: int, depth: int, alpha: int, beta: int, score: int) -> None:
        self.write("futility_cutoff", ply, depth, alpha, beta, score)

    def futile_move(
        self, ply: int, depth: int, alpha: int, beta: int, score: int, move: Move
    ) -> None:
        self.write("futile_move", ply, depth, alpha, beta, score, move)

    def progress(self, nodes: int) -> None:
        if nodes >= self._next_checkpoint:
            self._next_checkpoint = nodes + CHECKPOINT_NODES
            self.checkpoints.append(Checkpoint.of(self.task.search, len(self.data) // _SIZE))
