"""What a student has entered comes back in a new widget, as after a restart of the kernel."""

import json

import pytest

import belzebub as bz
from belzebub import course
from tests.widgets.acting import act

TREE = [[3, 12], [2, 4]]
WORK = {"r": {"value": "3"}, "r.0": {"value": "3"}, "r.1": {"sign": "≤", "value": "2"}}
WORK |= {"r.1.1": {"cut": True}}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (notebook := tmp_path / "lesson.ipynb").touch()
    monkeypatch.setenv("JPY_SESSION_NAME", str(notebook))
    return tmp_path / "belzebub-answers"


def shown(widget):
    act(widget, "recall")
    return widget


def write(hand, work=WORK):
    return act(hand, "write", edition=hand._view["edition"], work=work)


def test_work_by_hand_comes_back_with_its_marks_and_its_earlier_sheets():
    hand = shown(course.by_hand(TREE))
    write(hand)
    act(hand, "check")
    assert not course.by_hand(TREE).solved  # No browser has shown it.
    assert shown(course.by_hand(TREE)).solved
    act(hand, "type", text="[1, [2, 3]]")
    again = shown(course.by_hand(TREE))
    assert (again.tree, again._view["work"]) == (bz.Tree([1, [2, 3]]), {})
    assert act(again, "back")["work"] == WORK


def test_another_tree_or_notebook_starts_blank(folder, monkeypatch):
    write(shown(course.by_hand(TREE)))
    assert shown(course.by_hand([[3, 12], [2, 5]]))._view["work"] == {}
    (other := folder.parent / "other.ipynb").touch()
    monkeypatch.setenv("JPY_SESSION_NAME", str(other))
    assert shown(course.by_hand(TREE))._view["work"] == {}
    assert len(list(folder.iterdir())) == 1


def test_a_quiz_comes_back_where_it_was_left():
    def quiz():
        return shown(course.predict(bz.record(course.random_tree(1, 3, 3))))

    first = quiz()
    for number in range(3):
        act(first, "answer", number=number, choice=first.choices[number])
        assert quiz()._view == first._view
        act(first, "next")
        assert quiz()._view == first._view


def test_the_documented_form_is_read(folder):
    write(shown(course.by_hand(TREE)), {"r": {"value": "1"}})
    (file,) = folder.iterdir()
    answers = {"sheets": [{"tree": "Tree([[3, 12], [2, 4]])", "work": WORK}], "checked": True}
    file.write_text(json.dumps({"version": 1, "answers": answers | {"made": 0}}))
    assert shown(course.by_hand(TREE)).solved


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 2}', '{"version": 1, "answers": {}}'])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(folder, text):
    write(shown(course.by_hand(TREE)))
    (file,) = folder.iterdir()
    file.write_text(text)
    hand = shown(course.by_hand(TREE))
    assert file.name in write(hand)["error"]
    act(hand, "check")
    assert hand.solved
    assert file.read_text() == text


def test_the_exercise_goes_on_where_nothing_can_be_written(folder):
    folder.write_text("in the way")
    hand = shown(course.by_hand(TREE))
    assert "will not outlast" in write(hand)["error"]
    folder.unlink()
    assert act(hand, "check")["error"] == ""
    assert shown(course.by_hand(TREE)).solved
