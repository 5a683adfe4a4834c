"""A cell for each kind of widget, for the tests of every front end."""

import re

from playwright.sync_api import expect

SETUP = "import belzebub as bz\nfrom belzebub import course\ntrace = bz.record('1. e4 e5', 2)"
WIDGETS = (
    "explorer = trace.explore(); explorer",
    "trace.compare(bz.record('1. e4 e5', 2, options=bz.Options(alpha_beta=False))).explore()",
    "course.predict(trace, 'first_move')",
    "course.by_hand([[3, 12], [2, 4]])",
    "bz.workbench('1. e4 e5', 2)",
    "bz.play_against(depth=1)",
    "bz.annotate('1. f3 e5 2. g4 Qh4#', depth=2).explore()",
)


def use_the_workbench_and_play(page):
    """The two widgets that search when clicked must both answer."""
    bench = page.locator(".bz-workbench")
    bench.get_by_role("button", name="Search", exact=True).click()
    expect(bench.locator(".bz-explorer")).to_be_visible()
    game = page.locator(".bz-play")
    for square in "e2", "e4":
        game.locator(f'rect[data-square="{square}"]').first.click()
    expect(game.locator(".bz-board").first).to_have_attribute(
        "data-fen", re.compile(r"4P3.* w .* 2$")
    )


def start_scripts_late(page):
    """Each widget's script starts after anywidget's two seconds, as it may in a busy browser."""
    page.add_init_script("""{
        const address = URL.createObjectURL;
        const delay = "await new Promise((done) => setTimeout(done, 2500));";
        URL.createObjectURL = (blob) => {
            if (blob.type !== "text/javascript") return address(blob);
            return address(new Blob([delay, blob], { type: blob.type }));
        };
    }""")
