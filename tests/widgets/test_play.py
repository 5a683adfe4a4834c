"""Play against Belzebub, and the annotated game."""

import datetime
import json
import random
import re

import chess
import pytest

import belzebub as bz
from tests.widgets.acting import act, begin
from tests.widgets.sticks import Heap, Sticks


@pytest.mark.parametrize("limit", [{"depth": 2}, {"nodes": 300}, {"seconds": 0.05}])
def test_the_trace_is_the_very_search_behind_the_move(limit):
    game = bz.play_against("e4", "white", **limit)
    game.move("a3")
    act(game, "level", level=0)
    for ply in 1, 3:
        assert game.trace(ply).result == game._now.thoughts[ply].result
        assert game.trace(ply).result.move == game.board.move_stack[ply]
    with pytest.raises(bz.InputError, match=r"these are: \[1, 3\]"):
        game.trace(2)


def test_taking_back_stops_at_the_start_and_closes_a_stale_explorer():
    game = bz.play_against("e4 e5", depth=1)
    game.move("Nf3")
    assert act(game, "explore", ply=3)["explored"] == 3
    explorer = game.explorer
    for _ in range(2):
        game.take_back()
        assert game.board == bz.read_position("e4 e5")
    assert game.explorer is explorer.comm is None
    assert len(act(game, "new_game", user=False)["moves"]) == 3
    assert not act(game, "take_back")["canTakeBack"]


@pytest.mark.parametrize(
    ("position", "move", "result", "status"),
    [
        ("f3 e5 g4", "Qh4", "0-1", "Black mates: 0–1."),
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "Qg6", "1/2-1/2", "Stalemate: ½–½."),
        ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8", "1/2-1/2", "Draw by repetition: ½–½."),
        ("7k/8/8/8/8/8/R7/K7 w - - 99 80", "Rb2", "1/2-1/2", "Draw by the fifty-move rule: ½–½."),
        ("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=B", "1/2-1/2", "Draw by insufficient material: ½–½."),
    ],
)
def test_results_and_pgn(position, move, result, status):
    game = bz.play_against(position, depth=1)
    view = act(game, "move", move=move)
    assert (game.result, view["status"], view["canMove"]) == (result, status, False)
    (read,) = bz.read_games(game.pgn())
    assert (read.end().board(), read.headers["Result"]) == (game.board, result)
    with pytest.raises(bz.InputError, match="the game is over"):
        game.move("a3")


def test_the_pgn_is_dated():
    (read,) = bz.read_games(bz.play_against("e4").pgn())
    played = datetime.datetime.strptime(read.headers["Date"], "%Y.%m.%d")
    assert abs(datetime.datetime.now() - played).days <= 1


def test_no_game_is_lost_to_a_new_one():
    game, games = bz.play_against(depth=1), []
    for move in "e4", "d4":
        game.move(move)
        games.append(game.board)
        for _ in range(2):
            act(game, "new_game", user=True)
    game.move("c4")
    for board in [*games[::-1], game.board]:
        act(game, "last_game")
        assert game.board == board
        assert game.trace().result.move == board.peek()


def test_stop_makes_belzebub_move_and_taking_back_ends_its_thought():
    game = bz.play_against(depth=30, nodes=50_000_000)
    assert begin(game, "move", move="e4")["busy"]
    assert begin(game, "take_back")["busy"] is None
    assert game.board == chess.Board()
    begin(game, "move", move="d4")
    assert act(game, "stop")["status"] == "Your move."
    assert game.trace().result == game._now.thoughts[1].result


def test_after_an_interrupt_belzebub_can_be_asked_again():
    interrupts = [KeyboardInterrupt]

    def evaluate(board):
        if interrupts:
            raise interrupts.pop()
        return 0

    game = bz.play_against(depth=1, options=bz.Options(evaluate=evaluate))
    view = act(game, "move", move="e4")
    assert (view["error"], view["isStalled"]) == ("Interrupted.", True)
    assert act(game, "reply")["status"] == "Your move."
    assert game.board.turn == chess.WHITE


@pytest.mark.parametrize(
    "arguments", [{"colour": "red"}, {"depth": 0}, {"options": 1}, {"position": bz.Tree([1])}]
)
def test_bad_arguments(arguments):
    with pytest.raises(bz.InputError):
        bz.play_against(**arguments)


@pytest.mark.parametrize("seed", range(4))
def test_it_never_loses_at_tic_tac_toe(seed):
    chance, rules = random.Random(seed), bz.games.TicTacToe()
    game = bz.play_against(rules, "XO"[seed % 2])
    while game.result == "*":
        game.move(chance.choice(rules.actions(game.state)))
    assert rules.utility(game.state, "XO"[seed % 2]) <= 0
    assert game.result == {1: "1-0", 0: "1/2-1/2", -1: "0-1"}[rules.utility(game.state, "X")]
    assert not re.search(r"(?i)white|black|chess|piece|mate|check", json.dumps(game._view))
    assert game.board is None


def test_either_player_may_move_twice_running():
    game = bz.play_against(Sticks(), state=Heap("Bo", 9))
    game.move("<i>2</i>")
    assert (game.state, game._view["status"]) == (Heap("Bo", 7), "Your move, as Bo.")
    act(game, "choose", plies=0, index=0)  # A late click on the picture before.
    view = act(game, "choose", plies=1, index=0)
    assert [move["player"] for move in view["moves"]][:4] == ["Bo", "Bo", "Ann", "Ann"]
    assert (view["status"], game.result) == ("Ann wins.", "1-0")
    for ply in view["searched"]:
        assert game.trace(ply).result == game._now.thoughts[ply].result
    game.take_back()
    assert game.state == Heap("Bo", 7)
    with pytest.raises(bz.InputError, match="no PGN"):
        game.pgn()
    with pytest.raises(bz.InputError, match=r"It may be: ann, bo"):
        bz.play_against(Sticks(), "white")


def test_a_fault_in_a_game_is_shown_and_loses_nothing():
    class Faulty(Sticks):
        def actions(self, state):
            return [] if state.sticks == 7 else super().actions(state)

    game = bz.play_against(Faulty())
    assert "Faulty.actions" in act(game, "choose", plies=0, index=1)["error"]
    assert game.state == Sticks.initial


def test_an_annotated_game_opens_any_move():
    annotation = bz.annotate("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#", 2)
    review = annotation.explore(-1)
    assert review.ply == 6
    review.explore()
    last = review.explorer
    review.explore(5)
    assert review.explorer.trace.result == annotation[5].result
    assert (last.comm, review.ply) == (None, 5)
    with pytest.raises(bz.InputError, match="ply must be"):
        annotation.explore(7)


def test_every_arrow_of_a_review_is_a_move_on_its_board():
    review = bz.annotate("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#", 2).explore()
    boards = [move["board"] for move in review._game["moves"]]
    assert len(boards[5]["arrows"]) == 2
    for board in boards:
        for arrow in board["arrows"]:
            assert chess.Board(board["fen"]).find_move(arrow["from"], arrow["to"])


def test_a_review_does_not_name_its_judge_after_a_player():
    review = bz.annotate("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#", 2).explore()
    openings = {" ".join(move["advice"].split()[:3]) for move in review._game["moves"]}
    assert openings == {"The engine agrees,", "The engine prefers"}


def test_stored_pictures():
    widgets = {
        "<Game: you play Black, 1 ply played>": bz.play_against(colour="black", depth=1),
        "<Game: you play Ann, 0 plies played>": bz.play_against(Sticks()),
        "<Review: A game: 1 ply, no mistake found>": bz.annotate("e4", 2).explore(),
    }
    for text, widget in widgets.items():
        data, _ = widget._repr_mimebundle_()
        assert data["text/plain"] == text
        assert 2000 < len(data["image/png"]) < 60_000
