"""The assignments, through real nbgrader."""

import shutil

import nbformat
import pytest

from belzebub.cli import main
from tools.make_assignments import ASSIGNMENTS, generate, nbgrader

api = pytest.importorskip("nbgrader.api", reason="nbgrader comes with the `grading` extra")

NAMES = sorted(path.name for path in (ASSIGNMENTS / "source").iterdir())
# A plausible slip in every answer. Some pass the visible tests, and are left to the hidden ones.
SLIPS = {
    "minimax": ("depth - 1", "depth"),
    "negamax": ("-negamax", "negamax"),
    "by_hand": ("{14, 12, 6}", "{14, 12, 6, 10}"),
    "alpha_beta": ("-beta, -alpha", "alpha, beta"),
    "best_move": ("-inf, -alpha", "-inf, inf"),
    "leaves_read": ("== tree.height", "< tree.height"),
    "perft": ("board.pop()", "pass"),
    "material": ("board.turn", "chess.WHITE"),
    "quiescence": ("-beta, -alpha", "-alpha, -beta"),
    "mvv_lva": ("10 * victim", "victim"),
    "update_killers": (" and move != killers[0]", ""),
    "update_history": ("+=", "="),
    "my_order": ("return gain", "return -50 - gain"),
    "deepen": ("    while True:", "    while True: pass\n    while True:"),
    "overhead": ("costs[:-1]", "costs[:-2]"),
    "update_pv": (", *pv[ply + 1]", ""),
    "principal_variation": ("pv[ply] = []", "pass"),
    "aspiration": ("alpha < score < beta", "alpha <= score <= beta"),
    "cost_of_bet": ("len(root.reads)", "len(set(root.reads))"),
    "may_pass": ("not board.is_check()", "True"),
    "is_zugzwang": ("all(", "any("),
    "stanback": ("halfmove_clock + 1", "halfmove_clock"),
    "fooled": ("2. Ke2 Ke7 3. Ke1 Ke8", "2. Nf3 Nf6 3. Ng1 Ng8"),
    "reps": ("position.turn, ", ""),
    "probe": ("entry.depth >= depth and ", ""),
}


def read(folder, name):
    return nbformat.read(folder / name / f"{name}.ipynb", as_version=4)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    generate(folder)
    return folder


def test_the_students_versions_are_current(course):
    assert sorted(path.name for path in (ASSIGNMENTS / "release").iterdir()) == NAMES
    assert len(NAMES) == 4
    for name in NAMES:
        released = read(ASSIGNMENTS / "release", name)
        assert released == read(course / "release", name), "run python -m tools.make_assignments"
        assert not any("### BEGIN" in cell.source for cell in released.cells)


def submit(course, name):
    answers = {cell.id: cell.source for cell in read(course / "source", name).cells}
    for student in "model", "blank", "wrong":
        notebook = read(course / "release", name)
        for cell in notebook.cells:
            about = cell.metadata.get("nbgrader", {})
            if about.get("solution") and student != "blank":
                cell.source = answers[cell.id]
                if student == "wrong" and cell.cell_type == "code":
                    old, new = SLIPS[about["grade_id"]]
                    assert old in cell.source, old
                    cell.source = cell.source.replace(old, new)
        folder = course / "submitted" / student / name
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{name}.ipynb")


@pytest.fixture(scope="module")
def marked(course):
    for name in NAMES:
        submit(course, name)
    nbgrader(course, "autograde", "*")  # All at once, since nbgrader is slow to start.
    return course


@pytest.mark.parametrize("name", NAMES)
def test_only_the_model_answers_earn_marks(marked, name):
    with api.Gradebook(f"sqlite:///{marked / 'gradebook.db'}") as gradebook:
        assert gradebook.find_assignment(name).max_score == 20
        marks = {
            student: {
                grade.name: grade.score
                for grade in gradebook.find_submission(name, student).notebooks[0].grades
                if grade.score
            }
            for student in ("model", "blank", "wrong")
        }
    assert sum(marks["model"].values()) == 20, marks["model"]
    assert marks["blank"] == marks["wrong"] == {}


def test_the_command_copies_a_course_and_keeps_what_is_there(tmp_path, capsys):
    shutil.copy(__file__, tmp_path / "nbgrader_config.py")
    assert main(["assignments", str(tmp_path)]) == 0
    assert "8 files copied, 1 kept" in capsys.readouterr().out
    assert read(tmp_path / "source", NAMES[0]) == read(ASSIGNMENTS / "source", NAMES[0])
