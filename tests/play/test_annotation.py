import io

import chess.pgn
import pytest
from matplotlib.figure import Figure

import belzebub as bz

SCHOLAR = '[White "<Ada>"]\n\n1. e4 { best by test } e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0'


@pytest.fixture(scope="module")
def annotation():
    return bz.annotate(SCHOLAR, 3)


def test_the_blunder_is_found(annotation):
    assert len(annotation) == 7
    assert [move.label for move in annotation if move.judgement == "??"] == ["3...Nf6??"]
    assert (annotation[5].mate, annotation[6].mate, annotation[6].loss) == (1, 0, 0)
    assert annotation[5].score > 0 and annotation.rows()[5]["side"] == "black"
    assert annotation[2].board == bz.read_position("e4 e5")
    assert annotation[2].result == bz.search("e4 e5", 3)
    assert "<Ada>" not in annotation._repr_html_()


def test_the_swing_between_odd_and_even_plies_is_no_mistake():
    # Whoever has moved last in a search of one ply seems to be two pawns up.
    seesaw = bz.Options.minimax(evaluate=lambda board: -200 if board.turn else 200)
    annotation = bz.annotate("e4 e5 d4 d5", 1, options=seesaw)
    assert [move.score for move in annotation] == [-200, 200, -200, 200]
    assert not annotation.mistakes


def test_the_figure_marks_the_blunder(annotation):
    ax = annotation.plot(Figure().add_subplot())
    ax.figure.draw_without_rendering()
    assert "3...Nf6??" in ax.get_title()
    assert ax.collections[2].get_offsets().tolist() == [[3.5, 1]]


def test_python_chess_reads_the_pgn(annotation):
    game = chess.pgn.read_game(io.StringIO(annotation.pgn()))
    nodes = list(game.mainline())
    assert [node.eval().white().score() for node in nodes[:5]] == [m.score for m in annotation][:5]
    assert nodes[5].eval().white().mate() == 1 and nodes[5].nags == {chess.pgn.NAG_BLUNDER}
    assert nodes[4].variations[1].move == annotation[5].result.move
    assert "best by test" in str(nodes[0])


def test_the_callers_game_is_not_changed():
    game = bz.read_games(SCHOLAR)[0]
    before = str(game)
    assert bz.annotate(game, 1).pgn() != before == str(game)


@pytest.mark.parametrize("limit", [{"depth": 2}, {"nodes": 200}, {"seconds": 0.01}])
def test_a_trace_is_the_very_same_search(limit):
    annotation = bz.annotate(SCHOLAR, **limit, options=bz.Options.modern())
    for ply, result in enumerate([*(move.result for move in annotation), annotation.final]):
        trace = annotation.trace(ply)
        assert trace.result == result and not trace.truncated


def test_a_draw_by_the_rules_scores_nothing():
    assert bz.annotate("Nf3 Nf6 Ng1 Ng8 " * 2, 1, options=bz.Options.minimax())[-1].score == 0


def test_bad_input(annotation):
    with pytest.raises(bz.InputError, match="no moves"):
        bz.annotate(chess.Board())
    with pytest.raises(bz.InputError, match="ply"):
        annotation.trace(8)


def test_a_score_from_a_stopped_search_is_shown_as_a_bound():
    """Black's search finds a better move in an iteration that it cannot finish."""
    after = "7K/8/5k2/8/8/8/8/r7 b - - 1 1"
    nodes = next(n for n in range(30, 900, 7) if bz.search(after, nodes=n).bound == "lower")
    board = chess.Board("8/7K/5k2/8/8/8/8/r7 w - - 0 1")
    board.push_san("Kh8")
    notes = bz.annotate(board, nodes=nodes)
    assert notes[0].bound == notes.rows()[0]["bound"] == "upper" and "at most" in notes.pgn()
    assert "at most -" in repr(notes[0]) or "or sooner" in repr(notes[0])
    guessed = bz.annotate("1. f3 e5 2. g4 Qh4#", nodes=1)
    assert "a guess" in repr(guessed[0]) and "%eval" not in guessed.pgn() and not guessed.mistakes
