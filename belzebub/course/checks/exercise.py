"""What an exercise must provide for `check` to try, shrink, diagnose and show a function."""

import math
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, ClassVar, Generic, TypeVar

from belzebub.games.chance import Chance

Case = TypeVar("Case")


class Fault(BaseException):
    """What a function did wrong on one case.

    The `kind` is the symptom, and also the diagnosis unless a suspect explains it better. It is
    not an `Exception`, since the objects that a student is lent raise it through their code.
    """

    def __init__(self, kind: str, text: str, line: str = "") -> None:
        self.kind, self.text, self.line = kind, text, line


@dataclass
class Trial(Generic[Case]):
    """One call of the student's function."""

    case: Case
    arguments: tuple[Any, ...]
    """As the function left them."""
    call: Callable[..., object]
    """Calls it again, under the budget."""
    answer: Any = None
    returned: bool = False
    fault: Fault | None = None
    printed: str = ""


@dataclass(frozen=True)
class Exhibit:
    """A case, for people."""

    facts: Sequence[tuple[str, str]]
    picture: str = ""
    """An `<img>`."""


class Exercise(Generic[Case]):
    """One function for a student to write."""

    name: ClassVar[str]
    parameters: ClassVar[str]
    advice: ClassVar[Mapping[str, str]]
    """What to say of each mistake. Of two that explain as much, the earlier is named."""

    @cached_property
    def cases(self) -> list[Case]:
        """Always the same cases, the simplest first."""
        return list(self.generate(Chance("check", self.name)))

    def generate(self, chance: Chance) -> Iterable[Case]:
        """Make the cases."""
        raise NotImplementedError

    def arguments(self, case: Case) -> tuple[Any, ...]:
        """New arguments for one call."""
        raise NotImplementedError

    def judge(self, trial: Trial[Case]) -> None:
        """Raise a `Fault` unless some valid convention behaves like this."""
        raise NotImplementedError

    def show(self, trial: Trial[Case]) -> Exhibit:
        """Describe and draw the case."""
        raise NotImplementedError

    def smaller(self, case: Case) -> Iterable[Case]:
        """Cases that are one step simpler."""
        return ()

    def suspects(self, trial: Trial[Case]) -> Iterable[str]:
        """The mistakes that would have given just this behaviour on this case."""
        return ()

    def budget(self, case: Case) -> int:
        """Many times the lines and calls that any sane answer needs."""
        return 200_000


def number(answer: object) -> float:
    """The answer, if it is a number."""
    if isinstance(answer, Real) and not math.isnan(answer):
        return answer  # type: ignore[return-value]
    kind = "no_return" if answer is None else "wrong_type"
    hint = " Are the brackets of a call missing?" if callable(answer) else ""
    raise Fault(kind, f"It returned {brief(answer)}, where a number is needed.{hint}")


def brief(value: object) -> str:
    """A short `repr`, the same on every run."""
    if isinstance(value, float):
        return f"{value:g}".replace("inf", "∞")
    shortener = reprlib.Repr()
    shortener.maxother = 100
    return without_addresses(shortener.repr(value))


def without_addresses(text: str) -> str:
    """Text without the memory addresses that default `repr`s put in it."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def window(alpha: float, beta: float) -> str:
    """A window as the lessons write it."""
    return f"({brief(alpha)}, {brief(beta)})"


def judge_score(answer: float, truth: float, alpha: float, beta: float) -> None:
    """Inside the window a score is exact. Outside, any bound from the edge to the truth will do."""
    low, high = sorted((truth, min(max(truth, alpha), beta)))
    if low <= answer <= high:
        return
    text = f"It returned {brief(answer)}, but the value is {brief(truth)}."
    if low < high:
        text += f" With this window, anything from {brief(low)} to {brief(high)} would be right."
    raise Fault("wrong_value", text)
