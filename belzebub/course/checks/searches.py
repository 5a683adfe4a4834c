"""Minimax, negamax, alpha-beta and the choice of a move, on small trees."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from belzebub.course.checks import models
from belzebub.course.checks.exercise import (
    Exercise,
    Exhibit,
    Fault,
    Trial,
    brief,
    judge_score,
    number,
    window,
)
from belzebub.course.checks.models import WINDOW_ADVICE, Model
from belzebub.course.checks.nodes import GameNode, Path, Twig, path_text, plant
from belzebub.course.checks.pictures import tree_picture, tree_text
from belzebub.games.chance import Chance

_TREE_ADVICE = {
    "too_shallow": "The depth is off by one: the search stops a ply early. Depth counts the plies "
    "still to go, so it estimates at 0, and takes off 1 for each move.",
    "too_deep": "The depth is off by one: the search goes a ply too far. Take off 1 for every "
    "move, the first one too, and estimate at 0.",
    "depth_ignored": "The depth is ignored. Pass `depth - 1` down, and at 0 estimate the node "
    "even if it has children.",
    "leaf_not_noticed": "A leaf above the horizon is not noticed. A game can end with depth to "
    "spare: a node without children gives its own score.",
    "point_of_view": "Leaves are scored for the wrong player. Negamax needs `node.evaluate()`, "
    "for the side to move; separate MAX and MIN cases need `node.score()`, for MAX.",
    "best_starts_at_zero": "The best score starts at 0, which may be better than every move. "
    "Start from the worst score there is: infinity, with the right sign.",
    "first_move_only": "Only the first move is tried. Is the `return` inside the loop?",
    "last_move_only": "The last move's score wins, whatever it is. Keep the best so far.",
    "min_and_max_swapped": "Each player picks their worst move. Are min and max the wrong way "
    "round?",
    "always_maximises": "Both players maximise MAX's score. MIN must take the lowest, or, in "
    "negamax, the child's score must be negated.",
}


class TreeCase(NamedTuple):
    """A tree, and how to search it."""

    tree: Twig
    depth: int
    alpha: float = -math.inf
    beta: float = math.inf

    def horizon(self) -> set[Path]:
        """The nodes whose own scores make up the value."""
        return {
            path
            for path, twig in self.tree.walk()
            if len(path) == self.depth or (len(path) < self.depth and not twig.children)
        }


def _grow(chance: Chance, height: int, widest: int, ragged: bool, scores: Iterator[int]) -> Twig:
    children = []
    for _ in range(chance.between(1 if ragged else 2, widest) if height else 0):
        ends = ragged and chance.between(0, 5) == 0
        children.append(_grow(chance, 0 if ends else height - 1, widest, ragged, scores))
    return Twig(next(scores), tuple(children))


class Minimax(Exercise[TreeCase]):
    name = "minimax"
    parameters = "node, depth"
    advice: ClassVar[Mapping[str, str]] = {
        "score_not_negated": WINDOW_ADVICE["score_not_negated"],
        **_TREE_ADVICE,
    }
    prunes = False

    def generate(self, chance: Chance) -> Iterator[TreeCase]:
        # The plainest cases come first, so that a counterexample has no more in it than it needs.
        for index in range(180):
            stage, height = index // 45, 1 + index % 45 // 9
            pool = chance.shuffled(range(-99 if stage else 1, 100))
            scores = iter([n % 7 - 3 for n in pool] * 2 if stage == 3 else pool * 2)
            tree = _grow(chance, height, 2 if height > 3 else 3, stage >= 2, scores)
            case = TreeCase(tree, chance.between(1, height + 1) if stage >= 2 else height)
            if "beta" in self.parameters and stage and index % 2:
                reach = 3 if stage == 3 else 60
                alpha = chance.between(-reach, reach)
                case = case._replace(alpha=alpha, beta=alpha + chance.between(1, reach))
            yield case

    def arguments(self, case: TreeCase) -> tuple[Any, ...]:
        return plant(case.tree), case.depth

    def judge(self, trial: Trial[TreeCase]) -> None:
        case = trial.case
        truth = Model(prunes=False).search(*case)
        judge_score(number(trial.answer), truth, case.alpha, case.beta)
        self.judge_pruning(trial)

    def judge_pruning(self, trial: Trial[TreeCase]) -> None:
        if wasted := self.wasted(trial):
            score = dict(trial.case.tree.walk())[wasted[0]].score
            everything = trial.case.horizon() <= set(trial.arguments[0].reads)
            raise models.too_little_pruned(everything, f"the {score} at {path_text(wasted[0])}")

    def wasted(self, trial: Trial[TreeCase]) -> list[Path]:
        horizon = trial.case.horizon()
        reads = [path for path in trial.arguments[0].reads if path in horizon]
        return models.wasted(*trial.case, reads, stands_pat=False) if self.prunes else []

    def suspects(self, trial: Trial[TreeCase]) -> Iterator[str]:
        reads = trial.arguments[0].reads
        seen = models.visited(reads).keys()
        for mistake, model in models.flawed(self.advice, reads, prunes=self.prunes):
            value = model.search(*trial.case)
            if models.visited(model.reads).keys() == seen and self.agrees(trial, model, value):
                yield mistake

    def agrees(self, trial: Trial[TreeCase], model: Model, value: float) -> bool:
        return isinstance(trial.answer, int | float) and trial.answer == value

    def smaller(self, case: TreeCase) -> Iterator[TreeCase]:
        tree, depth, alpha, beta = case
        if (alpha, beta) != (-math.inf, math.inf):
            yield TreeCase(tree, depth)
        for path, twig in tree.walk():
            if path and twig.children and len(path) < depth:
                yield case._replace(tree=twig, depth=depth - len(path))
        if depth > 1:
            yield case._replace(depth=depth - 1)
        yield from (case._replace(tree=simpler) for simpler in tree.smaller())

        # Last, the smallest numbers that keep the order: all positive, or else keeping their signs.
        edges = {int(edge) for edge in (alpha, beta) if math.isfinite(edge)}
        inner = {twig.score for _, twig in tree.walk()}
        for scores in {twig.score for _, twig in tree.walk() if not twig.children}, inner:
            used = sorted(scores | edges)
            for first in 1, -sum(score < 0 for score in used):
                ranks = dict.fromkeys(inner, 0) | {s: first + n for n, s in enumerate(used)}
                low, high = (ranks[int(e)] if math.isfinite(e) else e for e in (alpha, beta))
                simpler_case = TreeCase(tree.rescored(ranks), depth, low, high)
                if _magnitude(simpler_case) < _magnitude(case):
                    yield simpler_case

    def show(self, trial: Trial[TreeCase]) -> Exhibit:
        case, reads = trial.case, trial.arguments[0].reads
        nodes = dict(case.tree.walk())
        shown = {path for path in case.horizon() | set(reads) if nodes[path].children}
        note = "  (~ marks an estimate)" if shown else ""
        facts = [("Tree, for MAX", tree_text(case.tree, shown) + note), ("Depth", str(case.depth))]
        if "beta" in self.parameters:
            facts.append(("Window", window(case.alpha, case.beta)))
        scores = [str(nodes[path].score) for path in dict.fromkeys(reads)]
        facts.append(("You read", ", ".join(scores) or "nothing"))
        wasted = self.wasted(trial) if trial.fault and "pruned" in trial.fault.kind else []
        return Exhibit(facts, tree_picture(case.tree, case.depth, reads, wasted, shown))


def _magnitude(case: TreeCase) -> float:
    edges = [edge for edge in (case.alpha, case.beta) if math.isfinite(edge)]
    scores = [twig.score for _, twig in case.tree.walk()] + edges
    return sum(abs(score) + 100 * (score < 0) for score in scores)


class Negamax(Minimax):
    name = "negamax"


class AlphaBeta(Minimax):
    name = "alpha_beta"
    parameters = "node, depth, alpha, beta"
    advice: ClassVar[Mapping[str, str]] = {
        **WINDOW_ADVICE,
        "root_alpha_not_raised": "α is not raised at the root. Each root move is searched as if "
        "it were the first. The best score so far is the α for the moves after it.",
        "beta_not_lowered": "β is never lowered. At a MIN node, a score below β is the new β.",
        "no_deep_cutoffs": "Only the parent's bound reaches a node, so deep cutoffs are missed. "
        "Pass both edges of the window down: one may come from far above.",
        "window_ignored": "The window that the caller gave is thrown away. Start from it.",
        **_TREE_ADVICE,
    }
    prunes = True

    def arguments(self, case: TreeCase) -> tuple[Any, ...]:
        return plant(case.tree), case.depth, case.alpha, case.beta


class BestMove(Minimax):
    name = "best_move"
    advice: ClassVar[Mapping[str, str]] = {
        **AlphaBeta.advice,
        "nothing_pruned": "Nothing is pruned. Search each child with alpha-beta, and pass it the "
        "best score so far as the root's α.",
        "bound_taken_for_tie": "A bound is taken for a tie. A later move that fails low may come "
        "back with exactly α, meaning α or worse. Only a strictly higher score is a better move.",
    }
    prunes = True

    def judge(self, trial: Trial[TreeCase]) -> None:
        (tree, depth, *_), answer = trial.case, trial.answer
        if not isinstance(answer, GameNode) or len(answer.path) != 1:
            kind = "no_return" if answer is None else "wrong_type"
            raise Fault(kind, f"It returned {brief(answer)}, which is not one of node.children.")
        values = [
            -Model(prunes=False).search(child, depth - 1, -math.inf, math.inf, (index,))
            for index, child in enumerate(tree.children)
        ]
        if (worth := values[answer.path[0]]) < (best := max(values)):
            chosen, better = path_text(answer.path), path_text((values.index(best),))
            text = f"It chose {chosen}, which is worth {worth}, but {better} is worth {best}."
            raise Fault("wrong_move", text)
        self.judge_pruning(trial)

    def agrees(self, trial: Trial[TreeCase], model: Model, value: float) -> bool:
        return isinstance(trial.answer, GameNode) and trial.answer.path == (model.choice,)
