"""Figures, fit for a lecture slide.

Each draws on the axes given as `ax=`, or on a new pyplot figure, and returns the axes. A figure of
a search takes a trace, which means its end, or a step, which means the search so far.
"""

from belzebub.plot.boards import board
from belzebub.plot.deepening import aspiration, iterations
from belzebub.plot.effort import compare, costs
from belzebub.plot.games import game, match
from belzebub.plot.heatmaps import history
from belzebub.plot.pruning import cutoffs, null_moves
from belzebub.plot.repetitions import reps
from belzebub.plot.sprt import sprt
from belzebub.plot.steps import step
from belzebub.plot.strength import matches
from belzebub.plot.tables import killers, pv_table
from belzebub.plot.terms import evaluation
from belzebub.plot.trees import tree

__all__ = [
    "aspiration",
    "board",
    "compare",
    "costs",
    "cutoffs",
    "evaluation",
    "game",
    "history",
    "iterations",
    "killers",
    "match",
    "matches",
    "null_moves",
    "pv_table",
    "reps",
    "sprt",
    "step",
    "tree",
]
