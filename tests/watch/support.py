"""Running a program under `watch`."""

import contextlib
import warnings

import belzebub as bz
from tests.cases import searches
from tests.watch import styles

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
PROGRAMS = {
    "nodes": styles.NODES + searches.TREES,
    "lists": styles.LISTS,
    "boards": styles.BOARDS + searches.BOARDS,
    "games": styles.GAMES,
}


def watched(function, *arguments, **settings):
    """The trace and the answer, which is None if the program fails. Warnings are dropped."""
    answer = None
    with warnings.catch_warnings(action="ignore"):
        with contextlib.suppress(Exception), bz.watch(**settings) as trace:
            answer = function(*arguments)
        trace.first_mistake()
    return trace, answer


def line_of(mistake):
    """The text of the line that a mistake points at."""
    listing, index = mistake.node.trace[mistake.step].source
    assert listing.lines[index].number == mistake.source_line
    return listing.lines[index].text.strip()


def walk(node):
    yield node
    for child in node.children:
        yield from walk(child)
