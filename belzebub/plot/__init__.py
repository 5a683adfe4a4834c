"""Figures, fit for a lecture slide.

Each draws on the axes given as `ax=`, or on a new pyplot figure, and returns the axes.
"""

from belzebub.plot.boards import board
from belzebub.plot.steps import step
from belzebub.plot.trees import tree

__all__ = ["board", "step", "tree"]
