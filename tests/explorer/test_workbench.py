"""The workbench, driven from Python and through its controls."""

import chess
import pytest

import belzebub as bz
from belzebub.engine.options import SWITCHES


def act(bench, action, **about):
    bench._editor._act(None, {"action": action, "about": about})
    return bench._editor._view


def test_it_searches_what_the_controls_say_and_closes_the_last_explorer():
    bench = bz.workbench("d4 *\n\n1. e4 e5 2. Sf3 *", 2, game=2, move="2", language="pl")
    assert bench.trace is None
    assert bench.search().result == bz.search("e4 e5", 2)
    first = bench.explorer
    bench.position, bench.depth, bench.options = bz.read_position("c4"), 3, bz.Options.modern()
    assert bench.search() is bench.trace is bench.explorer.trace
    assert bench.trace.result == bz.search("c4", 3, options=bz.Options.modern())
    assert first.comm is None
    assert first not in bench.children
    bench.close()
    assert bench.explorer.comm is bench._text.comm is None


def test_every_switch_has_a_control_and_a_students_function_stays():
    def material(board):
        return 0

    bench = bz.workbench(options=bz.Options(evaluate=material))
    switches = bench._switches
    for name in SWITCHES:
        before = bench.options
        switches.ticks[name].value ^= True
        assert bench.options == before.replace(**{name: not getattr(before, name)})
    switches.preset.value = "Minimax"
    assert bench.options == bz.Options.minimax(evaluate=material)
    assert switches.ticks["null_move"].disabled
    switches.aspiration.value, switches.repetition.value = 25, "exact"
    assert (bench.options.aspiration, bench.options.repetition) == (25, "exact")
    assert switches.preset.value == "Custom"


def test_errors_and_warnings_appear_in_place_as_text(recwarn):
    bench = bz.workbench("1. e4 <b>", 1)
    assert "&lt;" in bench._notes.value
    assert "<b>" not in bench._notes.value
    with pytest.raises(bz.InputError):
        bench.search()
    assert "Nothing was searched" in bench._status.value
    bench.position = "4k3/8/8/8/8/8/8/R3K3"
    assert "Note: " in bench._notes.value
    assert bench.search().result.move
    bench._game.value = "x"
    assert "game must be a whole number" in bench._notes.value
    assert not [each for each in recwarn if each.category is bz.InputWarning]


def test_a_runaway_is_capped():
    bench = bz.workbench(depth=9, options=bz.Options.minimax(), max_nodes=500)
    assert bench.search().result.nodes == 500
    assert "cap of 500 nodes" in bench._status.value


@pytest.mark.parametrize(
    ("error", "text"), [(KeyboardInterrupt, "interrupted"), (KeyError, "KeyError")]
)
def test_it_survives_an_interrupt_or_a_students_error(error, text):
    def evaluate(board):
        raise error

    bench = bz.workbench(depth=1)
    kept = bench.search()
    bench.options = bz.Options(evaluate=evaluate)
    with pytest.raises(error):
        bench.search()
    assert text in bench._status.value
    assert (bench.trace, bench._button.description) == (kept, "Search")
    bench.options = bz.Options()
    assert bench.search() is not kept


def test_moving_and_setting_up_leave_the_pasted_text_alone():
    bench = bz.workbench("e4 e5", 1)
    act(bench, "back")
    act(bench, "move", move="e2e4")
    act(bench, "forward")
    act(bench, "move", move="g1f3")
    assert bench.position.move_stack == bz.read_position("e4 e5 Nf3").move_stack
    act(bench, "mode", setting_up=True)
    act(bench, "shift", origin=chess.H1, square=chess.H4)
    assert bench.position.castling_xfen() == "Qkq"
    assert "Not ready" in act(bench, "put", square=chess.E1, symbol="")["status"]
    assert "king" in act(bench, "mode", setting_up=False)["error"]
    with pytest.raises(bz.InputError, match="king"):
        bench.search()
    act(bench, "put", square=chess.E2, symbol="K")
    assert bench.search().position.king(chess.WHITE) == chess.E2
    assert bench._text.value == "e4 e5"


def test_a_file_and_the_stored_picture(tmp_path):
    (file := tmp_path / "game.pgn").write_text("1. e4 {$x^$} e5 *", encoding="utf-8")
    data, _ = bz.workbench(file)._repr_mimebundle_()
    fen = bz.read_position("e4 e5").fen()
    assert data["text/plain"] == f"<Workbench: {fen}, depth 4, Options()>"
    assert 2000 < len(data["image/png"]) < 60_000
