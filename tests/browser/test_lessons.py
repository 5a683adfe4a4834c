"""Every lesson runs in real JupyterLab, and the static site works from disk."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tools import build_site
from tools.refresh_notebooks import ROOT, course

ANSWER = re.compile(r"<summary>Answer</summary>(.*?)</details>", re.DOTALL)
CODE = re.compile(r"```python\n(.*?)```", re.DOTALL)
COUNT_VERDICTS = """
from belzebub import course as _course
_verdicts = []
def _noting(check):
    return lambda *given: _verdicts.append(check(*given)) or _verdicts[-1]
_course.check, _course.check_answer = _noting(_course.check), _noting(_course.check_answer)
"""


def test_the_course_has_its_fourteen_lessons():
    assert [path.name[:2] for path in course()] == [f"{number:02}" for number in range(14)]


@pytest.mark.parametrize("path", course(), ids=lambda path: path.stem)
def test_a_lesson_draws_every_widget_and_its_answers_pass_their_checks(lab, path):
    cells = nbformat.read(path, as_version=4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
    pictured = [
        d for d in outputs if "image/png" in d and not d["text/plain"].startswith("<Figure")
    ]
    notebook = lab(*cells)

    widgets = notebook.page.locator(".jp-OutputArea-output:has(.bz, .bz-workbench)")
    assert pictured, "every lesson has a widget"
    expect(widgets).to_have_count(len(pictured))
    for widget in notebook.page.locator(".jp-OutputArea-output .bz:visible").all():
        expect(widget).not_to_be_empty()
    faults = '.jupyter-widgets-error-widget, [data-mime-type="application/vnd.jupyter.stderr"]'
    expect(notebook.page.locator(faults)).to_have_count(0)
    expect(notebook.page.get_by_text("Error displaying widget")).to_have_count(0)

    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    notebook.run(COUNT_VERDICTS)
    for answer in ANSWER.findall(prose):
        for code in CODE.findall(answer):
            notebook.run(code)
    notebook.run("for _verdict in _verdicts: _verdict.require()")
    exercises = len(re.findall("^### Exercise", prose, re.MULTILINE))
    assert prose.count("<summary>Hint</summary>") >= exercises
    assert exercises > 0
    assert int(notebook.run("print(len(_verdicts))")) > 0


def test_links_between_lessons_lead_somewhere():
    for path in course():
        for name in re.findall(r"\]\(([\w./-]+)\)", path.read_text(encoding="utf-8")):
            assert (path.parent / name).is_file(), (path.name, name)


def test_the_site_works_from_disk_with_its_explorers_live(page, tmp_path):
    index = build_site.build(sorted((ROOT / "notebooks").glob("0[23]_*.ipynb")), tmp_path)
    page.goto(index.as_uri())
    expect(page.locator(".contents").first).to_contain_text("minutes")
    page.get_by_role("link", name="02.").click()
    page.locator("main a[href^='03_']").last.click()
    expect(page.locator("h1")).to_contain_text("03.")
    assert page.locator("img").count() > 2
    assert "$" not in "".join(page.locator(".prose p").all_inner_texts())

    explorer = page.frame_locator("iframe").first.locator(".bz-explorer")
    sentence = explorer.locator("[aria-live]").first
    expect(sentence).not_to_be_empty()
    before = sentence.inner_text()
    explorer.press("ArrowRight")
    expect(sentence).not_to_have_text(before)
