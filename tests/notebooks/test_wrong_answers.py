"""A lesson's own check refuses an answer that is only nearly right."""

import re
from pathlib import Path

import nbformat
import pytest

import belzebub as bz

LESSON = Path(__file__).parents[2] / "notebooks" / "14_a_game_of_your_own.ipynb"


@pytest.mark.parametrize("slip", ["", ' if player == "Ann" else -state[2]'])
def test_a_utility_must_look_at_its_player(slip):
    cells = nbformat.read(LESSON, 4).cells
    task, answer = (cell.source for cell in cells if "class Coins" in cell.source)
    names = {"bz": bz, "course": bz.course}
    exec(task, names)
    *game, check = re.search("```python\n(.*?)\n```", answer, re.DOTALL)[1].splitlines()
    exec("\n".join(game).replace(slip, ""), names)
    assert bool(eval(check, names)) == (not slip)
