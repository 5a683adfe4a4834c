"""How fast Belzebub is, as ratios to a peer measured in the same run: `python -m benchmarks.speed`.

The two sides of a ratio take turns, in CPU time, and the median of the rounds is reported with
their range. So a busy machine widens the range, but favours neither side.
"""

import ast
import gc
import inspect
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from unittest import mock

import chess

import belzebub as bz
from belzebub.api.bench import BENCH_POSITIONS
from belzebub.engine import search as search_module
from benchmarks import peers

Work = Callable[[], int]
"""Does something, and returns how many nodes it was."""

TOUR = BENCH_POSITIONS[3]


def rate(work: Work) -> float:
    gc.collect()
    start = time.process_time()
    return work() / (time.process_time() - start)


def compare(label: str, ours: Work, theirs: Work, rounds: int) -> None:
    """Print how many times as many nodes a second `ours` does."""
    pairs = []
    for number in range(rounds):
        order = (ours, theirs) if number % 2 else (theirs, ours)
        rates = {work: rate(work) for work in order}
        pairs.append((rates[ours], rates[theirs]))
    ratios = sorted(a / b for a, b in pairs)
    speeds = " against ".join(
        f"{statistics.median(side):,.0f}" for side in zip(*pairs, strict=True)
    )
    print(
        f"{label}: {statistics.median(ratios):.3f} (middle half {ratios[rounds // 4]:.3f} to "
        f"{ratios[-1 - rounds // 4]:.3f}); {speeds} nodes/s",
        flush=True,
    )


def searching(depth: int, **settings: object) -> int:
    return sum(bz.search(fen, depth, progress=False, **settings).nodes for fen in BENCH_POSITIONS)


def peer_searching() -> int:
    nodes = 0
    for fen in BENCH_POSITIONS:
        peer = peers.AlphaBeta(chess.Board(fen))
        peer.search(2)
        nodes += peer.nodes
    return nodes


def search_without_guards() -> type:
    """The engine's own `Search`, compiled again with every `if on.hook:` taken out."""

    class Strip(ast.NodeTransformer):
        def visit_If(self, node: ast.If) -> ast.AST | None:
            is_guard = ast.unparse(node.test).removeprefix("self.").startswith("on.")
            return None if is_guard else self.generic_visit(node)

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
        lambda: sum(bz.perft(fen, 3) for fen in BENCH_POSITIONS[:4]),
        lambda: sum(peers.perft(chess.Board(fen), 3) for fen in BENCH_POSITIONS[:4]),
        rounds=5,
    )
    compare("Classic, times alpha-beta over python-chess", partial(searching, 4), peer_searching, 5)

    def plain(**settings: object) -> int:
        return bz.search(TOUR, nodes=5000, progress=False, **settings).nodes

    stripped = search_without_guards()

    def unguarded() -> int:
        with mock.patch.object(inspect.getmodule(bz.search), "Search", stripped):
            return plain()

    compare("Time with idle hooks, times none", unguarded, partial(plain, hooks=bz.Hooks()), 61)
    compare("Time when recording, times not", plain, partial(recording, 5000), 41)
    compare(
        "Time a node in recording 10^6, times 10^5",
        partial(recording, 10**5),
        partial(recording, 10**6),
        rounds=1,
    )
    print(f"Bytes a node in a trace of 10^5: {bytes_a_node(10**5):.0f}")


if __name__ == "__main__":
    main()
