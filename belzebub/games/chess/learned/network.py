"""A small neural network on top of the learned evaluation, for what a sum of weights cannot say.

A sum gives an open file near the king one value, whether or not a queen is there to use it. A
neuron is a sum too, of weights of its own for the same things, but it counts for nothing while it
is below zero. So it can stay silent until several things come together. Each neuron looks once
from White's side and once from Black's, and counts for the side that it looks from.

So many sums would be slow one by one. They lie side by side, in *lanes* of one long integer, and a
single `+` adds to them all.
"""

import csv
from collections.abc import Iterable, Mapping, Sequence
from importlib import resources
from itertools import chain
from math import trunc

from belzebub.games.chess.board import Board
from belzebub.games.chess.evaluation import LATE_PHASE, endgame_knowledge, shares_of, taper
from belzebub.games.chess.learned.evaluation import Evaluator, totals_by_term
from belzebub.games.chess.learned.terms import ROWS, Weights
from belzebub.games.chess.learned.weights import LEARNED
from belzebub.games.chess.pieces import WHITE

UNIT = 8
"""A neuron's weights are whole numbers of eighths of a centipawn."""
TEMPO = 12
"""Centipawns more for having the move. Games showed that the network plays better with them."""

Neurons = Mapping[str, Sequence[int]]
"""Under a name such as `material 2`, each neuron's weight for a knight of the side that it looks
from, and then each one's for an enemy knight. Under `bias`, what each neuron starts with."""

_WIDTH = 20  # A lane's bits: enough for 650 pawns either way.
_ZERO = 1 << _WIDTH - 1
"""A lane counts from here, so that it never borrows from the next. Its top bit is its sign."""
_LANE = (1 << _WIDTH) - 1
_ALTERNATE = (1 << _WIDTH) + 1


def _pack(numbers: Iterable[int]) -> int:
    return sum(number << _WIDTH * lane for lane, number in enumerate(numbers))


def _lanes(for_white: Sequence[int], for_black: Sequence[int], weight: complex) -> int:
    """Each neuron from White's side and from Black's, and on top the plain sum's weight."""
    pairs = zip(for_white, for_black, strict=True)
    return _pack([*chain.from_iterable(pairs), int(weight.real), int(weight.imag)])


class Network:
    """The learned evaluation and the neurons, all added up in one pass."""

    def __init__(self, weights: Weights, neurons: Neurons) -> None:
        count = len(bias := neurons["bias"])
        white: dict[str, tuple[int, ...]] = dict.fromkeys(ROWS, ())
        black = white.copy()
        for name in ROWS:
            for index, weight in enumerate(getattr(weights, name)):
                both = neurons.get(f"{name} {index}", [0] * 2 * count)
                own, enemy = both[:count], both[count:]
                white[name] += (_lanes(own, enemy, weight),)
                black[name] += (_lanes(enemy, own, -weight),)
        self.total = Evaluator(Weights(**white), Weights(**black)).total
        self.start = _lanes(bias, bias, 0) + _pack([_ZERO] * (2 * count + 2))
        self.signs, self.below_top = _pack([_ZERO] * 2 * count), 2 * count * _WIDTH

    def outputs(self, board: Board) -> tuple[int, int, int]:
        """For White: the middlegame and endgame totals, and what the network adds to both."""
        lanes: int = self.start + self.total(board)  # type: ignore[assignment]
        top = lanes >> self.below_top

        # 1. Silence the neurons that are below zero. 1000 - 0001 = 0111 keeps the rest of a lane.
        signs = lanes & self.signs
        firing = lanes & signs - (signs >> _WIDTH - 1)

        # 2. Add White's lanes and subtract Black's, which alternate, as the test for multiples of
        # 11 does with a number's digits.
        output = (firing % _ALTERNATE + _ZERO) % _ALTERNATE - _ZERO
        output = trunc(output / UNIT) + (TEMPO if board.turn == WHITE else -TEMPO)
        return (top & _LANE) - _ZERO, (top >> _WIDTH) - _ZERO, output

    def evaluate(self, board: Board) -> int:
        """The position's score for the side to move, in centipawns."""
        middlegame, endgame, output = self.outputs(board)
        score = taper(middlegame + output + (endgame + output) * 1j, board.phase)
        if board.phase <= LATE_PHASE:
            score += endgame_knowledge(board, score)
        return score if board.turn == WHITE else -score


def read_neurons(text: str) -> Neurons:
    """From what `python -m belzebub.learning train` writes."""
    return {name: list(map(int, numbers)) for name, *numbers in csv.reader(text.splitlines())}


NEURONS_FILE = resources.files(__package__) / "neurons.csv"
_network = Network(LEARNED, read_neurons(NEURONS_FILE.read_text("ascii")))
evaluate = _network.evaluate


def list_terms(board: Board) -> dict[str, int]:
    """Each term's share of the score, for White. The neurons are one term."""
    _, _, output = _network.outputs(board)
    return shares_of(board, totals_by_term(board) | {"network": complex(output, output)})
