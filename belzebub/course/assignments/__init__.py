"""The assignments. These names are what their notebooks import; `editions` makes the notebooks."""

from belzebub.course.assignments.cases import random_board, random_nest
from belzebub.course.assignments.examples import Example, check_examples
from belzebub.course.assignments.house_four import HouseFour
from belzebub.course.assignments.sparring import spar
from belzebub.games.connect_four import State

__all__ = ["Example", "HouseFour", "State", "check_examples", "random_board", "random_nest", "spar"]
