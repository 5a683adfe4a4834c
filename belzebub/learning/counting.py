"""Examples as the learned evaluation sees them: what it counts in each, and what it should say."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from belzebub.api.progress import Progress
from belzebub.games.chess.board import Board
from belzebub.games.chess.evaluation import LATE_PHASE, endgame_knowledge
from belzebub.games.chess.learned.evaluation import Evaluator
from belzebub.games.chess.learned.terms import ROWS, Weights
from belzebub.games.chess.weights import OPENING_PHASE
from belzebub.learning.examples import Example
from belzebub.learning.regression import Array

HINDSIGHT = 0.5
"""How much of a position's target comes from the next one's, and so at last from the result."""
PLAYERS_SCALE = 200
"""The players' centipawns for each unit of log-odds of winning."""

_next = count()
COLUMNS = {name: [next(_next) for _ in range(size)] for name, size in ROWS.items()}
"""Each weight's number."""
WIDTH = sum(ROWS.values())


class Equation(NamedTuple):
    """One example."""

    counted: bytes
    """The number of each weight that was added, in two bytes. Black's are `WIDTH` higher."""
    middlegame: float
    """The middlegame weights' share of the score. The endgame's have the rest."""
    target: float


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


def equations(examples: Sequence[Example]) -> Iterator[Equation]:
    """The evaluation counts for us: given bytes for weights, its `+` joins them into a list."""
    numbers = Weights(**{name: tuple(columns) for name, columns in COLUMNS.items()})
    counter: Any = Evaluator(
        numbers.changed(lambda n: n.to_bytes(2, "little")),
        numbers.changed(lambda n: (n + WIDTH).to_bytes(2, "little")),
    )
    with Progress(True) as line:
        for number, (example, target) in enumerate(
            zip(examples, targets_of(examples), strict=True)
        ):
            if number % 1000 == 0:
                line.show(f"position {number + 1:,} of {len(examples):,}", number / len(examples))
            board = Board(example.fen)
            if board.phase <= LATE_PHASE and endgame_knowledge(board, 8 * example.score):
                continue  # A rule judges this ending, whatever the weights.
            yield Equation(counter.total(board), min(board.phase / OPENING_PHASE, 1), target)


def table_of(some: Sequence[Equation]) -> tuple[Array, Array, Array]:
    """A row for each: White's and Black's count of each weight, the phases' shares, the target."""
    lists, middlegame, targets = zip(*some, strict=True)
    rows = np.repeat(np.arange(len(some)) * 2 * WIDTH, [len(each) // 2 for each in lists])
    counts = np.zeros(len(some) * 2 * WIDTH, np.float32)
    np.add.at(counts, rows + np.frombuffer(b"".join(lists), "<u2"), np.float32(1))
    shares = np.array([middlegame, np.subtract(1, middlegame)], np.float32).T
    return counts.reshape(-1, 2, WIDTH), shares, np.array(targets)
