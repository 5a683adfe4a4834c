"""Try a function on an exercise's cases; shrink the first failure, and name its likely cause."""

import contextlib
import inspect
import io
import traceback
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Generic

from belzebub.course.checks.budget import Meter, OutOfBudget, is_stub
from belzebub.course.checks.task import Case, Exhibit, Fault, Task, Trial
from belzebub.course.checks.values import brief, without_addresses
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
_CRASHES = ("exception", "endless_loop", "endless_recursion")
_SAMPLE = 60
"""The number of cases on which suspects are compared with the function."""
_PRINTED_LINES = 12


class Examiner(Generic[Case]):
    """One check of one function."""

    def __init__(self, task: Task[Case], function: Callable[..., object], seed: str | None) -> None:
        self.task, self.function, self.seed = task, function, seed
        self.signature = f"{task.name}({task.parameters})"
        self.patience = 8
        """How many more endless calls to sit through. Each costs the whole budget."""

    def verdict(self) -> Verdict:
        """Run the check."""
        name, cases = self.task.name, self.task.cases(self.seed)
        if problem := self.signature_problem():
            headline = f"{name} cannot be called as {self.signature}: {problem}."
            return Verdict(name, "failed", headline, "signature")
        failed = next((trial for trial in map(self.attempt, cases) if trial.fault), None)
        if failed is None or failed.fault is None:
            passed = f"all {len(cases)} cases" if len(cases) > 1 else "its one case"
            return Verdict(name, "passed", f"{name} passed {passed}.")
        if failed.fault.kind == "unwritten":
            return self.unwritten(failed.fault.text)
        gave_nothing = failed.answer is None and failed.fault.kind not in _CRASHES
        if failed.answer is ... or (gave_nothing and is_stub(self.function)):
            return self.unwritten()
        return self.report(self.shrink(failed))

    def unwritten(self, helper: str = "") -> Verdict:
        """The verdict on a stub, or on a function whose `helper` is one."""
        stub = f"{self.task.name} calls {helper}, which" if helper else self.signature
        headline = f"{stub} is not written yet. Fill it in, and run this check again."
        hint = f"Hint: {self.task.hint}" if self.task.hint and not helper else ""
        return Verdict(self.task.name, "unwritten", headline, None, hint)

    def signature_problem(self) -> str | None:
        """Why the function cannot take the exercise's arguments, if it cannot."""
        try:
            signature = inspect.signature(self.function)
        except (TypeError, ValueError):
            return None
        try:
            signature.bind(*filter(None, self.task.parameters.split(",")))
        except TypeError:
            return f"yours takes ({', '.join(signature.parameters)})"
        return None

    def attempt(self, case: Case) -> Trial[Case]:
        """Call the function on one case, and judge it."""
        call = partial(self.call, self.task.budget(case))
        log: list[object] = []
        trial = Trial(case, self.task.arguments(case, log), log, call)
        # A `print` left in for debugging would otherwise speak for hundreds of cases at once.
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                trial.answer = call(*trial.arguments)
                self.task.judge(trial)
            except Fault as fault:
                trial.fault = fault
            except Exception as error:  # From the student's objects, such as their `__eq__`.
                text = (
                    f"It returned {brief(trial.answer)}. Judging that, and the arguments as it "
                    f"left them, raised {_described(error)}"
                )
                trial.fault = Fault("wrong_type", text)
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
        except NotImplementedError as error:
            names = meter.raised_by(error)
            raise Fault("unwritten", names[-1] if len(set(names)) > 1 else "") from None
        except (Fault, KeyboardInterrupt):
            raise
        except BaseException as error:
            text, advice = f"It raised {_described(error)}", ""
            # Negating or comparing None is how a missing `return` shows in a recursion.
            if meter.gave_none and isinstance(error, TypeError) and "NoneType" in text:
                callers = [name for name in meter.gave_none if name in meter.raised_by(error)]
                name = (callers or meter.gave_none)[-1]
                advice = f"A call of `{name}` gave None. Is a `return` missing on some path?"
            raise Fault("exception", text, meter.failing_line(error), advice) from None

    def shrink(self, trial: Trial[Case]) -> Trial[Case]:
        """Simplify the case for as long as it fails in the same way."""
        while True:
            for case in self.task.smaller(trial.case):
                if self.patience <= 0:
                    return trial
                if _kind(simpler := self.attempt(case)) == _kind(trial):
                    trial = simpler
                    break
            else:
                return trial

    def diagnose(self, smallest: Trial[Case]) -> str:
        """The mistake that explains the counterexample, and best explains the other cases too."""
        task = self.task
        if _kind(smallest) == "exception":
            with contextlib.redirect_stdout(io.StringIO()):
                return task.cause_of_exception(smallest) or "exception"
        if _kind(smallest) not in _SYMPTOMS:
            return _kind(smallest)
        suspects = self.suspects(smallest)
        agreed: Counter[str] = Counter()
        explained: Counter[str] = Counter()
        judged = failures = 0
        cases = task.cases(self.seed)
        for case in cases[:: max(1, len(cases) // _SAMPLE)]:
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
        likely = [m for m in task.advice if m in suspects and explained[m] >= 0.7 * failures]
        likely = [mistake for mistake in likely if agreed[mistake] >= judged / 3]
        return max(likely, key=agreed.__getitem__, default=_kind(smallest))

    def suspects(self, trial: Trial[Case]) -> set[str]:
        """The mistakes that explain one trial. Finding them may call the function again."""
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Fault, Exception):
            return set(self.task.suspects(trial))
        return set()

    def report(self, trial: Trial[Case]) -> Verdict:
        """The verdict on a counterexample."""
        task, fault = self.task, trial.fault
        assert fault is not None
        exhibit = task.show(trial)
        facts = list(exhibit.facts)
        if fault.line:
            facts.append(("Your code", fault.line))
        if printed := without_addresses(trial.printed).splitlines():
            more = ["…"] if len(printed) > _PRINTED_LINES else []
            lines = [line[:120] for line in printed[:_PRINTED_LINES]]
            facts.append(("It printed", "\n".join(lines + more)))
        mistake = self.diagnose(trial)
        advice = task.advice.get(mistake) or ADVICE.get(mistake)
        advice = f"Likely mistake: {advice}" if advice else fault.advice
        return Verdict(
            task.name,
            "failed",
            f"{task.name} fails on this case, the smallest found. {fault.text}",
            mistake,
            advice or "Work this case by hand, then see where your code parts from you.",
            Exhibit(facts, exhibit.picture),
            lambda: task.arguments(trial.case, []),
        )


def _described(error: BaseException) -> str:
    line = traceback.format_exception_only(error)[0]
    return without_addresses(line.strip().replace(f"{type(error).__module__}.", "", 1))[:500]


def _kind(trial: Trial[Case]) -> str:
    return trial.fault.kind if trial.fault else ""
