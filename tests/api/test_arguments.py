import dataclasses
import io
import pickle
import sys
import traceback

import chess
import numpy as np
import pytest

import belzebub as bz
from belzebub.api import progress
from tests.support import ITALIAN, TEXTBOOK, TOUR, material


class Misnamed(bz.Hooks):
    def on_enter(self, *arguments):
        pass


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bz.search(TOUR, depth=0), "depth must be a whole number from 1 to 64, not 0"),
        (lambda: bz.search(TOUR, depth=2.5), "depth"),
        (lambda: bz.search(TOUR, depth=True), "depth"),
        (lambda: bz.search(TOUR, nodes=-1), "nodes must be a whole number of at least 1"),
        (lambda: bz.search(TOUR, seconds=float("nan")), "seconds must be a number above 0"),
        (lambda: bz.search(TOUR, options="modern"), "options must be an Options"),
        (lambda: bz.search(TOUR, hooks=bz.Hooks), r"write Hooks\(\)"),
        (lambda: bz.search(TOUR, hooks=print), "hooks must be"),
        (lambda: bz.search(TOUR, hooks=Misnamed()), "Did you mean 'enter'"),
        (lambda: bz.search(TOUR, moves=[]), "at least one move"),
        (lambda: bz.search(TOUR, moves=["Ke8"]), "Ke8"),
        (lambda: bz.record(TOUR, max_nodes=0), "max_nodes"),
        (lambda: bz.record(TOUR, 1).find("null_cutof"), "Did you mean 'null_cutoff'"),
        (lambda: bz.perft(TOUR, -1), "depth"),
        (lambda: bz.reps(bz.Tree([1])), "not a Tree"),
        (lambda: bz.Options(aspiration=-5), "aspiration .* from 1 to"),
        (lambda: bz.Options(aspiration=True), "aspiration"),
        (lambda: bz.Options(killers="no"), "killers must be True or False"),
        (lambda: bz.Options(repetition="exakt"), "Did you mean 'exact'"),
        (lambda: bz.Options.modern(nullmove=False), "Did you mean 'null_move'"),
        (lambda: bz.Options(evaluate=3), "evaluate must be a function"),
        (lambda: bz.Tree(3), "list of children"),
        (lambda: bz.Tree([[1], []]), r"children of tree\[1\]"),
        (lambda: bz.Tree([[1, "x"]]), r"leaf tree\[0\]\[1\]"),
        (lambda: bz.search(bz.Tree(TEXTBOOK), depth=1), "depth must be at least 2"),
        (lambda: bz.source("negamaks"), "Did you mean 'negamax'"),
        (lambda: bz.search(TOUR, options=bz.Options(evaluate=lambda b: None)), "return. missing"),
        (lambda: bz.search(TOUR, options=bz.Options(evaluate=lambda b: 1e9)), "within ±90,000"),
        (lambda: bz.search(TOUR, options=bz.Options(order=lambda b, m: "a")), "order must return"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    with pytest.raises(bz.InputError, match=words):
        call()


def test_options_are_frozen_values_that_print_as_their_shortest_call():
    options = bz.Options.minimax(alpha_beta=True, evaluate=material)
    assert repr(options) == "Options.minimax(alpha_beta=True, evaluate=material)"
    assert repr(bz.Options.modern()) == "Options.modern()"
    assert pickle.loads(pickle.dumps(options)) == options
    with pytest.raises(dataclasses.FrozenInstanceError):
        options.killers = True


def test_a_students_function_may_keep_or_spoil_the_board_that_it_is_given():
    seen = []

    def careless(board):
        score = np.int64(material(board))
        seen.append(board.copy())
        board.clear()
        return score

    board = chess.Board()
    board.push_san("e4")
    expected = bz.search(board, 2, options=bz.Options(evaluate=material))
    assert bz.search(board, 2, options=bz.Options(evaluate=careless)) == expected
    assert all(each.move_stack[0].uci() == "e2e4" and each.is_valid() for each in seen)


def test_a_students_ordering_puts_the_highest_first_and_leaves_the_value_alone():
    plain = bz.Options.minimax(alpha_beta=True)
    trace = bz.record(ITALIAN, 2, options=plain.replace(order=lambda board, move: move.to_square))
    targets = [child.move.to_square for child in trace.roots[0].children]
    assert targets == sorted(targets, reverse=True)
    assert {child.reason for child in trace.roots[0].children} == {"custom"}
    assert trace.result.score == bz.search(ITALIAN, 2, options=plain).score


@pytest.mark.parametrize("culprit", ["evaluate", "order", "hook"])
def test_a_students_exception_arrives_with_its_traceback_and_the_position(culprit):
    trouble = chess.Board()
    trouble.push_san("e4")

    def my_function(board, move=None):
        return 1 / (board.epd() != trouble.epd())

    class MyHooks(bz.Hooks):
        def enter(self, ply, depth, alpha, beta, move, reason):
            if move and move.uci() == "e2e4":
                my_function(trouble)

    arguments = {"hooks": MyHooks()}
    if culprit != "hook":
        arguments = {"options": bz.Options(**{culprit: my_function})}
    with pytest.raises(ZeroDivisionError) as caught:
        bz.record(chess.STARTING_FEN, 2, **arguments)
    report = "".join(traceback.format_exception(caught.value))
    assert "in my_function" in report
    assert f"after 1.e4, in position {trouble.fen()}" in report


def test_an_interrupt_leaves_nothing_corrupt():
    class Interrupt(bz.Hooks):
        def beta_cutoff(self, ply, *rest):
            if ply == 4:
                raise KeyboardInterrupt

    board = chess.Board(TOUR)
    expected = bz.search(board, 3)
    with pytest.raises(KeyboardInterrupt):
        bz.record(board, 5, hooks=Interrupt())
    assert board.fen() == TOUR
    assert bz.search(board, 3) == expected


def test_a_hook_can_stop_the_search():
    class Enough(bz.Hooks):
        def iteration(self, depth, score, pv, nodes):
            if depth == 2:
                raise bz.StopSearch

    assert bz.search(TOUR, 9, hooks=Enough()) == bz.search(TOUR, 2)


def test_a_terminal_shows_progress_and_is_left_clean(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(progress, "PATIENCE", 0)
    for stream, wanted, shown in (
        (Terminal(), True, True),
        (Terminal(), False, False),
        (io.StringIO(), True, False),
    ):
        monkeypatch.setattr(sys, "stderr", stream)
        bz.search(TOUR, nodes=500, progress=wanted)
        assert ("Searching depth" in stream.getvalue()) == shown
        assert stream.getvalue().rstrip("\r").rpartition("\r")[2].strip() == ""


def test_a_result_shows_itself():
    result = bz.search("7k/8/5K2/8/8/8/8/R7 w - - 0 1", 3, moves=["Kg6"])
    expected = f"<Result Kg6, mate in 2, depth 3, {result.nodes} nodes; 1.Kg6 Kg8 2.Ra8#>"
    assert repr(result) == expected
    assert "<img" in result._repr_html_()
    assert "<img" not in bz.search(bz.Tree(np.array(TEXTBOOK)))._repr_html_()
