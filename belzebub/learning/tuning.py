"""Learn the weights of the evaluation that `Options.strong()` uses."""

import math
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import count

import numpy as np

from belzebub.engine.errors import InputError
from belzebub.games.chess.board import Board
from belzebub.games.chess.evaluation import LATE_PHASE, endgame_knowledge
from belzebub.games.chess.learned.evaluation import Evaluator
from belzebub.games.chess.learned.terms import Weights
from belzebub.games.chess.weights import OPENING_PHASE
from belzebub.learning.examples import Example
from belzebub.learning.regression import Array, solve

HINDSIGHT = 0.5
"""How much of a position's target comes from the next one's, and so at last from the result."""
PLAYERS_SCALE = 200
"""The players' centipawns for each unit of log-odds of winning."""
SPREAD, BEND = 230, 35
"""About how far a weight is expected to be from zero, and from its neighbours' trend."""
TEMPO = 20 + 14j
"""The players' scores flatter the side to move. The weight that takes that up would play worse."""

_SQUARE_TABLES = {
    "pawn_squares": (range(1, 7), range(8)),
    "king_squares": (range(8), range(4, 8)),
    **{f"{piece}_squares": (range(8), range(8)) for piece in ("knight", "bishop", "rook", "queen")},
}
"""The rows and the files that each table uses."""
_CURVES = ("_mobility", "_near_king", "bishop_pawns", "pressure", "pressure_with_queen", "holes")
_SIZES = {each.name: len(getattr(Weights(), each.name)) for each in fields(Weights)}
_next = count()
COLUMNS = {name: [next(_next) for _ in range(size)] for name, size in _SIZES.items()}
_WIDTH = sum(_SIZES.values())


def targets_of(examples: Sequence[Example]) -> list[float]:
    """The points that each position is taken to be worth to White.

    A result is one noisy fact, shared by a whole game. So each target blends the players' score
    with the target of the game's next position, and the last with the result.
    """
    targets, game, later = [], None, 0.0
    for example in reversed(examples):
        if example.game != game:
            game, later = example.game, example.result
        opinion = 0.5 + 0.5 * math.tanh(example.score / (2 * PLAYERS_SCALE))
        targets.append(later := (1 - HINDSIGHT) * opinion + HINDSIGHT * later)
    return targets[::-1]


def equations(examples: Sequence[Example]) -> tuple[Array, Array, Array]:
    """For each example: how often it counts each weight, its phases' shares, and its target.

    The evaluation counts for us. Weight number n is given the value 256 ** n, so that byte number
    n of the total is how often it was added.
    """
    stand_ins = {name: tuple(256**n for n in columns) for name, columns in COLUMNS.items()}
    counter = Evaluator(Weights(**stand_ins))
    zero = int.from_bytes(bytes([128]) * _WIDTH)  # So that a count below zero borrows nothing.
    rows, phases, targets = bytearray(), [], []
    for example, target in zip(examples, targets_of(examples), strict=True):
        board = Board(example.fen)
        if board.phase <= LATE_PHASE and endgame_knowledge(board, 8 * example.score):
            continue  # A rule judges this ending, whatever the weights.
        total = counter.total(board)
        assert isinstance(total, int)
        rows += ((total + zero) ^ zero).to_bytes(_WIDTH, "little")
        phases.append(min(board.phase / OPENING_PHASE, 1))
        targets.append(target)
    counts = np.frombuffer(rows, np.int8).reshape(-1, _WIDTH)
    middlegame = np.array(phases, np.float32)
    return counts, np.column_stack([middlegame, 1 - middlegame]), np.array(targets)


def _penalty() -> Array:
    """Keep weights small and tables smooth, so that a square with few examples gets a fair one."""
    penalty = np.eye(_WIDTH) / SPREAD**2
    penalty[COLUMNS["material"], COLUMNS["material"]] = 1 / 10_000**2

    def discourage(columns: Array, pattern: tuple[int, ...]) -> None:
        for start in range(len(columns) - len(pattern) + 1):
            part = columns[start : start + len(pattern)]
            penalty[np.ix_(part, part)] += np.outer(pattern, pattern) / BEND**2

    for name, (rows, files) in _SQUARE_TABLES.items():
        table = np.reshape(COLUMNS[name], (8, 8))[np.ix_(rows, files)]
        for line in table if name == "pawn_squares" else (*table, *table.T):
            discourage(line, (1, -2, 1))
    for name, columns in COLUMNS.items():
        if name.endswith(_CURVES):
            discourage(np.array(columns), (2, -4, 2))
    return np.kron(np.eye(2), penalty)


def tune(examples: Sequence[Example]) -> Weights:
    """The weights that best predict the examples."""
    counts, shares, targets = equations(examples)
    if not len(counts):
        raise InputError("there are no examples")
    middlegame, endgame = np.rint(solve(counts, targets, _penalty(), shares)).reshape(2, -1)
    pairs = (middlegame + 1j * endgame).tolist()
    fitted = Weights(**{name: tuple(pairs[n] for n in row) for name, row in COLUMNS.items()})
    return replace(fitted, tempo=(TEMPO,))


def source_of(weights: Weights) -> str:
    """The text of `games/chess/learned/weights.py`."""
    lines = [
        '"""The weights of `terms.py`, as `python -m belzebub.learning tune` wrote them."""',
        "",
        "from belzebub.games.chess.learned.terms import Weights",
        "",
        "# fmt: off",
        "LEARNED = Weights(",
    ]
    for name in COLUMNS:
        texts = [f"{int(w.real)}{int(w.imag):+}j" for w in getattr(weights, name)]
        if len(texts) <= 4:
            lines.append(f"    {name}=({', '.join(texts)}{',' * (len(texts) == 1)}),")
            continue
        width = 5 if name in ("shelter", "storm") else 8
        rows = [texts[start : start + width] for start in range(0, len(texts), width)]
        lines += [
            f"    {name}=(",
            *(" " * 7 + "".join(f"{t + ',':>11}" for t in r) for r in rows),
            "    ),",
        ]
    return "\n".join([*lines, ")", "# fmt: on", ""])
