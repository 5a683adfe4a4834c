"""A walk through the package that Pyodide and CPython must report alike. It draws no figure."""

import contextlib
import hashlib
import json
import traceback
import warnings
from pathlib import Path

import chess

import belzebub as bz
from belzebub import course
from tests.cases import searches
from tests.widgets.acting import act

ITALIAN = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def engine():
    results = [bz.search(ITALIAN, 3, options=o) for o in (bz.Options(), bz.Options.modern())]
    results.append(bz.search(bz.games.TicTacToe()))
    timed = bz.search(ITALIAN, seconds=0.2)
    return [[str(r.move), r.score, r.nodes] for r in results], bz.perft("start", 3), bool(timed.pv)


def files():
    Path("old.pgn").write_bytes(
        '[White "Réti, Richard"]\n[Site "Besançon"]\n\n1. Nf3 *'.encode("cp1252")
    )
    with warnings.catch_warnings(action="ignore"):
        return dict(next(iter(bz.read_games(Path("old.pgn")))).headers)


def trace():
    recorded = bz.record(ITALIAN, 2)
    return len(recorded), digest([step.text for step in recorded]), recorded.why_not("a3").text


def watch():
    found = []
    for programs, root in (searches.TREES, tree), (searches.BOARDS, board):
        for program in programs:
            given = root()
            # One of them takes no move back, until python-chess objects.
            with contextlib.suppress(AssertionError), bz.watch() as watched:
                program(*given)
            mistake = watched.first_mistake()
            found.append([program.__name__, len(watched), mistake and mistake.text])
    return found


def tree():
    return course.game_tree(course.random_tree(1)), 3


def board():
    return chess.Board("6k1/5ppp/8/8/8/2n5/5PPP/R5K1 b - - 0 1"), 2


def explorer():
    recorded = bz.record(ITALIAN, 2)
    view, answers = recorded.explore(), []
    view.send = answers.append
    view._handle_custom_msg({"id": 1, "ask": "page", "about": {"number": 1}}, [])
    recorded.to_html("search.html")
    page = Path("search.html").read_text(encoding="utf-8")
    return repr(view), sorted(answers[0]), digest(answers[0]), "bz-explorer" in page


def workbench_and_play():
    bench, game = bz.workbench(ITALIAN, 2), bz.play_against(depth=2)
    errors = act(bench, "search")["error"], act(game, "move", move="e2e4")["error"]
    return errors, repr(bench.explorer), game.board.fen()


def match():
    played = bz.match(bz.Options(), bz.Options.modern(), games=2, depth=1)
    return [[game.result, game.reason, list(map(str, game.moves))] for game in played.games]


STOPS = (engine, files, trace, watch, explorer, workbench_and_play, match)


def report():
    """What each stop gives, or its error, as JSON."""
    found = {}
    for stop in STOPS:
        try:
            found[stop.__name__] = stop()
        except Exception:
            found[stop.__name__] = traceback.format_exc()
    return json.dumps(found)
