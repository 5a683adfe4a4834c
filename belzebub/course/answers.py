"""The check for an exercise whose answer is a value, not a function."""

import re

from belzebub.course.checks.verdict import Verdict

_A_MOVE = re.compile(r"(?:\d+\.+)?([KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?")


def check_answer(answer: object, right: object) -> Verdict:
    """Compare your `answer` with the `right` one, without giving it away. None means not yet.

    A move's number and check sign do not matter, and nor does list or tuple.
    """
    if answer is None or answer is ...:
        return Verdict("answer", "unwritten", "Not answered yet.")
    mine, wanted = _plain(answer), _plain(right)
    if isinstance(wanted, set) and isinstance(mine, list):
        mine = set(map(repr, mine))
    if _kind(mine) != _kind(wanted):
        return Verdict("answer", "failed", f"Not quite: the answer is {_kind(wanted)}.")
    if mine == wanted:
        return Verdict("answer", "passed", "Right.")
    return Verdict("answer", "failed", f"Not {answer!r}. Look again, or open the hint.")


def _plain(value: object) -> object:
    if isinstance(value, str):
        move = _A_MOVE.fullmatch(value.strip())
        return move[1] if move else value.strip().casefold()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return {repr(_plain(item)) for item in value}
    return value


def _kind(value: object) -> str:
    kinds = {bool: "True or False", int: "a number", float: "a number", str: "text, in quotes"}
    return kinds.get(type(value), f"a {type(value).__name__}")
