"""What each kind of student's part costs: `python -m benchmarks.parts`.

Each part here is about as short as one can be, so the figure is mostly the price of calling it with
a python-chess board. The engine sees no nodes inside a student's `quiescence`, so that figure also
holds all the captures that it plays.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import chess

import belzebub as bz
from belzebub.api.bench import BENCH_POSITIONS
from belzebub.engine.options import PARTS
from benchmarks.speed import compare

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}


def evaluate(board: chess.Board) -> int:
    return sum(
        value * (len(board.pieces(kind, chess.WHITE)) - len(board.pieces(kind, chess.BLACK)))
        for kind, value in VALUES.items()
    )


def mvv_lva(board: chess.Board, move: chess.Move) -> int:
    victim = board.piece_type_at(move.to_square)
    return 10 * victim - (board.piece_type_at(move.from_square) or 0) if victim else 0


def update_killers(killers: list[chess.Move | None], board: chess.Board, move: chess.Move) -> None:
    if not board.is_capture(move) and killers[0] != move:
        killers[:] = [move, killers[0]]


def update_history(history: Any, board: chess.Board, move: chess.Move, depth: int) -> None:
    if not board.is_capture(move):
        history[board.turn][move.from_square][move.to_square] += depth * depth


def quiescence(board: chess.Board, alpha: int, beta: int, evaluate: Callable[..., int]) -> int:
    best = evaluate(board)
    for move in sorted(board.generate_legal_captures(), key=partial(mvv_lva, board), reverse=True):
        if best >= beta:
            break
        board.push(move)
        best = max(best, -quiescence(board, -beta, -max(alpha, best), evaluate))
        board.pop()
    return best


def probe(entry: Any, depth: int, alpha: int, beta: int) -> Any:
    settles = {"exact": True, "lower": entry.score >= beta, "upper": entry.score <= alpha}
    return entry.score if entry.depth >= depth and settles[entry.bound] else None


def aspiration(search: Callable[[int, int], int], guess: int, margin: int) -> int:
    score = search(guess - margin, guess + margin)
    return score if abs(score - guess) < margin else search(-100_001, 100_001)


def is_quiet(board: chess.Board, move: chess.Move) -> bool:
    return not (board.is_capture(move) or board.gives_check(move))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "evaluate": evaluate,
    "order": mvv_lva,
    "mvv_lva": mvv_lva,
    "update_killers": update_killers,
    "update_history": update_history,
    "may_pass": lambda board, depth, beta, score: depth >= 2 and score >= beta,
    "null_reduction": lambda depth: 2,
    "reps": lambda board: int(board.is_repetition(2)),
    "quiescence": quiescence,
    "probe": probe,
    "aspiration": aspiration,
    "extend": lambda board, move, depth: int(board.gives_check(move)),
    "reduce": lambda board, move, depth, tried: int(depth > 2 < tried and is_quiet(board, move)),
    "prune": lambda board, move, depth, alpha: depth == 1 and is_quiet(board, move),
}


def searching(fen: str, options: bz.Options, nodes: int) -> int:
    return bz.search(fen, nodes=nodes, options=options, progress=False).nodes


def main() -> None:
    modern, positions = bz.Options.modern(), BENCH_POSITIONS[1::2]
    for name in PARTS:
        mine, nodes = modern.using(**{name: FUNCTIONS[name]}), 100 if name == "quiescence" else 1500
        compare(
            f"With {name}, times modern",
            [partial(searching, fen, mine, nodes) for fen in positions],
            [partial(searching, fen, modern, 1500) for fen in positions],
            rounds=5,
        )


if __name__ == "__main__":
    main()
