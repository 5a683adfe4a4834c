"""`plot.matches` draws each match's own interval."""

import pytest
from matplotlib.figure import Figure

import belzebub as bz
from belzebub import course, plot

pytestmark = pytest.mark.filterwarnings("error")


def test_bars_are_the_intervals_and_a_whitewash_stays_on_the_chart():
    close, whitewash = (
        course.recorded_match("killers"),
        course.recorded_match("quiescence", games=2),
    )
    assert whitewash.score == 0
    ax = plot.matches({"$close^": close, "whitewash": whitewash}, ax=Figure().add_subplot())
    ax.figure.draw_without_rendering()
    first, second = (tuple(bar.get_segments()[0][:, 0]) for bar in ax.collections)
    assert first == pytest.approx(close.interval)
    assert ax.get_xlim()[0] < second[0] < second[1] == pytest.approx(whitewash.interval[1])
    assert [text.get_text() for text in ax.texts] == [f"{close.elo:+.0f}", "-∞"]


def test_the_title_counts_the_intervals_that_leave_out_zero():
    results = {switch: course.recorded_match(switch) for switch in ("mvv_lva", "killers")}
    assert plot.matches(results, ax=Figure().add_subplot()).get_title().endswith("1 of 2")


@pytest.mark.parametrize("given", [{}, [1], {"a": 3}])
def test_anything_but_matches_is_refused(given):
    with pytest.raises(bz.InputError, match="match"):
        plot.matches(given)


def test_a_games_figure_marks_the_scores_that_are_only_bounds():
    annotation = bz.annotate("1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7", nodes=25)
    words = {"lower": "at least", "upper": "at most", None: "a guess"}
    wanted = [words[move.bound] for move in annotation if move.bound != "exact"]
    marks = {each.get_label(): len(each.get_offsets()) for each in annotation.plot().collections}
    assert wanted and all(marks[word] == wanted.count(word) for word in wanted)
