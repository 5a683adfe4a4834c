"""A fixed workload. Its node count changes if, and only if, the search behaves differently."""

from belzebub.api.search import search
from belzebub.engine.options import Options

BENCH_DEPTH = 5
BENCH_POSITIONS = (
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQK2R b KQkq - 0 5",
    "2rq1rk1/pp1bbppp/2n1p3/1B1p4/P2P4/2N2N2/1PPQ1PPP/R3R1K1 b - - 0 13",
    "2rbr3/1p1b2kp/p3pppR/q2p4/P2P3N/1PP5/2Q1NPPP/R5K1 w - - 4 25",
    "r3k2r/pp1n1ppp/2pbpn2/q7/3P2b1/2NB1N2/PPPBQPPP/R3K2R w KQkq - 4 10",
    "3r2k1/p4pp1/1p2b2p/2p5/2P1N3/1P3P2/P4KPP/4R3 w - - 0 28",
    "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 b - - 3 41",
    "8/2p2k2/1p1p2p1/1P1P1p1p/2P2P1P/4K1P1/8/8 w - - 0 44",
)


def bench(options: Options, depth: int = BENCH_DEPTH) -> int:
    """Search each position to `depth`, and return the nodes in all."""
    return sum(search(fen, depth, options=options, progress=False).nodes for fen in BENCH_POSITIONS)
