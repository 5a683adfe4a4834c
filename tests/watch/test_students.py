"""Searches in students' styles: a right one is not accused, and a slip is called what it is."""

from math import inf

import pytest

from tests.watch.homework import winner
from tests.watch.marking import mark
from tests.watch.slips import RIGHT, SLIPS, with_slip
from tests.watch.support import watched

FIRST_SHOWN = {"falsy_zero": 16, "tie_at_root": 5, "no_research": 3, "zero_at_first": 6}
"""The seeds from which the rarer slips show."""


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_not_accused(name):
    for seed in range(2):
        is_right, trace = mark(name, RIGHT[name], seed)
        assert is_right and trace.roots and trace.first_mistake() is None


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_named_rightly_or_not_at_all(name):
    slip, start, kinds = SLIPS[name], FIRST_SHOWN.get(name, 0), set()
    for seed in start, start + 1:
        is_right, trace = mark(slip.program, with_slip(name), seed)
        if mistake := trace.first_mistake():
            kinds.add(mistake.kind)
        assert mistake or is_right or not slip.kinds or name == "zero_at_first"
    assert kinds <= {*slip.kinds.split()} and bool(kinds) == bool(slip.kinds)


def test_a_turn_that_cannot_be_told_is_unchecked():
    _, trace = mark(SLIPS["outer_minus"].program, with_slip("outer_minus"), 0)
    assert "Whose turn it is could not be told" in " ".join(trace.unchecked)


@pytest.mark.parametrize("slip", [False, True])
def test_a_square_is_read_in_the_order_in_which_the_root_returns_it(slip):
    def minimax(grid, depth, maximizing):
        if depth == 0:
            return 3 * grid[0][1] + grid[1][0] + 2 * grid[1][1]
        return max(minimax(grid, depth - 1, not maximizing) for _ in range(2))

    def best_square(grid):
        best, where = -inf, None
        for y in range(2):
            for x in range(2):
                grid[y][x] = 1
                score = minimax(grid, 0, False)
                grid[y][x] = 0
                if score > best:
                    best = score
                    where = (x, y)
                if slip:
                    where = (x, y)
        return where

    mistake = watched(best_square, [[0, 0], [0, 0]])[0].first_mistake()
    assert (mistake and mistake.kind) == ("wrong_move" if slip else None)


def test_both_players_may_use_one_mark():
    def negamax(board, player):
        if player * 3 in "".join(board):
            return -1
        best = -inf
        for cell in range(len(board)):
            if board[cell] == " ":
                board[cell] = player
                best = max(best, -negamax(board, player))
                board[cell] = " "
        return best

    trace, _ = watched(negamax, [" "] * 5, "X")
    assert trace.roots and trace.first_mistake() is None


@pytest.mark.parametrize(
    "name", ["root_turn", "both_highest", "loop_variable", "outer_minus", "for_the_mover"]
)
def test_a_slip_that_cannot_be_judged_leaves_a_sentence(name):
    for seed in range(4):
        is_right, trace = mark(SLIPS[name].program, with_slip(name), seed)
        assert is_right or trace.first_mistake() or trace.unchecked


@pytest.mark.parametrize("ai", [1, -1], ids=["as_max", "as_min"])
@pytest.mark.parametrize("slip", [False, True])
def test_the_computer_may_be_either_side(ai, slip):
    def minimax(board, ai_turn):
        if (won := winner(board)) or " " not in board:
            return {"X": ai, "O": -ai, None: 0}[won]
        scores = []
        for cell in [n for n in range(9) if board[n] == " "]:
            board[cell] = "X" if ai_turn else "O"
            scores.append(minimax(board, not ai_turn))
            board[cell] = " "
        return max(scores) if ai_turn == (ai > 0) else min(scores)

    def highest(board):
        best, choice = -inf, None
        for cell in [n for n in range(9) if board[n] == " "]:
            board[cell] = "X" if (ai > 0) != slip else "O"
            score = minimax(board, False)
            board[cell] = " "
            if score > best:
                best, choice = score, cell
        return choice

    def lowest(board):
        best, choice = inf, None
        for cell in [n for n in range(9) if board[n] == " "]:
            board[cell] = "X" if (ai < 0) != slip else "O"
            score = minimax(board, False)
            board[cell] = " "
            if score < best:
                best, choice = score, cell
        return choice

    # With the slip, the root moves for O, and then has O move again.
    trace = watched(highest if (ai > 0) != slip else lowest, list("XO  X   O"))[0]
    mistake = trace.first_mistake()
    assert (mistake and mistake.kind) == ("side_not_changed" if slip else None)
