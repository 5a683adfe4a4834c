"""What the browser is told once: the settings, the timeline and the source code."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from belzebub.engine.options import Options
from belzebub.explorer.settings import Settings
from belzebub.games.tree import Node as Branching
from belzebub.games.tree import Tree
from belzebub.trace import KINDS, Node, Step, Trace
from belzebub.trace.recording.log import CODE
from belzebub.trace.replay.node import SIGNS
from belzebub.trace.sentences.listing import Listing, line_of, source, where

Data = dict[str, Any]
"""Something that can be sent as JSON."""

_FUNCTIONS = ("negamax", "quiesce", "aspirate", "deepen", "think")
_CHESS_TICKS = (-900, -300, -100, 0, 100, 300, 900)


def outline(trace: Trace, settings: Settings) -> Data:
    """It costs no more for a long trace than for a short one."""
    root, position = trace._root, trace._root.position
    ticks: tuple[int, ...] = _CHESS_TICKS
    if isinstance(position, Tree):
        reach = _reach(position.root) or 1
        ticks = tuple(sorted({-reach, -(reach // 2), 0, reach // 2, reach}))
    return {
        "title": settings.title,
        "panels": settings.panels,
        "stops": settings.stops,
        "hasBreakpoint": settings.breakpoint is not None,
        "skipQuiescence": settings.skip_quiescence,
        "steps": len(trace),
        "kinds": [kind for kind in KINDS if CODE[kind] in trace._log.codes],
        "isTree": isinstance(position, Tree),
        "hasQuiescence": trace._use.quiescence,
        "hasWindow": trace._use.alpha_beta,
        "players": [root.player(0), root.player(1)],
        "ticks": [(score, root.score_text(score).removesuffix(".00")) for score in ticks],
        "segments": [segment(trace, node) for node in trace.roots],
        "listings": _listings(trace._use) if "source" in settings.panels else {},
        "notice": _notice(trace),
    }


def segment(trace: Trace, root: Node) -> Data:
    """One search of the root, as the timeline shows it."""
    result = "stopped"
    if root.end is not None and root.score is not None and root.bound is not None:
        result = f"{SIGNS[root.bound]} {trace._root.score_text(root.score)}"
        after = trace[root.end + 1]
        if after.kind == "iteration" and after.move is not None:
            result = f"{root._name_of(after.move)} {result}"
    return {"first": root.start - 1, "depth": root.depth, "bound": root.bound, "result": result}


def place_in_source(step: Step) -> tuple[str, int]:
    """The function that a step happens in, and the index of its line in that listing."""
    function, text = where(step)
    return function, _line(step.trace._use, function, text)


def _reach(node: Branching) -> int:
    return abs(node) if isinstance(node, int) else max(map(_reach, node))


def _notice(trace: Trace) -> str:
    if trace.truncated:
        return f"Recording stopped at its cap of {trace.result.nodes:,} nodes."
    return ""


def _switches(use: Options) -> Options:
    """The options without a user's functions, which may be unfit for a cache's key."""
    if use.evaluate is None and use.order is None:
        return use
    return use.replace(evaluate=None, order=None)


def _line(use: Options, function: str, text: str) -> int:
    return _cached_line(_switches(use), function, text)


@lru_cache(maxsize=512)
def _cached_line(use: Options, function: str, text: str) -> int:
    return line_of(_listing(use, function)[0], text)


@lru_cache(maxsize=64)
def _listing(use: Options, function: str) -> tuple[Listing, Data]:
    listing = source(function, use)
    numbers = [line.number for line in listing.lines]
    return listing, {"file": listing.file, "numbers": numbers, "tokens": listing.tokens()}


def _listings(use: Options) -> Data:
    return {function: _listing(_switches(use), function)[1] for function in _FUNCTIONS}
