"""The board component, in a widget of its own."""

from playwright.sync_api import expect

from tests.browser.harness import serious_findings

WIDGET = '''
import chess, traitlets
from belzebub.frontend import assets
from belzebub.frontend.widget import Widget

class Chooser(Widget):
    _esm = assets.script("frontend/board.js") + """
        export default { render({ model, el }) {
            const board = new Board({ onSquare(square) {
                model.set("chosen", [...model.get("chosen"), square]);
                model.save_changes();
                root.dataset.chosen = model.get("chosen").map(squareName).join(" ");
            } });
            board.show({ fen: "4k3/8/8/8/8/8/4P3/4K3", flipped: true });
            const { shell } = modules["frontend/dom.js"];
            const root = fill(shell("chooser", "Chooser"), board.element);
            root.style.width = "320px";
            el.append(root);
        } };"""
    _css = assets.styles()
    chosen = traitlets.List().tag(sync=True)
    def _summary(self): return "a board"
    def _draw(self, figure): figure.text(0, 0, "a board")

Chooser()
'''


def test_squares_are_chosen_by_click_drag_and_keyboard(lab):
    page = lab(WIDGET).page

    def square(name):
        return page.locator(f'.bz-squares [data-square="{name}"]')

    square("a1").click()
    square("e2").drag_to(square("e4"))
    page.keyboard.press("ArrowUp")  # From e2, on a flipped board.
    page.keyboard.press("Enter")
    expect(page.locator(".chooser")).to_have_attribute("data-chosen", "a1 e2 e4 e1")
    assert square("a1").bounding_box()["y"] < square("a8").bounding_box()["y"]
    assert not serious_findings(page)
