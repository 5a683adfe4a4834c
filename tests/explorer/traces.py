"""Small traces that have, between them, every awkward thing for the explorer to show."""

import warnings
from functools import cache

import belzebub as bz

MIDDLEGAME = "r3k3/pp3p2/2n5/3p4/2P1n3/2N2N2/PP3P2/R3K3 w - - 0 20"
EXCHANGE = '[FEN "6k1/8/8/8/8/8/8/RQ5K w - - 0 1"]\n\n1. Qc2 Kf8 2. Rb1 Ke8 3. Qb2 Kf8 4. Qa1 *'
MATED = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3"

TRACES = {
    "classic": lambda: bz.record(MIDDLEGAME, depth=4, options=bz.Options(aspiration=5)),
    "modern": lambda: bz.record(MIDDLEGAME, depth=5, options=bz.Options.modern()),
    "researched": lambda: bz.record("e4 e5 Nf3", depth=4, options=bz.Options.modern()),
    "tree": lambda: bz.record(bz.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])),
    "small": lambda: bz.record(
        "7k/7p/8/8/8/8/P7/K7 b - - 0 1", depth=2, options=bz.Options.minimax(alpha_beta=True)
    ),
    "minimax": lambda: bz.record(MIDDLEGAME, depth=1, options=bz.Options.minimax()),
    "false_match": lambda: bz.record(EXCHANGE, depth=1),
    "truncated": lambda: bz.record(MIDDLEGAME, depth=4, max_nodes=200),
    "one_node": lambda: bz.record(MIDDLEGAME, nodes=1),
    "mated": lambda: bz.record(MATED, depth=2),
    "mate": lambda: bz.record("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", depth=2),
}


@cache
def trace_of(name):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # Of the truncated one.
        return TRACES[name]()
