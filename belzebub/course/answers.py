"""The check for an exercise whose answer is a value, not a function."""

import re
from collections.abc import Set

from belzebub.course.checks.values import brief, kind_of, plain, same
from belzebub.course.checks.verdict import Verdict

_A_MOVE = re.compile(r"(?:\d+\.+ ?)?([KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?")


def check_answer(answer: object, right: object) -> Verdict:
    """Compare your `answer` with the `right` one, without giving it away. None means not yet.

    A move's number and check sign do not matter, nor does rounding, nor list, tuple or array.
    """
    if answer is None or answer is ...:
        return Verdict("answer", "unwritten", "Not answered yet.")
    mine, wanted = _meaning(answer), _meaning(right)
    given, needed = kind_of(plain(mine)), kind_of(plain(wanted))
    if given != needed and (given, needed) != ("a list", "a set"):
        return Verdict("answer", "failed", f"Not quite: the answer is {needed}.")
    if same(mine, wanted):
        return Verdict("answer", "passed", "Right.")
    # True or False is often a lesson's own test of the answer, and not what the student typed.
    denial = "Not quite" if isinstance(mine, bool) else f"Not {brief(answer, 20)}"
    return Verdict("answer", "failed", f"{denial}. Look again, or open the hint.")


def _meaning(value: object) -> object:
    value = plain(value)
    if isinstance(value, str):
        move = _A_MOVE.fullmatch(value.strip().replace("0-0-0", "O-O-O").replace("0-0", "O-O"))
        return move[1] if move else value.strip().casefold()
    if isinstance(value, dict):
        return {key: _meaning(item) for key, item in value.items()}
    if isinstance(value, Set):
        return set(map(_meaning, value))
    return tuple(map(_meaning, value)) if isinstance(value, list) else value
