"""The two loops around a search, tried on a pretend search that notes how it is called."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, ClassVar, NamedTuple

from belzebub.course.checks.exercise import Exercise, Exhibit, Fault, Trial, brief, number, window
from belzebub.games.chance import Chance

_MOVES = ("a3", "e4", "d4", "Nf3", "c4", "g3", "Nc3", "b3", "f4")


def _last_calls(calls: list[str]) -> tuple[str, str]:
    return "Your calls", "\n".join(calls if len(calls) < 9 else ["…", *calls[-7:]]) or "none"


class WindowCase(NamedTuple):
    """A guess, and the truth that it may miss."""

    guess: int
    margin: int
    truth: int
    hard: bool
    """Whether a failed search returns the edge of its window, or a bound beyond it."""


@dataclass
class WindowSearch:
    """`search(alpha, beta)`: exact inside the window, and only a bound outside it."""

    case: WindowCase
    calls: list[tuple[float, float, float]] = field(default_factory=list)

    def __call__(self, alpha: float, beta: float) -> float:
        truth, asked = self.case.truth, f"It searched {window(alpha, beta)}"
        if alpha >= beta:
            raise Fault("empty_window", f"{asked}, in which no score fits.")
        if self.calls:
            old_alpha, old_beta, old = self.calls[-1]
            if old_alpha < old < old_beta:
                raise Fault("needless_search", f"{asked}, though it had the exact score.")
            if (alpha, beta) in (call[:2] for call in self.calls):
                raise Fault("not_widened", f"{asked} again, which can only fail again.")
        # Widening the other side once is only wasteful, but three times running is a habit.
        recent = [call[:2] for call in self.calls[-2:]]
        if len(recent) == 2 and (
            all(beta <= high <= truth for _, high in recent)
            or all(truth <= low <= alpha for low, _ in recent)
        ):
            raise Fault("wrong_side", f"{asked}, without moving the edge that failed.")
        score: float = min(max(truth, alpha), beta)
        if not self.case.hard:
            score += int((truth - score) / 2)
        self.calls.append((alpha, beta, score))
        return score


class Aspiration(Exercise[WindowCase]):
    name = "aspiration"
    parameters = "search, guess, margin"
    advice: ClassVar[Mapping[str, str]] = {
        "first_window": "The first window is not the bet. Begin with (guess - margin, guess + "
        "margin): the narrow window is what saves the nodes.",
        "fail_high_ignored": "A fail high is taken for the score. At β or above, the answer is "
        "only a lower bound: raise β and search again.",
        "fail_low_ignored": "A fail low is taken for the score. At α or below, the answer is only "
        "an upper bound: lower α and search again.",
        "edge_taken_for_exact": "A score on the edge is taken for exact. Only α < score < β is "
        "exact; equal to either, it is a bound.",
        "gives_up": "The second search can fail too. Loop until the score is inside the window.",
        "not_widened": "The window does not grow. Move the edge that failed before trying again.",
        "wrong_side": "The wrong side is widened. Failing low needs a lower α; failing high, a "
        "higher β.",
        "empty_window": "The edges have met or crossed. α must stay below β.",
        "needless_search": "A score inside the window is exact. Return it.",
    }

    def generate(self, chance: Chance) -> Iterator[WindowCase]:
        for hard, misses in itertools.product((False, True), (0, 2, -2, 1, -1, 9, -9, 30, -30)):
            yield WindowCase(0, 10, 10 * misses + 4 * (misses == 0), hard)
        for index in range(42):
            guess, margin = chance.between(-300, 300), chance.choice((10, 25, 50))
            yield WindowCase(guess, margin, guess + chance.between(-400, 400), index % 2 == 0)

    def arguments(self, case: WindowCase) -> tuple[Any, ...]:
        return WindowSearch(case), case.guess, case.margin

    def judge(self, trial: Trial[WindowCase]) -> None:
        (guess, margin, truth, _), calls = trial.case, trial.arguments[0].calls
        answer, bet = number(trial.answer), (guess - margin, guess + margin)
        if not calls or calls[0][:2] != bet:
            raise Fault("first_window", f"It did not begin by searching {window(*bet)}.")
        if answer == truth:
            return
        alpha, beta, score = calls[-1]
        symptoms = {
            "wrong_value": answer != score,
            "edge_taken_for_exact": score in (alpha, beta),
            "gives_up": len(calls) > 1,
            "fail_high_ignored": score > beta,
            "fail_low_ignored": True,
        }
        kind = next(kind for kind, holds in symptoms.items() if holds)
        raise Fault(kind, f"It returned {brief(answer)}, but the score is {truth}.")

    def show(self, trial: Trial[WindowCase]) -> Exhibit:
        guess, margin, truth, _ = trial.case
        calls = [
            f"search{window(alpha, beta)} gave {brief(score)}: "
            + ("failed low" if score <= alpha else "failed high" if score >= beta else "exact")
            for alpha, beta, score in trial.arguments[0].calls
        ]
        bet = "Guess", f"{guess}, with a margin of {margin}"
        return Exhibit([bet, ("True score", str(truth)), _last_calls(calls)])


class BudgetCase(NamedTuple):
    """A budget of nodes, and how fast the cost of an iteration grows."""

    budget: int
    growth: int

    def cost(self, depth: int) -> int:
        """The nodes that a search to this depth needs."""
        return int(10 * self.growth ** (min(depth, 30) - 1))


@dataclass
class DepthSearch:
    """`search(depth, nodes)`: the best move and the nodes used, or None if they ran out first."""

    case: BudgetCase
    calls: list[tuple[int, float, str | None, float]] = field(default_factory=list)

    def __call__(self, depth: int, nodes: float) -> tuple[str | None, float]:
        if not isinstance(depth, int) or not isinstance(nodes, Real):
            raise TypeError("search(depth, nodes) takes two whole numbers")
        if self.calls and self.calls[-1][2] is None:
            raise Fault("never_stops", "It searched again after the nodes had run out.")
        if depth != len(self.calls) + 1:
            text = f"It searched to depth {depth}, where {len(self.calls) + 1} came next."
            raise Fault("wrong_depths", text)
        cost = self.case.cost(depth)
        move, used = (_MOVES[depth % 9], cost) if cost <= nodes else (None, max(0, nodes))
        self.calls.append((depth, nodes, move, used))
        if (spent := sum(call[3] for call in self.calls)) > self.case.budget:
            text = f"It spent {brief(spent)} nodes, of a budget of {self.case.budget}."
            raise Fault("over_budget", text)
        return move, used


class Deepen(Exercise[BudgetCase]):
    name = "deepen"
    parameters = "search, budget"
    advice: ClassVar[Mapping[str, str]] = {
        "wrong_depths": "The depths are out of step. Search to 1, then 2, then 3, and so on.",
        "over_budget": "Earlier iterations are not paid for. Give each search only the nodes that "
        "are left.",
        "never_stops": "An unfinished search does not end the loop. A deeper one needs more still.",
        "unfinished_used": "The unfinished iteration overwrites the answer, or a `return` is "
        "missing. Keep the move of the last one that finished: that is what deepening is for.",
        "stale_move": "An older iteration's move is returned. The deepest finished one knows most.",
        "stops_early": "The loop stops with nodes to spare. Go on until a search cannot finish.",
    }

    def generate(self, chance: Chance) -> Iterator[BudgetCase]:
        yield from (BudgetCase(budget, 3) for budget in (25, 50, 10, 39, 40, 129, 130, 20_000))
        for _ in range(22):
            yield BudgetCase(chance.between(10, 5000), chance.between(3, 6))

    def arguments(self, case: BudgetCase) -> tuple[Any, ...]:
        return DepthSearch(case), case.budget

    def judge(self, trial: Trial[BudgetCase]) -> None:
        case, answer = trial.case, trial.answer
        totals = itertools.accumulate(map(case.cost, range(1, 20)))
        deepest = sum(total <= case.budget for total in totals)
        finished = [move for _, _, move, _ in trial.arguments[0].calls if move]
        text = f"It returned {brief(answer)}, but the budget pays for depth {deepest}"
        if len(finished) < deepest:
            raise Fault("stops_early", f"{text}, and it finished only depth {len(finished)}.")
        if not isinstance(answer, str) or answer != finished[-1]:
            kind = "stale_move" if isinstance(answer, str) else "wrong_type"
            kind = "unfinished_used" if answer is None else kind
            raise Fault(kind, f"{text}, whose move is {finished[-1]!r}.")

    def show(self, trial: Trial[BudgetCase]) -> Exhibit:
        calls = [
            f"search({depth}, {brief(nodes)}) gave ({move!r}, {brief(used)})"
            for depth, nodes, move, used in trial.arguments[0].calls
        ]
        return Exhibit([("Budget", f"{trial.case.budget} nodes"), _last_calls(calls)])
