"""The course's own exercises: a module for each technique."""

from typing import Any

from belzebub.course.checks.exercises.aspiration import Aspiration, Mtdf
from belzebub.course.checks.exercises.captures import MvvLva
from belzebub.course.checks.exercises.deepening import Deepen
from belzebub.course.checks.exercises.heuristics import UpdateHistory, UpdateKillers
from belzebub.course.checks.exercises.null_move import MayPass, NullReduction
from belzebub.course.checks.exercises.perft import Perft
from belzebub.course.checks.exercises.probe import Probe
from belzebub.course.checks.exercises.pv import UpdatePV
from belzebub.course.checks.exercises.quiescence import Quiescence
from belzebub.course.checks.exercises.repetition import Reps
from belzebub.course.checks.exercises.searches import AlphaBeta, BestMove, Minimax, Negamax
from belzebub.course.checks.exercises.selectivity import Extend, Prune, Reduce
from belzebub.course.checks.task import Task

_IN_ORDER: tuple[Task[Any], ...] = (
    *(Perft(), Minimax(), Negamax(), AlphaBeta(), BestMove(), Quiescence(), MvvLva()),
    *(UpdateKillers(), UpdateHistory(), Deepen(), UpdatePV(), Aspiration(), MayPass()),
    *(Reps(), Probe(), NullReduction(), Extend(), Reduce(), Prune(), Mtdf()),
)
TASKS = {task.name: task for task in _IN_ORDER}
