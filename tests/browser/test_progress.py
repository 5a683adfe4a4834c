"""The line of progress appears in JupyterLab, and leaves nothing behind."""

SEARCH = """
import pathlib
import belzebub as bz

class Until(bz.Hooks):
    def progress(self, nodes):
        if pathlib.Path("seen").exists():
            raise bz.StopSearch

result = bz.search("start", seconds=120, hooks=Until())
print("finished")
"""


def test_progress_appears_and_vanishes(lab, server):
    from playwright.sync_api import expect

    page = lab(SEARCH, run=False).page
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
    output = page.locator(".jp-OutputArea").first
    expect(output.locator("progress")).to_be_visible()
    expect(output).to_contain_text("Searching depth")
    (server.root / "seen").touch()
    expect(output).to_have_text("finished", use_inner_text=True)
    expect(output.locator("progress")).to_have_count(0)
