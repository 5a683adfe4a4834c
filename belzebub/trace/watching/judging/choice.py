"""Whether the move that a root returns is the best of those that it searched."""

from __future__ import annotations

from belzebub.trace.watching import words
from belzebub.trace.watching.judging.returns import Option, Return
from belzebub.trace.watching.positions.boards import BoardPositions
from belzebub.trace.watching.reading import labels as label
from belzebub.trace.watching.recording.calls import Call
from belzebub.trace.watching.results import parts
from belzebub.trace.watching.run import Run

_CHANCE = {"random", "choice", "choices", "randint", "uniform", "randrange"}


def chosen(run: Run, root: Call) -> Call | None:
    """The child whose move a root returned, if there is no doubt which."""
    found = [part for part in parts(root.result).values() if part is not root.score]
    candidates = [root.result, *found] if root.score is None else found
    if label.ITEM not in run.returned(root) and not isinstance(run.positions, BoardPositions):
        return None
    fits = {
        child.move: child
        for child in root.children
        if not child.same and any(run.positions.is_move(each, child) for each in candidates)
    }
    return next(iter(fits.values())) if len(fits) == 1 else None


def check_choice(root: Return) -> None:
    bench, call = root.bench, root.call
    child, habits = chosen(bench.run, call), bench.run.habits(call)
    option = next((each for each in root.options if child and each.call.move == child.move), None)
    if call.result is None and label.ITEM in bench.run.returned(call) and bench.run.is_driver(call):
        scores = words.listing([_own(root, each) for each in root.options])
        text = f"the moves scored {scores}, but this call returned None and not one of them."
        if not habits.heeds_the_clock:
            raise bench.on_return("no_move", call, text)
    if option is None or root.is_unstable:
        return
    compared = frozenset().union(*habits.flow.weighed, *(c.route.between for c in call.children))
    best = max(root.options, key=lambda each: each.score)
    if label.ADJUSTED in compared or label.STORED in compared or _CHANCE & {*habits.code.co_names}:
        if option.score < best.score:
            bench.doubts.add("adjusted", call)
        return
    if best.score <= root.window.low or option.proved.low >= root.window.high:
        return  # Outside the window, any move will do.
    name = bench.positions.name(option.call)
    if option.score < best.score:
        text = (
            f"{name} scored {_own(root, option)} and {bench.positions.name(best.call)} scored "
            f"{_own(root, best)}, which is better for the side to move, but this call chose {name}."
        )
        raise bench.on_return("wrong_move", call, text)
    sure = max(root.options, key=lambda each: each.proved.low)
    if option.proved.low < sure.proved.low:
        bound = "at most" if root.direction > 0 else "at least"
        text = (
            f"this call chose {name}, but its {_own(root, option)} is only a bound: it is worth "
            f"{bound} that, and may be worse than {bench.positions.name(sure.call)}. Only a "
            "strictly better score shows a better move."
        )
        raise bench.on_return("bound_taken_for_tie", call, text)


def _own(root: Return, option: Option) -> str:
    return words.figure(option.score * root.direction)
