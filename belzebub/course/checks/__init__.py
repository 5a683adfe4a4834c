"""Checks that teach: each finds the smallest case that a function gets wrong, and says why."""

from collections.abc import Callable
from typing import Any

from belzebub.course.checks.captures import MvvLva
from belzebub.course.checks.examiner import Examiner
from belzebub.course.checks.exercise import Exercise
from belzebub.course.checks.heuristics import UpdateHistory, UpdateKillers
from belzebub.course.checks.loops import Aspiration, Deepen
from belzebub.course.checks.null_move import MayPass
from belzebub.course.checks.perft import Perft
from belzebub.course.checks.quiescence import Quiescence
from belzebub.course.checks.repetition import Reps
from belzebub.course.checks.searches import AlphaBeta, BestMove, Minimax, Negamax
from belzebub.course.checks.tables import Probe, UpdatePV
from belzebub.course.checks.verdict import Verdict
from belzebub.engine.errors import InputError, one_of

__all__ = ["EXERCISES", "Verdict", "check"]

_IN_ORDER: tuple[Exercise[Any], ...] = (
    *(Perft(), Minimax(), Negamax(), AlphaBeta(), BestMove(), Quiescence(), MvvLva()),
    *(UpdateKillers(), UpdateHistory(), Deepen(), UpdatePV(), Aspiration(), MayPass()),
    *(Reps(), Probe()),
)
_BY_NAME = {exercise.name: exercise for exercise in _IN_ORDER}
EXERCISES = tuple(_BY_NAME)
"""The names that `check` knows, in the order of the lessons."""


def check(exercise: str, function: Callable[..., object]) -> Verdict:
    """Try your `function` as the answer to an `exercise`, such as "alpha_beta".

    Whatever the function does, this returns: a verdict that is true only for a pass, and that
    otherwise shows the smallest case that goes wrong and the likely mistake.
    """
    if callable(exercise):
        raise InputError('the name of the exercise comes first: check("minimax", my_function)')
    examiner = Examiner(_BY_NAME[one_of("exercise", exercise, EXERCISES)], function)
    given: object = function
    if given is None or given is ...:
        return examiner.unwritten()
    if not callable(given):
        raise InputError(f"check needs the function itself, without brackets, not {given!r}")
    return examiner.verdict()
