"""From a function in a notebook cell to its highlighted line."""

from playwright.sync_api import expect

from tests.browser.harness import serious_findings

CELL = """import belzebub as bz
from math import inf

def negamax(node, depth, alpha, beta):
    if depth == 0 or not node.children:
        return node.evaluate()
    for child in node.children:
        score = -negamax(child, depth - 1, alpha, beta)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return alpha"""
BLOCK = """with bz.watch() as trace:
    negamax(bz.course.game_tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), 2, -inf, inf)
trace.explore()"""


def test_the_button_goes_to_the_line_of_the_cell(lab):
    notebook = lab(CELL, BLOCK)
    explorer = notebook.page.locator(".bz-explorer")
    source = explorer.locator('[data-panel="source"]')
    current = source.locator("[aria-current]")
    expect(current).to_contain_text("def negamax(node, depth, alpha, beta):")
    explorer.get_by_role("button", name="Go to the first mistake").click()
    expect(current).to_contain_text("score = -negamax(child, depth - 1, alpha, beta)")
    expect(source).to_contain_text("your notebook cell")
    expect(explorer.locator(".bz-text[aria-live]")).to_contain_text("but it was given (−3, ∞)")
    step, line = notebook.run("m = trace.first_mistake(); print(m.step, m.source_line)").split()
    expect(explorer).to_have_attribute("data-step", step)
    assert line == "8"
    assert not serious_findings(notebook.page)
