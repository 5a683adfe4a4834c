"""What the browser is told once: the settings, the timeline and the source code."""

from __future__ import annotations

from typing import Any

from belzebub.engine.bounds import SIGNS
from belzebub.explorer.settings import Settings
from belzebub.games.tree import Node as Branching
from belzebub.games.tree import Tree
from belzebub.trace import KINDS, Node, Step, Trace
from belzebub.trace.recording.log import CODE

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
        "listings": _listings(trace) if "source" in settings.panels else {},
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
    listing, line = step.source
    return listing.name, line


def _reach(node: Branching) -> int:
    return abs(node) if isinstance(node, int) else max(map(_reach, node))


def _notice(trace: Trace) -> str:
    if trace.truncated:
        return f"Recording stopped at its cap of {trace.result.nodes:,} nodes."
    return ""


def _listings(trace: Trace) -> Data:
    return {
        name: {
            "file": listing.file,
            "numbers": [line.number for line in listing.lines],
            "tokens": listing.tokens(),
        }
        for name, listing in trace.listings.items()
    }
