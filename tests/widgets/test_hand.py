"""Alpha-beta by hand, against a textbook alpha-beta in each of its conventions."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import belzebub as bz
from belzebub import course
from belzebub.widgets.by_hand.exercise import read_tree
from belzebub.widgets.by_hand.marking import solutions
from tests.widgets.acting import act

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
RIGHT = {"r": "=3", "r.0": "=3", "r.1": "≤2", "r.2": "=2"}
nodes = st.recursive(
    st.integers(-4, 4), lambda n: st.lists(n, min_size=1, max_size=3), max_leaves=14
)
trees = st.lists(nodes, min_size=1, max_size=3).map(bz.Tree).filter(lambda tree: tree.height <= 8)


def worked(tree, *, hard=False, patient=False):
    """What a student writes who follows a book: the entries, and the pruned branches."""
    entries, cuts = {}, set()

    def visit(node, path, alpha, beta):
        if isinstance(node, int):
            return node
        low, high, values = alpha, beta, []
        for index, child in enumerate(node):
            if low > high or (low == high and not patient):
                cuts.add((*path, index))
                continue
            values.append(visit(child, (*path, index), low, high))
            low, high = (low, min(high, *values)) if len(path) % 2 else (max(low, *values), high)
        value = min(values) if len(path) % 2 else max(values)
        inside = alpha <= value <= beta if patient else alpha < value < beta
        sign = "=" if inside else "≥" if value >= beta else "≤"
        value = max(alpha, min(beta, value)) if hard else value
        entries[path] = sign, str(value)
        return value

    visit(tree.root, (), -math.inf, math.inf)
    return entries, cuts


def is_accepted(tree, entries, cuts):
    marked = (solution.mark(entries, cuts) for solution in solutions(tree))
    return any(not blank and not any(mark.hint for mark in marks) for marks, blank in marked)


def check(hand, entries, cuts=()):
    work = {key: {"sign": text[0], "value": text[1:]} for key, text in entries.items()}
    for key in cuts:
        work.setdefault(key, {})["cut"] = True
    act(hand, "write", edition=hand._view["edition"], work=work)
    act(hand, "check")
    return " ".join(mark["hint"] for mark in hand._view["report"]["marks"]).strip()


@given(trees, st.sampled_from([{}, {"hard": True}, {"patient": True}]))
def test_every_convention_is_accepted(tree, convention):
    assert is_accepted(tree, *worked(tree, **convention))


@given(trees, st.data())
def test_a_false_claim_is_never_accepted(tree, data):
    def minimax(node, ply):
        if isinstance(node, int):
            return node
        return (min if ply % 2 else max)(minimax(child, ply + 1) for child in node)

    entries, cuts = worked(tree)
    path = data.draw(st.sampled_from(sorted(entries)))
    truth = minimax(tree.at(path), len(path))
    for sign, value in ("=", truth + 1), ("≥", truth + 1), ("≤", truth - 1):
        assert not is_accepted(tree, entries | {path: (sign, str(value))}, cuts)


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ({}, ""),
        ({"r.1": "≤3", "r.2": "≤2"}, ""),
        ({"r.1": "=2"}, "C is only a bound"),
        ({"r.1": "≥2"}, "wrong way round"),
        ({"r.0": "≤3"}, "B is known exactly"),
        ({"r.0": "=−3"}, "from MAX's side"),
        ({"r.0": "=12"}, "take the lowest"),
        ({"r.2": "=3"}, "from its window"),
        ({"r": "=three"}, "whole number"),
    ],
)
def test_a_hint_names_the_mistake(change, hint):
    hand = course.by_hand(TEXTBOOK)
    hints = check(hand, RIGHT | change, ["r.1.1", "r.1.2"])
    assert hint in hints
    assert hand.solved == (hints == "") == (hint == "")


def test_branches():
    hand = course.by_hand(TEXTBOOK)
    assert "The leaf 6 under C is never searched" in check(hand, RIGHT, ["r.1.1"])
    assert "α = 3 is still below β = 5" in check(hand, RIGHT, ["r.1.1", "r.1.2", "r.2.2"])
    assert check(hand, {}) == ""  # An empty sheet gives nothing away.
    assert not hand.solved
    hand.tree = [5, [1, [7, 8]]]
    for cuts in ["r.1.1"], ["r.1.1.0", "r.1.1.1"]:
        check(hand, {"r": "=5", "r.1": "≤1"}, cuts)
        assert hand.solved
    assert "never reaches it" in check(hand, {"r": "=5", "r.1": "≤1", "r.1.1": "=8"})


def test_solved_is_of_the_work_as_it_stands_and_no_work_is_lost():
    hand = course.by_hand(TEXTBOOK)
    check(hand, RIGHT, ["r.1.1", "r.1.2"])
    work = act(hand, "type", text=hand._view["text"])["work"]
    assert hand.solved
    act(hand, "write", edition=hand._view["edition"], work=work | {"r": {"value": "4"}})
    assert not hand.solved
    for action, about in ("clear", {}), ("new", {}), ("type", {"text": "1 2"}):
        check(hand, RIGHT, ["r.1.1", "r.1.2"])
        assert act(hand, action, **about)["work"] == {}
        assert not hand.solved
        assert act(hand, "back")["work"] == work
        assert hand.tree == bz.Tree(TEXTBOOK)


def test_the_answer_is_right_and_sent_only_on_request():
    hand = course.by_hand(seed=4, height=3)
    assert hand.tree == course.random_tree(4, 3, 3)
    assert hand._view["answer"] is None
    act(hand, "answer", show=True)
    act(hand, "write", edition=hand._view["edition"], work=hand._view["answer"])
    act(hand, "check")
    assert hand.solved
    act(hand, "new")
    assert hand.tree != course.random_tree(4, 3, 3)
    assert (hand.tree.height, hand.solved, hand._view["answer"]) == (3, False, None)


@pytest.mark.parametrize(
    "text", ["[[1,-2],3]", "((1 −2) +3)", "[1, -2,], 3", "bz.Tree([[1,-2],3])"]
)
def test_trees_as_typed(text):
    assert read_tree(text) == bz.Tree([[1, -2], 3])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "lists within lists"),
        ("[[1, 2]", "character 1 is never closed"),
        ("[1, 2)", "character 6 has no opening"),
        ("[1, []]", "empty"),
        ("[1.5]", "'1.5' at character 2"),
        ("[print(1)]", "'print'"),
        ("[" * 5000 + "1" + "]" * 5000, "plies deep"),
        ("1 " * 101, "100 leaves"),
    ],
    ids=range(8),
)
def test_bad_trees(text, error):
    with pytest.raises(bz.InputError, match=error):
        course.by_hand(text)
