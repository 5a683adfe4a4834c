"""A student saves, restarts the kernel and comes back; and runs a cell after a click in it."""

from playwright.sync_api import expect

from tests.platforms.widgets import SETUP, WIDGETS


def test_every_widget_leaves_its_picture_and_says_how_to_bring_it_back(lab):
    notebook = lab(SETUP, *WIDGETS)
    page = notebook.page
    live = page.locator(".jp-OutputArea-output:has(.bz):visible")
    notes = page.get_by_text("To bring it back").filter(visible=True)
    pictures = page.locator(".jp-OutputArea img:visible")

    def shows(widgets, stills, remarks):
        expect(live).to_have_count(widgets)
        expect(pictures).to_have_count(stills)
        expect(notes).to_have_count(remarks)
        expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)

    count = len(WIDGETS)
    shows(count, 0, 0)
    notebook.restart()
    shows(count, 0, count)
    notebook.save()
    notebook.reload()
    shows(0, count, count)
    assert all(picture.evaluate("(image) => image.naturalWidth") for picture in pictures.all())
    notebook.run_all()
    shows(count, 0, 0)


def test_shift_enter_runs_the_cell_after_a_click_in_any_widget(lab):
    cells = [f"runs.append({number})\n{cell}" for number, cell in enumerate(WIDGETS)]
    notebook = lab(SETUP + "\nruns = []", *cells, "pass")
    notebook.run("runs.clear()")
    for number in range(len(WIDGETS)):
        cell = notebook.page.locator(".jp-CodeCell").nth(number + 1)
        cell.locator(".bz").first.click(position={"x": 3, "y": 3})
        assert cell.evaluate("(cell) => cell.querySelector('.bz:focus-within') !== null")
        notebook.page.keyboard.press("Shift+Enter")
        expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{len(cells) + 4 + number}]:")
    assert notebook.run("print(runs)") == str(list(range(len(WIDGETS))))
