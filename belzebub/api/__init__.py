"""The engine in python-chess terms."""

from belzebub.api.evaluation import Evaluation, evaluate
from belzebub.api.reps import RepsReport, RepsStep, reps
from belzebub.api.result import Result
from belzebub.api.search import Position, perft, search

__all__ = [
    "Evaluation",
    "Position",
    "RepsReport",
    "RepsStep",
    "Result",
    "evaluate",
    "perft",
    "reps",
    "search",
]
