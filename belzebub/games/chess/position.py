"""Chess as the search sees it."""

from collections.abc import Callable
from functools import partial

from belzebub.engine import scores
from belzebub.engine.hooks import Listeners
from belzebub.engine.options import Options
from belzebub.engine.searchable import Searchable
from belzebub.games.chess import evaluation, exchange, movegen, rules
from belzebub.games.chess.board import Board
from belzebub.games.chess.learned import evaluation as learned
from belzebub.games.chess.learned import network
from belzebub.games.chess.moves import PASS, Move
from belzebub.games.chess.ordering import Ordering
from belzebub.games.chess.repetition import drawing_reps, exact_reps, reps

SCORES_KEPT = 1 << 16
"""The most evaluations that one search remembers."""
LEARNED_SCORES: dict[int, int] = {}
NETWORK_SCORES: dict[int, int] = {}


class Chess(Board, Searchable):
    """The board, with the rules and the evaluation as its methods."""

    pass_move = PASS
    legal_moves = movegen.legal_moves
    ending = rules.ending
    gain = exchange.gain
    loss = exchange.loss
    risks_zugzwang = rules.has_only_pawns

    def __init__(self, fen: str) -> None:
        super().__init__(fen)
        # Every node reads these, and an instance's own are found sooner than its class's.
        self.infinity, self.moves_again, self.prunes_ties = scores.INFINITY, False, True
        self._estimate: Callable[[Board], int] = evaluation.evaluate
        self._scores: dict[int, int] = {}

    def choose_evaluation(self, use: Options) -> None:
        """A learned one's scores cost more, so they are kept from one search to the next."""
        if use.learned_evaluation and use.neural_network:
            self._estimate, self._scores = network.evaluate, NETWORK_SCORES
        elif use.learned_evaluation:
            self._estimate, self._scores = learned.evaluate, LEARNED_SCORES

    def evaluate(self) -> int:
        """Each iteration meets the leaves of the last again, so their scores are kept by key."""
        score = self._scores.get(self.key)
        if score is None:
            if len(self._scores) >= SCORES_KEPT:
                self._scores.clear()
            estimate = self._estimate
            score = self._scores[self.key] = estimate(self)
        return score

    def evaluate_fen(self, fen: str) -> int:
        """The same evaluation, of another position."""
        return self._estimate(Board(fen))

    def final_score(self, ply: int, ending: str) -> int:
        """A mate counts its plies, so that a nearer one is preferred."""
        return ply - scores.MATE if ending == "checkmate" else scores.DRAW

    def is_mate(self, score: int) -> bool:
        return abs(score) > scores.MAX_EVALUATION

    def is_settled(self, score: int, depth: int) -> bool:
        return scores.MATE - abs(score) < depth

    def trusts(self, stored_depth: int, depth: int) -> bool:
        """The key knows nothing of the fifty-move clock, so near the limit no entry is trusted."""
        return stored_depth >= depth and self.fifty + depth < 100

    def ordering(self, options: Options, on: Listeners) -> Ordering:
        return Ordering(self, options, on)

    def repetition_counter(self, options: Options) -> Callable[[Board], int]:
        if options.threefold:
            return partial(drawing_reps, len(self.history))
        return reps if options.repetition == "stanback" else exact_reps

    def losing_test(self, options: Options) -> Callable[[Board, Move], bool]:
        return exchange.loses_exchange if options.see else exchange.looks_losing
