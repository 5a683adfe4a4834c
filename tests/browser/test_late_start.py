"""Widgets in a browser so busy that their scripts start late."""

from playwright.sync_api import expect

from tests.platforms.widgets import SETUP, WIDGETS, start_scripts_late, use_the_workbench_and_play


def test_late_widgets_catch_up_with_the_kernel_and_answer(lab, page):
    start_scripts_late(page)
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    notebook = lab(SETUP, WIDGETS[0], "explorer.step = 7", *WIDGETS[1:])
    explorer = page.locator(".bz-explorer").first
    expect(explorer).to_have_attribute("data-step", "7")  # It was set before the script ran.
    notebook.run("explorer.step = -1")
    expect(explorer).to_contain_text(notebook.run("print(trace[-1].text)"))
    use_the_workbench_and_play(page)
    assert "[anywidget] Failed to initialize model." in errors, "No script was too late."
