"""Any figure of a search takes a trace or a step: a trace means its end, a step "so far"."""

from typing import Any

import numpy
from numpy.typing import NDArray

from belzebub.engine.errors import InputError
from belzebub.trace import Step, Trace
from belzebub.trace.recording.log import RECORD, Event

_RECORD = numpy.dtype(
    [(name, f"<{code}") for name, code in zip(Event._fields, RECORD.format[1:], strict=True)]
)


def moment(source: Trace | Step, figure: str) -> Step:
    """The step that a figure is to show."""
    if isinstance(source, Trace):
        return source[-1]
    if isinstance(source, Step):
        return source
    hint = "`trace[n]` gives step n" if isinstance(source, int) else "`record` makes a trace"
    raise InputError(f"plot.{figure} needs a trace or a step, not {type(source).__name__}: {hint}")


def so_far(step: Step, kind: str) -> list[int]:
    """The numbers of the steps of one kind, up to and including this one."""
    return [index for index in step.trace.find(kind) if index <= step.index]


def events(step: Step) -> NDArray[Any]:
    """The log up to this step as an array with `Event`'s fields, to sift millions at once."""
    return numpy.frombuffer(step.trace._log.data, _RECORD, step.index + 1)


def until(step: Step) -> str:
    """For a title: nothing at the end of the search, else how far it has come."""
    return "" if step.kind == "finish" else f" by step {step.index:,}"


def why_absent(step: Step, switch: str, otherwise: str) -> str:
    """Why a technique has left no mark."""
    if step.node._board is None:
        return "A Tree is searched once, without the chess heuristics."
    if not getattr(step.trace.options, switch):
        return f"The option {switch} is off."
    if not getattr(step.trace._use, switch):
        return f"The option {switch} cannot act with the other options of this search."
    return otherwise
