import pytest

import belzebub as bz
from belzebub import course


@pytest.mark.parametrize(
    ("answer", "right", "status"),
    [
        (None, 3, "unwritten"),
        (3.0, 3, "passed"),
        (4, 3, "failed"),
        (True, 1, "failed"),
        (" 25.Rxh7 ", "Rxh7+", "passed"),
        ("bxc3", "Bxc3", "failed"),
        ("White", "white", "passed"),
        ([1, 2], (1, 2), "passed"),
        ([2, 1], [1, 2], "failed"),
        ([(0, 1), "Qd2"], {"Qd2+", (0, 1)}, "passed"),
    ],
)
def test_an_answer_is_judged_by_its_meaning(answer, right, status):
    assert course.check_answer(answer, right).status == status


def test_a_wrong_answer_does_not_give_the_right_one_away():
    assert "417" not in repr(course.check_answer(3, 417)) + repr(course.check_answer("3", 417))


def test_a_table_keeps_text_as_text():
    shown = course.table([{"move": "<b>", "nodes": 1200, "beta": 100_001}, {"move": None}])
    assert repr(shown).splitlines() == ["move  nodes  beta", "<b>   1,200  +∞"]
    assert "&lt;b&gt;" in shown._repr_html_()
    with pytest.raises(bz.InputError, match="Did you mean 'nodes'"):
        course.table([{"nodes": 1}], ["node"])
