"""Make docs/images/explorer.png for the README: `python -m tools.screenshot`. It needs Chromium."""

import tempfile
from pathlib import Path

import belzebub as bz
from tests.browser import harness

POSITION = "2rbr3/1p1b2kp/p3pppR/q2p4/P2P3N/1PP5/2Q1NPPP/R5K1 w - - 4 25"
IMAGE = Path(__file__).parent.parent / "docs" / "images" / "explorer.png"


def telling_step(trace):
    """A cutoff a few moves deep in the last search of the sacrifice 25.Rxh7+."""
    sacrifice = [node for node in trace.roots[-1].children if node.name == "Rxh7+"][-1]
    cutoffs = [
        step for step in trace[sacrifice.start : sacrifice.end] if step.kind == "beta_cutoff"
    ]
    return min(cutoffs, key=lambda step: (abs(step.ply - 3), -step.node.size)).index


def main():
    trace = bz.record(POSITION, depth=4)
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.chromium() as browser,
        harness.watched_page(browser, 1200, 720, device_scale_factor=1.5) as page,
    ):
        file = Path(folder) / "page.html"
        trace.to_html(file, step=telling_step(trace), max_steps=len(trace))
        page.goto(file.as_uri())
        page.locator(".bz-explorer[data-step]").screenshot(path=IMAGE)


if __name__ == "__main__":
    main()
