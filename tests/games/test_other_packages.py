"""Games from aima3 and OpenSpiel, against those packages' own solvers."""

import random

import pyspiel
import pytest
from aima3 import games as aima
from open_spiel.python.algorithms import minimax as spiel

import belzebub as bz

PRESETS = [bz.Options(), bz.Options.modern(), bz.Options.minimax(alpha_beta=True)]


def test_aimas_figure_needs_no_change():
    trace = bz.record(aima.Fig52Game())
    assert (trace.result.move, trace.result.score) == ("a1", 3)
    assert trace.result.move == aima.minimax_decision("A", aima.Fig52Game())
    assert "MAX tries a1" in trace[2].text
    assert bz.search(aima.Fig52Game(), state="D").move == "d3"


@pytest.mark.parametrize("seed", range(8))
def test_aimas_tic_tac_toe_agrees_with_its_solver(seed):
    game, chance = aima.TicTacToe(), random.Random(seed)
    state = game.initial
    for _ in range(3 + seed % 2):
        state = game.result(state, chance.choice(game.actions(state)))

    def played_out(state, player):
        while not game.terminal_test(state):
            state = game.result(state, aima.alphabeta_search(state, game))
        return game.utility(state, player)

    me = game.to_move(state)
    for options in PRESETS:
        result = bz.search(game, state=state, options=options)
        assert result.score == played_out(state, me)
        assert result.score == played_out(game.result(state, result.move), me)
    assert result.view.picture(()).text.count("X") == 2


class Spiel(bz.Game):
    def __init__(self, initial):
        self.initial = initial

    def to_move(self, state):
        return state.current_player()

    def actions(self, state):
        return state.legal_actions()

    def result(self, state, action):
        return state.child(action)

    def is_terminal(self, state):
        return state.is_terminal()

    def utility(self, state, player):
        return state.player_return(player)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "plies"),
    [
        ("tic_tac_toe", 3),
        ("dots_and_boxes", 6),  # A player who closes a box moves again.
        ("nim(pile_sizes=1;2;3)", 0),
        ("connect_four(rows=4,columns=4)", 7),
    ],
)
def test_openspiels_games_agree_with_its_solver(name, plies, seed):
    game, chance = pyspiel.load_game(name), random.Random(seed)
    state = game.new_initial_state()
    for _ in range(plies):
        if not (child := state.child(chance.choice(state.legal_actions()))).is_terminal():
            state = child
    truth, _ = spiel.alpha_beta_search(game, state.clone(), maximum_depth=40)
    assert bz.search(Spiel(state), options=PRESETS[seed]).score == truth
