import math
import shutil
import subprocess
import unicodedata

import pytest

import belzebub as bz
from belzebub.cli import main
from belzebub.course.worksheets import make_sheets
from belzebub.course.worksheets.problems import solve

SHAPES = ["2x2", "2x3", "2x4", "2x5", "3x2", "3x3", "4x2", "5x2"]


def textbook(node, alpha, beta, path, visits, hard=False):
    """Alpha-beta with separate MAX and MIN cases, as a student does it on paper."""
    window, value = (alpha, beta), node
    if not isinstance(node, int):
        maximising = len(path) % 2 == 0
        value = -math.inf if maximising else math.inf
        for index, child in enumerate(node):
            score = textbook(child, alpha, beta, (*path, index), visits, hard)
            if maximising:
                value, alpha = max(value, score), max(alpha, score)
            else:
                value, beta = min(value, score), min(beta, score)
            if alpha >= beta:
                break
        if hard:
            value = min(max(value, window[0]), window[1])
    visits[path] = (*window, value)
    return value


@pytest.mark.parametrize("shape", SHAPES)
def test_the_key_is_what_the_textbook_gives(shape):
    for sheet in make_sheets([], 20, "0", [shape]):
        soft, hard = {}, {}
        textbook(sheet.trees[0].root, -math.inf, math.inf, (), soft)
        textbook(sheet.trees[0].root, -math.inf, math.inf, (), hard, hard=True)
        solution = solve(sheet.trees[0])
        assert soft == {
            path: tuple(n if abs(n) < 1000 else n * math.inf for n in visit)
            for path, visit in solution.visits.items()
        }
        assert soft[(solution.best,)][2] == soft[()][2]
        # The key promises that a fail-hard student has the same windows and cuts.
        assert {p: v[:2] for p, v in soft.items()} == {p: v[:2] for p, v in hard.items()}


def on_paper(node, alpha, beta, maximising, strict, path, visits):
    """The same for any root. With `strict`, a tie cuts nothing off, as in Berkeley's CS188."""
    window, value = (alpha, beta), node
    if isinstance(node, tuple):
        value = -math.inf if maximising else math.inf
        for index, child in enumerate(node):
            score = on_paper(child, alpha, beta, not maximising, strict, (*path, index), visits)
            if maximising:
                value, alpha = max(value, score), max(alpha, score)
            else:
                value, beta = min(value, score), min(beta, score)
            if alpha > beta or (alpha == beta and not strict):
                break
    visits[path] = (*window, value, maximising)
    return value


@pytest.mark.parametrize("ties", [None, "prune", "keep"])
@pytest.mark.parametrize("root", ["max", "min"])
def test_every_convention_has_the_key_that_paper_gives(root, ties):
    for sheet in make_sheets([], 3, "0", SHAPES, root=root, ties=ties):
        for tree in sheet.trees:
            right, other, strict = {}, {}, ties == "keep"
            on_paper(tree.root, -math.inf, math.inf, root == "max", strict, (), right)
            on_paper(tree.root, -math.inf, math.inf, root == "max", not strict, (), other)
            assert (right.keys() != other.keys()) == bool(ties)
            for telling in "minimax", "negamax":
                solution = solve(tree, telling)
                assert solution.visits.keys() == right.keys()
                assert right[(solution.best,)][2] == right[()][2]
                for path, (alpha, beta, value, maximising) in right.items():
                    if telling == "negamax" and not maximising:
                        alpha, beta, value = -beta, -alpha, -value
                    sign = "≤ " if value <= alpha else "≥ " if value >= beta else ""
                    sign *= not (strict and value in (alpha, beta))
                    text = f"{alpha}, {beta}: {sign}{value}".replace("inf", "∞").replace("-", "−")
                    assert f"{solution.window_text(path)}: {solution.value_text(path)}" == text


def test_a_sheet_depends_on_its_name_and_seed_alone():
    def trees(names, seed="0"):
        return [sheet.trees for sheet in make_sheets(names, None, seed, ["3x2"])]

    assert trees(["Ada"]) == [[bz.Tree([[13, 4, 19], [7, 5, 14], [3, 6, 9]])]]
    assert trees(["Alan", "Ada"])[1] == trees(["Ada"])[0] != trees(["Ada"], "1")[0]
    assert trees([unicodedata.normalize("NFD", " Zoë  Ng")]) == trees(["Zoë Ng"])
    with pytest.warns(bz.InputWarning, match="more than once"):
        first, second = trees(["Ada", "Ada"])
    assert first != second


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_the_answers_are_in_the_key_and_not_on_the_sheet(here):
    (here / "class.csv").write_text("Group,Who\nB,Żaneta $x$\nB,Ada\n", encoding="utf-8")
    assert main(["worksheet", "class.csv", "--column", "who", "--count", "1"]) == 0
    sheets, keys = (
        subprocess.check_output(["pdftotext", "-layout", name, "-"], encoding="utf-8").split("\f")
        for name in ("worksheets.pdf", "worksheets-key.pdf")
    )
    assert len(sheets) == len(keys) == 3 + 1
    assert "Żaneta $x$" in sheets[0] and "Żaneta $x$" in keys[0] and "sheet 1" in keys[2]
    for tree in make_sheets(["Ada"], None, "0", ["3x3", "2x4"])[0].trees:
        result = bz.search(tree)
        answer = f"Value of the root {result.score} Best move {'ABC'[result.move]}"
        assert answer in " ".join(keys[1].split())
    assert " ".join(sheets[1].split()).count("Value of the root Best move Leaves read") == 2


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_a_sheet_and_its_key_state_the_same_convention(here):
    flags = ["--root", "MIN", "--ties", "keep", "--telling", "negamax", "--shape", "3x2"]
    assert main(["worksheet", *flags]) == 0
    for name in "worksheets.pdf", "worksheets-key.pdf":
        text = subprocess.check_output(["pdftotext", "-layout", name, "-"], encoding="utf-8")
        assert "This is negamax" in text and "A tie does not prune" in text
        assert "root min, ties keep, telling negamax" in text and "Fail-hard" not in text
        rows = text.partition("Tree 1")[2]
        assert rows.index("MIN") < rows.index("MAX")


def test_nothing_is_overwritten_unasked_and_the_file_is_reproducible(here, capsys):
    (key := here / "week3-key.pdf").write_bytes(b"mine")
    command = ["worksheet", "-o", "week3.pdf", "--paper", "letter", "--shape", "2x2"]
    assert main(command) == 2
    assert "week3-key.pdf exists already" in capsys.readouterr().err
    assert [path.read_bytes() for path in here.iterdir()] == [b"mine"]
    assert main([*command, "--force"]) == 0
    first = key.read_bytes()
    assert b"/MediaBox [ 0 0 612 792 ]" in first
    assert main([*command, "--force"]) == 0
    assert key.read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--shape", "4x4"], "at most 32 leaves"),
        (["--shape", "big"], "such as 3x3"),
        (["--count", "0"], "count must be"),
        (["missing.csv"], "cannot read missing.csv"),
        (["empty.txt"], "holds no names"),
        (["class.xlsx"], "office document"),
        ([" "], "a name is empty"),
        (["out.pdf"], "--output out.pdf"),
        (["-o", "nowhere/a.pdf"], "no folder"),
        (["-o", "empty.txt", "--force"], "must end in .pdf"),
        (["-o", "a.pdf", "--key", "./a.pdf"], "cannot both"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(here, capsys, arguments, message):
    (here / "empty.txt").write_bytes(b"\n")
    (here / "class.xlsx").write_bytes(b"PK\x03\x04\x14\0\0\0")
    assert main(["worksheet", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert len(list(here.iterdir())) == 2
