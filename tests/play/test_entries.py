"""A student's file or notebook becomes the player that its author meant."""

import sys

import chess
import pytest

import belzebub as bz
from belzebub.cli import main
from belzebub.play import Adjudication
from belzebub.play.players.entries import read_entries
from tests.play.entries import FIRST_MOVE, folder_of, notebook

SHORT = {"depth": 1, "adjudicate": Adjudication(max_moves=2), "games": 1}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def loaded(**files):
        entries = read_entries(folder_of(tmp_path, **files))
        return next(entry for entry in entries if entry.name == "ada").loaded()

    return loaded


VALUE = "def evaluate(board):\n    return TABLE[0]"
TESTS = (
    "assert evaluate(chess.Board()) == 12345",
    "import belzebub as bz\nresult = bz.match(bz.Options(evaluate=evaluate), None, 9999)\nresult",
    "while True:\n    print(evaluate(chess.Board(input())))",
    "for i in range(3):\n    raise SystemExit",
    "from google.colab import drive\ndrive.mount('/content')",
    "print(TABLE[99])",
    "this is not Python",
    "await something()",
    "%%bash\nexit 1",
    "evaluate?",
)


@pytest.mark.parametrize(
    "cells",
    [
        ["%pip install chess\n!ls\n%matplotlib inline\nTABLE = [7]", VALUE],
        ["%%time\nTABLE = [7]", "%%capture\n" + VALUE],
        ["%time TABLE = [7]", VALUE],
        ["try:\n    import chess\nexcept ImportError:\n    !pip install chess", "TABLE=[7]", VALUE],
        [VALUE, "TABLE = [1]", "TABLE = [7]"],
        ["TABLE = []", "TABLE.append(7)", VALUE],
        ["TABLE = {}", "for i in range(1):\n    TABLE[i] = 7", VALUE],
        ["def fill():\n    global TABLE\n    TABLE = [7]", VALUE, "fill()"],
        ["TABLE = [0]\ndef fill(t):\n    t[0] = 7", "fill(TABLE)", VALUE],
        ["TABLE = [0]\ndef put():\n    TABLE[0] = 7\ndef fill():\n    put()", "fill()", VALUE],
        ["TABLE = [3]", "TABLE[0] += 4", VALUE],
        ["x = 7\nTABLE = [x]", VALUE, "x = 1 / 0"],
        ["def evaluate(board):\n    return evaluate.k\nevaluate.k = 7"],
        ["def evaluate(board:", "TABLE = [7]", VALUE],
        ["class E:\n    def go(self, b): return self.k", "e = E()\ne.k = 7", "evaluate = e.go"],
        ["from __future__ import annotations", "def evaluate(b: Later): return 7"],
        ["from tools_of_ada import TABLE, fill", "fill()", VALUE],
        ["from tools_of_ada import *", "fill()", VALUE],
        ["%run tools_of_ada.py", "fill()", VALUE],
        ["import tools_of_ada as t", "t.fill()", "def evaluate(b): return t.TABLE[0]"],
        ["from functools import reduce\nfrom belzebub import *", "TABLE = [7]", VALUE],
        ["    TABLE = [7]", VALUE],
        ["raise ValueError()", "def evaluate(b):\n    if b: return 7\n    raise ValueError()"],
        ["input = []", "input.append(7)", "def evaluate(b): return input[0]"],
        ["import belzebub as bz\nTABLE = [7]", "found = bz.search(TABLE)", VALUE],
    ],
)
def test_a_notebook_runs_what_its_player_needs_and_no_test(load, cells):
    text = notebook("# Ada's engine", "import chess", *cells, *TESTS)
    player = load(ada_ipynb=text, tools_of_ada="TABLE = []\ndef fill(): TABLE.append(7)")
    assert list(player.options.own_parts()) == ["evaluate"]
    assert player.options.evaluate(chess.Board()) == 7


@pytest.mark.parametrize(
    "data",
    [
        "def evaluate(b): return len('żółw') + 3".encode("utf-8-sig"),
        "# coding: cp1250\r\ndef evaluate(b):\r\n\treturn len('żółw') + 3\r\n".encode("cp1250"),
        b"def evaluate(b): return 7\nif __name__ == '__main__':\n    input()",
        b"# In[1]:\nget_ipython().system('ls')\ndef evaluate(b): return 7\nassert evaluate(0) == 1",
        b"!pip install chess\ndef evaluate(b): return 7",
        b"from dataclasses import dataclass\n@dataclass\nclass W:\n  k: 'int' = 7\n"
        b"def evaluate(b): return W().k",
    ],
)
def test_files_as_they_are_saved(load, data):
    assert load(ada=data).options.evaluate(None) == 7


def test_parts_turn_their_switches_on_and_choose_move_is_the_whole_player(load):
    player = load(ada="def prune(board, move, depth, alpha): return False\norder = [1, 2]")
    assert player.options.futility and list(player.options.in_force().own_parts()) == ["prune"]
    player = load(ada=FIRST_MOVE + "def quiescence(): pass")
    assert player.choose_move(chess.Board()).uci() == "a2a3"


def test_each_broken_entry_is_listed_with_its_error_and_the_rest_play(tmp_path):
    errors = {
        "syntax": ("x = 1\ndef evaluate(board)", "SyntaxError in syntax.py, line 2"),
        "exits": ("import sys\nsys.exit()", "SystemExit in exits.py, line 2"),
        "dies": ("import os; os._exit(3)", "exit status 3"),
        "asks": ("name = input('Name?')", "called input()"),
        "needs": ("import no_such_library", "No module named 'no_such_library'"),
        "typo": ("def chose_move(board): pass", "Should chose_move be called choose_move?"),
        "other": ("def choose_move(game, state): pass", "called with (board)"),
        "round": ("import belzebub as bz\nbz.tournament('.')", "only under `if __name__"),
        "torn_ipynb": ('{"cells": [', "cannot be read as a notebook"),
        "late_ipynb": (notebook(FIRST_MOVE, "\ndef choose_move(b:"), "late.ipynb, cell 2, line 2"),
        "fails_ipynb": (notebook("# A", "\nTABLE = 1 / 0", VALUE), "fails.ipynb, cell 2, line 2"),
    }
    folder = folder_of(
        tmp_path,
        **{name: text for name, (text, _) in errors.items()},
        ada="import shared\nprint('żółw')\ndef evaluate(board): return shared.K",
        ada_ipynb=notebook(FIRST_MOVE),
        shared="K = int(open('k.txt').read())",
        _private="nonsense(",
    )
    (folder / "k.txt").write_text("3")
    (folder / "._ada.py").write_bytes(b"\0\5\26\7")
    table = bz.tournament(folder, **SHORT)
    assert table.players == ["ada.ipynb", "ada.py"] and len(table.games) == 1 and not table.forfeits
    assert sorted(table.broken) == sorted(name.removesuffix("_ipynb") for name in errors)
    for name, (_, message) in errors.items():
        assert message in table.broken[name.removesuffix("_ipynb")] and message in str(table)
    assert not (folder / "__pycache__").exists()


def test_a_class_of_thirty(tmp_path):
    """White has a mate in one. Those who look for it score with White, and nobody with Black."""
    mates = "def choose_move(board):\n    return 'Ra8#'\n"
    files = {f"good{n:02}": mates for n in range(23)}
    files |= {
        "notes_ipynb": notebook("%load_ext autoreload", mates, "assert False"),
        "engine": "def evaluate(board): return 0",
        "broken": "def choose_move(board:",
        "hangs": "def choose_move(board):\n    while True: pass",
        "exits": "import sys\ndef choose_move(board): sys.exit(0)",
        "prints": "import sys\ndef choose_move(board):\n"
        "    while True: print('x' * 99); print('y', file=sys.stderr)",
        "illegal": "import chess\ndef choose_move(board): return chess.Move.from_uci('a1b2')",
    }
    folder = folder_of(tmp_path, **files)
    table = bz.tournament(folder, depth=1, openings="7k/8/6K1/8/8/8/8/R7 w", timeout=3, processes=4)
    assert len(files) == 30 and list(table.broken) == ["broken"] and len(table.games) == 29 * 28
    reasons = {"hangs": "hung", "prints": "hung", "exits": "exit(0)", "illegal": "illegal move"}
    for row in table.rows():
        expected = (26, 3, 28) if row["player"] in reasons else (1, 28 + 4, 0)
        assert (row["rank"], row["points"], row["forfeits"]) == expected
    assert all(reasons[game.forfeited_by] in game.reason for game in table.forfeits)


def test_an_entry_that_hangs_as_it_loads_is_broken(tmp_path):
    folder = folder_of(tmp_path, ada=FIRST_MOVE, loud="while True: print('x')")
    with pytest.raises(bz.InputError, match=r"at least 2 players, not 1\nloud: it hung"):
        bz.tournament(folder, timeout=1)


def test_the_command(tmp_path, capsys):
    takes = "def choose_move(game, state): return game.actions(state)[0]"
    folder = folder_of(tmp_path / "a, b", ada=takes, bob_ipynb=notebook(takes), cy="(")
    page, pgn = tmp_path / "round.html", tmp_path / "round.pgn"
    words = ["match", str(folder), "modern", "--game", "TicTacToe"]
    assert main([*words, "--html", str(page), "--pgn", str(pgn)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].split()[:2] == ["1", "modern"] and "cy could not be loaded" in lines[4]
    assert "bob" in page.read_text("utf-8") and pgn.read_text().count("[Event") == 6
    assert main([*words, "--sprt", "0", "20"]) == 2
    assert main(["match", str(folder / "cy.py")]) == 2
    assert "cy cannot play: SyntaxError" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "message"), [("", "no .py file"), ("typo", "no folder")])
def test_a_folder_with_nobody_in_it(tmp_path, name, message):
    with pytest.raises(bz.InputError, match=message):
        bz.tournament(tmp_path / name)
