"""Try a function on an exercise's cases; shrink the first failure, and name its likely cause."""

import contextlib
import inspect
import io
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Generic

from belzebub.course.checks.budget import Meter, OutOfBudget
from belzebub.course.checks.exercise import (
    Case,
    Exercise,
    Exhibit,
    Fault,
    Trial,
    without_addresses,
)
from belzebub.course.checks.verdict import Verdict

ADVICE = {
    "endless_loop": "A loop never ends. What should change on each turn, and does it?",
    "endless_recursion": "The recursion never reaches its base case. Does each call get a smaller "
    "problem than its caller had, and is the test for the smallest made first?",
    "no_return": "A `return` is missing: on some path the function runs off its end, and so "
    "gives None.",
    "wrong_type": "The answer is of the wrong type. Return just what the exercise asks for.",
}
_SYMPTOMS = ("wrong_value", "wrong_move", "wrong_order", "too_little_pruned")
"""The faults that do not say what caused them."""
_SAMPLE = 60
"""The number of cases on which suspects are compared with the function."""
_PRINTED_LINES = 12


class Examiner(Generic[Case]):
    """One check of one function."""

    def __init__(self, exercise: Exercise[Case], function: Callable[..., object]) -> None:
        self.exercise, self.function = exercise, function
        self.signature = f"{exercise.name}({exercise.parameters})"
        self.patience = 8
        """How many more endless calls to sit through. Each costs the whole budget."""

    def verdict(self) -> Verdict:
        """Run the check."""
        name, cases = self.exercise.name, self.exercise.cases
        if problem := self.signature_problem():
            headline = f"{name} cannot be called as {self.signature}: {problem}."
            return Verdict(name, "failed", headline, "signature")
        failed = next((trial for trial in map(self.attempt, cases) if trial.fault), None)
        if failed is None:
            return Verdict(name, "passed", f"{name} passed all {len(cases)} cases.")
        if _kind(failed) == "unwritten" or (
            self.is_idle(failed) and all(self.is_idle(self.attempt(case)) for case in cases)
        ):
            return self.unwritten()
        return self.report(self.shrink(failed))

    def unwritten(self) -> Verdict:
        """The verdict on a stub."""
        headline = f"{self.signature} is not written yet. Fill it in, and run this check again."
        return Verdict(self.exercise.name, "unwritten", headline)

    def signature_problem(self) -> str | None:
        """Why the function cannot take the exercise's arguments, if it cannot."""
        try:
            signature = inspect.signature(self.function)
        except (TypeError, ValueError):
            return None
        try:
            signature.bind(*self.exercise.parameters.split(","))
        except TypeError:
            return f"yours takes ({', '.join(signature.parameters)})"
        return None

    def attempt(self, case: Case) -> Trial[Case]:
        """Call the function on one case, and judge it."""
        call = partial(self.call, self.exercise.budget(case))
        trial = Trial(case, self.exercise.arguments(case), call)
        # A `print` left in for debugging would otherwise speak for hundreds of cases at once.
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                trial.answer = call(*trial.arguments)
                trial.returned = True
                self.exercise.judge(trial)
            except Fault as fault:
                trial.fault = fault
        trial.printed = printed.getvalue()
        return trial

    def call(self, budget: int, *arguments: object) -> object:
        """Call the function. Whatever goes wrong becomes a `Fault`."""
        meter = Meter(self.function, budget)
        try:
            return meter(*arguments)
        except OutOfBudget:
            self.patience -= 1
            text = "It was still running long after it should have finished, and was stopped."
            raise Fault("endless_loop", text, meter.looping_line()) from None
        except RecursionError:
            self.patience -= 1
            raise Fault("endless_recursion", "It called itself without end.") from None
        except NotImplementedError:
            raise Fault("unwritten", "It raised NotImplementedError.") from None
        except (Exception, SystemExit) as error:
            text = without_addresses(f"It raised {type(error).__name__}: {error}").rstrip(": ")
            # Negating or comparing None is how a missing `return` shows in a recursion.
            lost = isinstance(error, TypeError) and "'NoneType'" in text
            raise Fault("none_used" if lost else "exception", text, meter.failing_line(error))  # noqa: B904

    def is_idle(self, trial: Trial[Case]) -> bool:
        """Did the function return nothing and touch nothing, as a stub does?"""
        nothing = trial.returned and (trial.answer is None or trial.answer is ...)
        return nothing and trial.arguments == self.exercise.arguments(trial.case)

    def shrink(self, trial: Trial[Case]) -> Trial[Case]:
        """Simplify the case for as long as it fails in the same way."""
        while True:
            for case in self.exercise.smaller(trial.case):
                if self.patience <= 0:
                    return trial
                if _kind(simpler := self.attempt(case)) == _kind(trial):
                    trial = simpler
                    break
            else:
                return trial

    def diagnose(self, smallest: Trial[Case]) -> str:
        """The mistake that explains the counterexample, and best explains the other cases too."""
        exercise = self.exercise
        if _kind(smallest) not in _SYMPTOMS:
            return _kind(smallest)
        suspects = self.suspects(smallest)
        agreed: Counter[str] = Counter()
        explained: Counter[str] = Counter()
        judged = failures = 0
        for case in exercise.cases[:: max(1, len(exercise.cases) // _SAMPLE)]:
            if not suspects or self.patience <= 0:
                break
            trial = self.attempt(case)
            if _kind(trial) in ("", *_SYMPTOMS):
                matching = suspects & self.suspects(trial)
                judged += 1
                agreed.update(matching)
                if trial.fault:
                    failures += 1
                    explained.update(matching)
        # One small case fits many stories. Better to name no mistake than the wrong one.
        likely = [m for m in exercise.advice if m in suspects and explained[m] >= 0.7 * failures]
        likely = [mistake for mistake in likely if agreed[mistake] >= judged / 3]
        return max(likely, key=agreed.__getitem__, default=_kind(smallest))

    def suspects(self, trial: Trial[Case]) -> set[str]:
        """The mistakes that explain one trial. Finding them may call the function again."""
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Fault):
            return set(self.exercise.suspects(trial))
        return set()

    def report(self, trial: Trial[Case]) -> Verdict:
        """The verdict on a counterexample."""
        exercise, fault = self.exercise, trial.fault
        assert fault is not None
        exhibit = exercise.show(trial)
        facts = list(exhibit.facts)
        if fault.line:
            facts.append(("Your code", fault.line))
        if printed := without_addresses(trial.printed).splitlines():
            more = ["…"] if len(printed) > _PRINTED_LINES else []
            lines = [line[:120] for line in printed[:_PRINTED_LINES]]
            facts.append(("It printed", "\n".join(lines + more)))
        mistake = self.diagnose(trial)
        advice = exercise.advice.get(mistake) or ADVICE.get(mistake)
        if mistake == "none_used":
            mistake, advice = "exception", "Something is None. Is a `return` missing on some path?"
        elif advice:
            advice = f"Likely mistake: {advice}"
        return Verdict(
            exercise.name,
            "failed",
            f"{exercise.name} fails on this case, the smallest found. {fault.text}",
            mistake,
            advice or "Work this case by hand, then see where your code parts from you.",
            Exhibit(facts, exhibit.picture),
            partial(exercise.arguments, trial.case),
        )


def _kind(trial: Trial[Case]) -> str:
    return trial.fault.kind if trial.fault else ""
