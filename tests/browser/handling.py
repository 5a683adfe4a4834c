"""Working the widgets as a user does, in one notebook that a whole module of tests shares."""

from playwright.sync_api import expect

from tests.browser.harness import serious_findings

SETUP = "import belzebub as bz\nfrom belzebub import course"


def show(notebook, code, selector):
    """Put this code in the notebook's second cell, run it, and return the widget that it shows."""
    notebook.page.evaluate(
        """(code) => {
            const cells = jupyterapp.shell.currentWidget.content;
            cells.widgets[1].model.sharedModel.setSource(code);
            cells.activeCellIndex = 1;
        }""",
        code,
    )
    notebook.command("notebook:run-cell")
    widget = notebook.page.locator(selector)
    expect(widget.first).to_be_visible()
    return widget


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def square(root, name):
    return root.locator(f'rect[data-square="{name}"]').first


def click(root, *names):
    for name in names:
        square(root, name).click()


def shows(root, fen):
    expect(root.locator(".bz-board").first).to_have_attribute("data-fen", fen)


def is_accessible_in_both_themes(page):
    # The attribute is all that the widgets read of a theme, and far quicker to change.
    for is_light in "false", "true":
        page.evaluate("(value) => { document.body.dataset.jpThemeLight = value; }", is_light)
        assert not serious_findings(page, ".bz-driven")
