"""How fast Belzebub is, as ratios to a peer measured in the same run: `python -m benchmarks.speed`.

The two sides of a ratio take turns, in CPU time, and the median of the rounds is reported with
the middle half. So a busy machine widens the range, but favours neither side. Every round starts
with empty caches.
"""

import ast
import gc
import inspect
import statistics
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from unittest import mock

import chess

import belzebub as bz
from belzebub.api.bench import BENCH_POSITIONS
from belzebub.engine import search as search_module
from belzebub.games import view
from belzebub.games.chess import position
from belzebub.games.chess.memo import Memo
from benchmarks import peers

Work = Callable[[], int]
"""Does something, and returns how many nodes it was."""

TOUR = BENCH_POSITIONS[3]


_CACHES = [each for each in gc.get_objects() if isinstance(each, Memo)]


def forget() -> None:
    """Empty all that the engine keeps from one search to the next."""
    for cache in (*_CACHES, position.LEARNED_SCORES, position.NETWORK_SCORES):
        cache.clear()


def compare(label: str, ours: Sequence[Work], theirs: Sequence[Work], rounds: int) -> None:
    """Print how many times as many nodes a second `ours` does. The two alternate part by part."""
    pairs = []
    for number in range(rounds):
        nodes, seconds = [0, 0], [0.0, 0.0]
        for index, parts in enumerate(zip(ours, theirs, strict=True)):
            for side in (0, 1) if number % 2 else (1, 0):
                if index == 0:
                    forget()
                gc.collect()
                start = time.process_time()
                nodes[side] += parts[side]()
                seconds[side] += time.process_time() - start
        pairs.append((nodes[0] / seconds[0], nodes[1] / seconds[1]))
    ratios = sorted(a / b for a, b in pairs)
    speeds = " against ".join(
        f"{statistics.median(side):,.0f}" for side in zip(*pairs, strict=True)
    )
    print(
        f"{label}: {statistics.median(ratios):.3f} (middle half {ratios[rounds // 4]:.3f} to "
        f"{ratios[-1 - rounds // 4]:.3f}); {speeds} nodes/s",
        flush=True,
    )


def searching(fen: str) -> int:
    return bz.search(fen, 4, progress=False).nodes


def _nodes(fen: str, settings: dict[str, Any]) -> int:
    return bz.search(fen, **settings).nodes


def peer_searching(fen: str) -> int:
    peer = peers.AlphaBeta(chess.Board(fen))
    peer.search(3)
    return peer.nodes


def search_without_guards() -> type:
    """The engine's own `Search`, compiled again with every `if on.hook:` taken out."""

    class Strip(ast.NodeTransformer):
        def visit_If(self, node: ast.If) -> ast.AST:
            is_guard = ast.unparse(node.test).removeprefix("self.").startswith("on.")
            return ast.Pass() if is_guard else self.generic_visit(node)

    namespace: dict[str, type] = {}
    exec(ast.unparse(Strip().visit(ast.parse(inspect.getsource(search_module)))), namespace)
    return namespace["Search"]


def recording(nodes: int) -> int:
    return bz.record(TOUR, nodes=nodes, progress=False).result.nodes


def bytes_a_node(nodes: int) -> float:
    """What a finished trace holds. The evaluation's caches fill with or without one."""
    tracemalloc.start()
    trace = bz.record(TOUR, nodes=nodes, progress=False)
    held = tracemalloc.get_traced_memory()[0]
    del trace
    gc.collect()
    held -= tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / nodes


def main() -> None:
    compare(
        "Perft, times python-chess",
        [partial(bz.perft, fen, 3) for fen in BENCH_POSITIONS],
        [partial(peers.perft, chess.Board(fen), 3) for fen in BENCH_POSITIONS],
        rounds=11,
    )
    compare(
        "Classic, times alpha-beta over python-chess",
        [partial(searching, fen) for fen in BENCH_POSITIONS],
        [partial(peer_searching, fen) for fen in BENCH_POSITIONS],
        rounds=11,
    )

    def preset(options: bz.Options) -> list[Work]:
        limit = {"nodes": 3000, "options": options, "progress": False}
        return [partial(_nodes, fen, limit) for fen in BENCH_POSITIONS]

    compare("Strong, times modern", preset(bz.Options.strong()), preset(bz.Options.modern()), 5)

    def plain(**settings: Any) -> int:
        return bz.search(TOUR, nodes=5000, progress=False, **settings).nodes

    stripped = search_without_guards()

    def unguarded() -> int:
        with mock.patch.object(view, "Search", stripped):
            return plain()

    compare("Time with idle hooks, times none", [unguarded], [partial(plain, hooks=bz.Hooks())], 61)
    compare("Time when recording, times not", [plain], [partial(recording, 5000)], 41)
    compare(
        "Time a node in recording 10^6, times 10^5",
        [partial(recording, 10**5)],
        [partial(recording, 10**6)],
        rounds=1,
    )
    print(f"Bytes a node in a trace of 10^5: {bytes_a_node(10**5):.0f}")


if __name__ == "__main__":
    main()
