"""The icicle chart, against a walk of every node."""

from collections import Counter

import pytest

import belzebub as bz
from belzebub import plot
from belzebub.plot.spending import CAUSES, Spending
from tests.explorer.traces import trace_of
from tests.plot.drawn import bare, title

NAMES = [cause.name for cause in CAUSES]


def walked(node, inherited):
    """Each node of a subtree with its cause, from the definitions."""
    own = "quiescence" if node.depth < 0 else "the main search"
    yield node, min([own, *inherited], key=NAMES.index)
    children, decider = node.children, node.decided_by
    is_cut = decider and decider.kind == "beta_cutoff" and decider.depth > 0
    for child, after in zip(children, [*children[1:], None], strict=False):
        causes = {
            "null-move tests": child.reason == "null",
            "repeated looks": after is not None and after.move == child.move,
            "moves before a cutoff": is_cut and after is not None,
        }
        yield from walked(child, [*inherited, *(name for name in causes if causes[name])])


def causes_of(trace):
    return [
        pair
        for root, row in zip(trace.roots, trace.windows(), strict=True)
        for pair in walked(root, ["failed windows"] * row["outcome"].startswith("fail"))
    ]


@pytest.mark.parametrize(
    "name", ["classic", "modern", "researched", "tree", "truncated", "one_node", "mated"]
)
def test_each_node_has_the_cause_that_the_definitions_give(name):
    trace = trace_of(name)
    spending, expected = Spending(trace), causes_of(trace)
    assert [NAMES[cause] for cause in spending.causes] == [cause for _, cause in expected]
    blocks = spending.blocks(spending.span(), len(expected))
    assert [(block.node, block.left, block.width) for block in blocks] == [
        (node, number, node.size) for number, (node, _) in enumerate(expected)
    ]


def test_the_traces_above_have_every_cause():
    assert {c for name in ("classic", "researched") for _, c in causes_of(trace_of(name))} == {
        *NAMES
    }


def test_a_sampled_chart_has_few_blocks_each_under_its_parent():
    spending = Spending(trace_of("classic"))
    blocks = {block.node: block for block in spending.blocks(spending.span(), 50)}
    assert len(blocks) < 50 * 8 < len(spending.causes)
    column = len(spending.causes) / 50
    for node, block in blocks.items():
        assert abs(block.width - node.size) <= column + 1
        if node.parent:
            above = blocks[node.parent]
            assert above.left <= block.left < block.left + block.width <= above.left + above.width


def test_the_legend_counts_a_search_a_step_or_a_node():
    trace = trace_of("classic")
    step, node = trace[len(trace) // 2], trace.roots[-1].children[0]
    for source, first, last in (
        (trace, 0, len(trace)),
        (step, 0, step.index),
        (node, node.start, node.end),
    ):
        ax = plot.icicle(source, ax=bare())
        spent = Counter(cause for each, cause in causes_of(trace) if first <= each.start <= last)
        lines = [text.get_text().partition(" (")[0] for text in ax.get_legend().texts]
        assert lines == [f"{name}: {spent[name]:,}" for name in NAMES if spent[name]]
        assert f"Of {spent.total():,} nodes" in title(ax)
        assert ax.get_xlim() == (0, spent.total())


def test_one_node_is_no_plural():
    assert title(plot.icicle(bz.record("start", nodes=1), ax=bare())).startswith("Of 1 node,")
