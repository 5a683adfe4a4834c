"""Colab's versions of Jupyter's packages. `make test-colab` runs more of the suite on them."""

import json
import shutil
import socket
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect

from belzebub.frontend.widget import VIEW
from tests.browser import harness
from tests.platforms.widgets import SETUP, WIDGETS, start_scripts_late, use_the_workbench_and_play

ROOT = Path(__file__).resolve().parents[2]
LINES = (ROOT / "constraints-colab.txt").read_text(encoding="utf-8").splitlines()
PINS = {
    canonicalize_name(line.split("==")[0]): line.split("==")[1] for line in LINES if "==" in line
}
AS_IN_COLAB = """
import sys, types, ipywidgets
assert ipywidgets.__version__.startswith("7.")
output = sys.modules["google.colab.output"] = types.SimpleNamespace(
    _widgets=types.SimpleNamespace(_installed_url=None),
    enable_custom_widget_manager=lambda: setattr(output._widgets, "_installed_url", "manager.js"),
)
"""
"""As much of Colab's own module as anywidget uses."""


def execute(python, path):
    # `jupyter execute` would take the first such program on PATH, in whichever environment.
    command = [python, "-c", "from nbclient.cli import main; main()", "--inplace", path.name]
    ran = subprocess.run(command, cwd=path.parent, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr[-3000:]
    return [
        output
        for cell in json.loads(path.read_bytes())["cells"]
        for output in cell.get("outputs", ())
    ]


def test_installing_upgraded_nothing(colab):
    listed = subprocess.check_output([colab, "-m", "pip", "list", "--format=json"])
    versions = {canonicalize_name(p["name"]): p["version"] for p in json.loads(listed)}
    assert "belzebub" in versions
    assert {name: versions[name] for name in PINS} == PINS
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for need in map(Requirement, project["dependencies"]):
        assert versions[canonicalize_name(need.name)] in need.specifier


@pytest.mark.parametrize("number", ["03", "15"])
def test_a_lesson_runs_and_its_assertions_hold(colab, number, tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path, dirs_exist_ok=True)
    outputs = execute(colab, next(tmp_path.glob(f"{number}_*.ipynb")))
    assert any(VIEW in output.get("data", ()) for output in outputs)
    assert not [output["text"] for output in outputs if output.get("name") == "stderr"]


def test_every_widget_has_its_picture_and_asks_colab_for_custom_widgets(colab, tmp_path):
    server = harness.Server(tmp_path)
    outputs = execute(colab, server.root / f"{server.write(AS_IN_COLAB, SETUP, *WIDGETS)}.ipynb")
    shown = [output for output in outputs if VIEW in output.get("data", ())]
    assert len(shown) == len(WIDGETS)
    for output in shown:
        assert output["data"]["image/png"]
        assert output["metadata"][VIEW]["colab"]["custom_widget_manager"] == {"url": "manager.js"}


@pytest.fixture
def notebook6(colab, chromium_path, tmp_path):
    server = harness.Server(tmp_path)
    server.python, server.program = colab, ("notebook",)
    with socket.create_server(("127.0.0.1", 0)) as free:  # Notebook 6 would report port 0.
        server.port = free.getsockname()[1]
    with server:
        yield server


@pytest.mark.parametrize("late", [False, True], ids=["prompt", "late"])
def test_widgets_in_notebook_6_draw_answer_and_leave_their_pictures(notebook6, page, late):
    def when_ready(script):
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status", polling=200)
        page.wait_for_function("Jupyter.notebook.kernel.widget_manager", polling=200)
        page.evaluate(script)

    if late:
        start_scripts_late(page)
    name = notebook6.write(SETUP, *WIDGETS, "print('step', explorer.step)")
    page.goto(f"{notebook6.url}/notebooks/{name}.ipynb?token={notebook6.token}")
    when_ready("Jupyter.notebook.execute_all_cells()")
    cells, live = page.locator(".code_cell"), page.locator(".output_area:has(.bz):visible")
    expect(cells.last).to_contain_text("step 0", timeout=harness.TIMEOUT)
    expect(live).to_have_count(len(WIDGETS))
    notes = page.get_by_text("To bring it back").filter(visible=True)
    expect(notes).to_have_count(0)

    use_the_workbench_and_play(page)

    explorer = page.locator(".bz-explorer").first
    explorer.click(position={"x": 3, "y": 3})
    page.keyboard.press("ArrowRight")
    expect(explorer).to_have_attribute("data-step", "1")
    cells.last.locator(".input_prompt").click()
    page.keyboard.press("Control+Enter")
    expect(cells.last).to_contain_text("step 1")
    explorer.click(position={"x": 3, "y": 3})
    page.keyboard.press("Shift+Enter")
    expect(explorer).to_have_attribute("data-step", "0")

    page.wait_for_function("Jupyter.notebook.get_cell(1).output_area.outputs[1]?.data['text/html']")
    page.evaluate("async () => { await Jupyter.notebook.save_notebook(); }")
    page.evaluate("() => new Promise((done) => Jupyter.notebook.kernel.restart(() => done()))")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".output_area img:visible")).to_have_count(len(WIDGETS))
    expect(notes).to_have_count(len(WIDGETS))
    expect(page.locator(".jupyter-widgets-view:visible")).to_have_count(0)
    page.close()
