"""The search. Start reading at `negamax`.

Each numbered step names its switch in brackets. With every switch off, what remains is minimax.
Lines that begin `if on.` only report to hooks, and can be skipped on a first reading.
"""

from collections.abc import Callable, Collection, Sequence
from typing import cast

from belzebub.engine import selectivity
from belzebub.engine.hooks import Hooks, Listeners
from belzebub.engine.limits import Budget, Limits
from belzebub.engine.options import Options
from belzebub.engine.pv import PVTable
from belzebub.engine.scores import DRAW, INFINITY, MATE, MAX_PLY, is_mate
from belzebub.engine.transposition import Slots, TranspositionTable
from belzebub.games.chess.exchange import looks_losing, loses_exchange
from belzebub.games.chess.moves import PASS, Move
from belzebub.games.chess.ordering import LeftToRight, Ordering
from belzebub.games.chess.position import Chess, Game
from belzebub.games.chess.repetition import DETECTORS


class Search:
    """One search of one position, with the tables that it fills on the way."""

    def __init__(
        self,
        game: Game,
        options: Options,
        limits: Limits,
        hooks: Sequence[Hooks] = (),
        priority: Callable[[Move], float] | None = None,
        root_moves: Collection[Move] | None = None,
        slots: Slots | None = None,
    ) -> None:
        # A game that is not chess is searched with the chess heuristics off, so none of them
        # gets to ask it for more than a `Game` has.
        self.game = cast(Chess, game)
        self.use = options.in_force()
        self.limits = limits
        self.on = Listeners(hooks)
        ordering = Ordering if isinstance(game, Chess) else LeftToRight
        self.ordering = ordering(self.game, self.use, priority, root_moves)
        self.pv = PVTable()
        self.table = TranspositionTable(self.game, slots)
        self.count_repetitions = DETECTORS[options.repetition or "exact"]
        self.is_losing = loses_exchange if options.see else looks_losing
        self.nodes = 0
        self.root_score = -INFINITY
        """The score of the line in the PV table's top row."""
        self.root_floor = -INFINITY
        """The least that the last move to fail high at the root is worth."""
        # Reading the clock at every node is slow, but a user's function may be slower still.
        may_be_slow = options.evaluate or options.order or self.on.enter or self.on.leave
        self.budget = Budget(limits, 1 if may_be_slow and limits.seconds else 64)
        self.next_check = 1

    def negamax(self, ply: int, depth: int, alpha: int, beta: int) -> int:
        """What the position is worth to the side to move, looking `depth` plies ahead.

        A score between `alpha` and `beta` is exact. At `alpha` or below, the truth is that score
        or less. At `beta` or above, it is that score or more.
        """
        game, use, on = self.game, self.use, self.on

        # 1. If the game is over, the rules give the score. (At the root, a draw still has to move.)
        ending = game.ending()
        if ending and (ply > 0 or not game.legal_moves()):
            return self.game_over(ply, depth, alpha, beta, ending)

        # 2. A position that has occurred before is a draw. [repetition]
        if use.repetition and ply > 0 and depth >= 0 and (count := self.count_repetitions(game)):
            if on.repetition:
                on.repetition(ply, depth, alpha, beta, count)
            return DRAW

        # 3. In check there are few moves and much at stake: look a ply further. [check_extension]
        if use.check_extension and game.check is not None and selectivity.may_extend(ply, depth):
            depth += 1
            if on.extension:
                on.extension(ply, depth, alpha, beta)

        # 4. At the horizon, play out the captures before trusting the evaluation. [quiescence]
        if use.quiescence and depth <= 0 and ply < MAX_PLY:
            return self.quiesce(ply, depth, alpha, beta)

        # 5. At the horizon, estimate.
        if depth <= 0:
            return self.evaluate_leaf(ply, depth, alpha, beta)

        # 6. Another order of moves may have led here already. [transposition_table]
        entry = self.table.probe() if use.transposition_table else None
        if entry and (known := self.table.verdict(entry, ply, depth, alpha, beta)) is not None:
            if on.table_cutoff:
                on.table_cutoff(ply, depth, alpha, beta, known, entry.depth)
            return known

        # 7. Near the horizon, a large lead will survive the little play that is left. [futility]
        if use.futility:
            floor, ceiling = selectivity.quiet_range(game, ply, depth, alpha, beta)
            if floor >= beta:
                if on.futility_cutoff:
                    on.futility_cutoff(ply, depth, alpha, beta, floor)
                return floor

        # 8. Try passing. If even that reaches beta, a real move surely would. [null_move]
        if use.null_move and selectivity.may_pass(game, ply, depth, beta):
            shallow = selectivity.depth_after_pass(depth)
            score = -self.visit(PASS, "null", ply + 1, shallow, -beta, -beta + 1)
            if score >= beta:
                if on.null_cutoff:
                    on.null_cutoff(ply, depth, alpha, beta, score)
                return beta if is_mate(score) else score

        # 9. Try each move in turn.
        best, best_move = -INFINITY, None
        for tried, (move, reason) in enumerate(self.ordering.moves(ply, entry)):
            # 10. Far behind and near the horizon, a quiet move will not catch up. [futility]
            if use.futility and tried and ceiling <= alpha and selectivity.is_dull(game, move):
                if on.futile_move:
                    on.futile_move(ply, depth, alpha, beta, ceiling, move)
                best = max(best, ceiling)
                continue

            # 11. A late move is seldom best: take a shallow look first. [late_move_reductions]
            if use.late_move_reductions and (
                plies := selectivity.reduction(game, ply, depth, tried, move, reason)
            ):
                if on.reduction:
                    on.reduction(ply, depth, alpha, beta, move, plies)
                score = -self.visit(move, reason, ply + 1, depth - 1 - plies, -alpha - 1, -alpha)
                if score <= alpha:
                    best = max(best, score)
                    continue

            # 12. After the first move, ask only "is it better?", which is cheaper. [pvs]
            if use.pvs and tried and selectivity.may_scout(depth, alpha, beta):
                if on.scout:
                    on.scout(ply, depth, alpha, beta, move)
                score = -self.visit(move, reason, ply + 1, depth - 1, -alpha - 1, -alpha)
                if score <= alpha:
                    best = max(best, score)
                    continue

            # 13. What is good for the opponent is bad for us: negate the window and the score.
            score = -self.visit(move, reason, ply + 1, depth - 1, -beta, -alpha)

            # 14. Too good: the opponent will avoid this position, so skip the rest. [alpha_beta]
            if use.alpha_beta and score >= beta:
                self.cut_off(ply, depth, alpha, beta, score, move)
                best, best_move = score, move
                break

            # 15. Keep the best score, and the line that leads to it.
            if score > best:
                best = score
                if score > alpha:
                    best_move = move
                    self.new_best_line(ply, depth, alpha, beta, score, move)

            # 16. From now on, nothing that scores less than this is of interest. [alpha_beta]
            if use.alpha_beta and score > alpha:
                alpha = score

        # 17. Keep what was proved, for the next visit to this position. [transposition_table]
        if use.transposition_table:
            self.table.store(ply, depth, beta, best, best_move, entry)

        # 18. The position is worth what its best move is worth.
        return best

    def quiesce(self, ply: int, depth: int, alpha: int, beta: int) -> int:
        """Like `negamax`, but it tries only captures, until the position is quiet."""
        game, use, on = self.game, self.use, self.on

        # 1. Stand pat. Nobody has to capture, so the evaluation is a floor, unless in check.
        best = stand_pat = -INFINITY
        in_check = game.check is not None
        if not in_check:
            best = stand_pat = game.evaluate()
            if on.stand_pat:
                on.stand_pat(ply, depth, alpha, beta, stand_pat)

        # 2. Standing pat may already be too good, or at least raise alpha. [alpha_beta]
        if use.alpha_beta and stand_pat > alpha:
            if stand_pat >= beta:
                return stand_pat
            alpha = stand_pat

        # 3. Try each capture in turn; in check, each way out.
        for move, reason in self.ordering.quiescence_moves(ply, depth):
            # 4. Far behind, a small capture will not catch up. [futility]
            if use.futility and not in_check:
                ceiling = selectivity.capture_ceiling(game, move, stand_pat)
                if ceiling <= alpha and not game.gives_check(move):
                    if on.futile_move:
                        on.futile_move(ply, depth, alpha, beta, ceiling, move)
                    best = max(best, ceiling)
                    continue

            # 5. A capture that gives away more than it takes is not worth following.
            if not in_check and self.is_losing(game, move):
                if on.losing_capture:
                    on.losing_capture(ply, depth, alpha, beta, move)
                continue

            # 6. Search the move.
            score = -self.visit(move, reason, ply + 1, depth - 1, -beta, -alpha)

            # 7. Too good: skip the rest. [alpha_beta]
            if use.alpha_beta and score >= beta:
                self.cut_off(ply, depth, alpha, beta, score, move)
                return score

            # 8. Keep the best score, and the line that leads to it.
            if score > best:
                best = score
                if score > alpha:
                    self.new_best_line(ply, depth, alpha, beta, score, move)

            # 9. Raise alpha. [alpha_beta]
            if use.alpha_beta and score > alpha:
                alpha = score

        # 10. The position is worth the better of standing pat and its best capture.
        return best

    def visit(
        self, move: Move | None, reason: str, ply: int, depth: int, alpha: int, beta: int
    ) -> int:
        """Make the move, search the position that it leads to, and take the move back."""
        on = self.on
        if self.nodes >= self.next_check:
            self.next_check = self.budget.next_check(self.nodes)
            if on.progress:
                on.progress(self.nodes)
        self.nodes += 1
        if move is not None:
            self.game.make(move)
        self.pv.clear(ply)
        if on.enter:
            on.enter(ply, depth, alpha, beta, move, reason)
        score = self.negamax(ply, depth, alpha, beta)
        if on.leave:
            on.leave(ply, depth, alpha, beta, score)
        if move is not None:
            self.game.unmake()
        return score

    def first_guess(self) -> tuple[list[Move], int]:
        """A line and a score for a search that was stopped before it had finished any move."""
        line = [move for move, _ in self.ordering.moves(0, None)][:1]
        if ending := self.game.ending():
            return line, -MATE if ending == "checkmate" else DRAW
        return line, self.game.evaluate() if isinstance(self.game, Chess) else DRAW

    def game_over(self, ply: int, depth: int, alpha: int, beta: int, ending: str) -> int:
        """Score a finished game. A mate counts its plies, so that a nearer one is preferred."""
        if ending == "leaf":
            return self.evaluate_leaf(ply, depth, alpha, beta)
        score = ply - MATE if ending == "checkmate" else DRAW
        if self.on.game_over:
            self.on.game_over(ply, depth, alpha, beta, score, ending)
        return score

    def evaluate_leaf(self, ply: int, depth: int, alpha: int, beta: int) -> int:
        """Score a position without looking ahead."""
        score = self.game.evaluate()
        if self.on.evaluation:
            self.on.evaluation(ply, depth, alpha, beta, score)
        return score

    def new_best_line(
        self, ply: int, depth: int, alpha: int, beta: int, score: int, move: Move
    ) -> None:
        """Copy the move's line up the PV table."""
        self.pv.update(ply, move)
        if ply == 0:
            self.root_score = score
        if self.on.pv_update:
            self.on.pv_update(ply, depth, alpha, beta, score, move)

    def cut_off(self, ply: int, depth: int, alpha: int, beta: int, score: int, move: Move) -> None:
        """Remember the move that caused a cutoff, so that it is tried early elsewhere."""
        rewarded = self.ordering.reward(ply, depth, move)
        if ply == 0:
            self.root_floor = beta
        if self.on.beta_cutoff:
            self.on.beta_cutoff(ply, depth, alpha, beta, score, move, rewarded)
