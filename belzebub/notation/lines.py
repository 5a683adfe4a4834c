"""Tell from its looks what a line of pasted text is: tags, a position, moves or prose."""

import re
from enum import Enum, auto
from itertools import islice

from belzebub.notation.addresses import ADDRESS, holds_notation
from belzebub.notation.typography import plain
from belzebub.notation.words import LOOKS_LIKE_MOVE, MOVE_SHAPE, Kind, split_word

GLANCE = 500  # So much of a line decides what it is.

# Lines that only frame the notation: code fences, rules, table rules and PGN's % escape.
FRAME = re.compile(
    r"(?:(?:```+|~~~+)[ \t]*[A-Za-z]*|[-=_*|:–— ]{3,200}+|>[> ]{0,200})[ \t]*$|%.*", re.M
)
_TAG = r"""\[\s*\w+\s*["']"""
TAG_START = re.compile(_TAG)
# Where notation starts after a label, as in `Sicilian: 1. e4 c5` or `Moves: e4 e5`.
AFTER_LABEL = re.compile(
    rf"(?P<tag>{_TAG})|(?<![\w.])(?P<number>\d+) ?\.[. ]*{MOVE_SHAPE}(?![^\W_])"
    rf"|(?:(?<=: )|(?<=\bmoves )){MOVE_SHAPE}(?![^\W_])"
)
_RANK = r"[\dKQRBNPkqrbnp♔-♟]{1,9}"
_PLACEMENT = re.compile(
    rf"(?<![^\s\"'`(\[*_|>:=,])(?:[^\s/\"'`(\[*_|>:=,]{{1,20}}(?: ?/ ?[^\s/]{{0,20}}){{5}}"
    rf"|(?=[\d/]*[KQRBNPkqrbnp]|\S+ [wb]\b){_RANK}(?:/{_RANK}){{2,}}(?!\w))"
)
_SLIP = re.compile(r"[a-z]{1,2}|\D{1,5}\d\W*")
_LEADING_DECORATION = re.compile(r"""(?:[\s>"'`_|•◦▪·]|\*(?!\s*$)|[-+]\s)*""")


class Line(Enum):
    """What a line begins with."""

    TAG = auto()
    POSITION = auto()
    ADDRESS = auto()
    FIRST_MOVE = auto()
    MOVES = auto()
    REMARK = auto()  # A heading, or a line commented out.
    PROSE = auto()


STARTS = (Line.TAG, Line.POSITION, Line.ADDRESS, Line.FIRST_MOVE)


def classify(line: str) -> tuple[Line, int]:
    """The kind of a line, and where in `plain(line)` its position or address starts."""
    line = plain(line[:GLANCE])
    margin = _LEADING_DECORATION.match(line)
    start = margin.end() if margin else 0
    if TAG_START.match(line, start):
        return Line.TAG, 0
    if re.match(r"#+ +\S|#+\w|//", line[start:]):
        return Line.REMARK, 0
    # What stands in a comment or a tag says nothing about the line.
    outside = re.split(rf"[{{;]|{_TAG}", line, maxsplit=1)[0]
    if "/" in outside:
        if address := ADDRESS.search(line, 0, len(outside)):
            if holds_notation(line[address.start() :]):
                return Line.ADDRESS, address.start()
        elif (placement := _PLACEMENT.search(outside)) and _is_placement(placement[0]):
            return Line.POSITION, placement.start()
    return _moves_or_prose(line[start:]), 0


def next_notation(text: str, start: int) -> Line | None:
    """The kind of the first line after `start` that is not prose, if one is near."""
    for match in islice(re.finditer(r"\S.*", text[start : start + 5000]), 10):
        if not FRAME.match(match[0]):
            kind, _ = classify(match[0])
            if kind is Line.PROSE and AFTER_LABEL.search(plain(match[0][:GLANCE])):
                return None
            if kind not in (Line.PROSE, Line.REMARK):
                return kind
    return None


def has_prose(line: str) -> bool:
    """Whether a line as short as a title has a plain word in it, and no comment or tag."""
    if len(line) > 100 or re.search(r"[{;\[]", line):
        return False
    return bool(re.search(r"(?<!\S)[^\W\dOo][a-z]{2,}(?![\w-])", line))


def is_mostly_moves(line: str) -> bool:
    """Whether a line is moves with a slip in the first, as in `Ktf3 Nc6`, rather than prose."""
    words = line.split()
    return 2 * sum(bool(re.search(r"[a-h][1-8]\W*$", word)) for word in words) > len(words)


def _is_placement(text: str) -> bool:
    """Tell ranks, even mistyped ones, from a path or a list of words with slashes."""
    return len(re.findall("[1-8KQRBNPkqrbnp♔-♟/ ]", text)) > 0.7 * len(text)


def _moves_or_prose(line: str) -> Line:
    if line.startswith(("{", ";", ")")) or re.match(r"\[\s*(?i:fen|variant|event)\b", line):
        return Line.MOVES
    line = re.sub(r"(?<=[O012]) ?- ?(?=[O01])", "-", re.sub(r"(?<=[♔-♟]) ", "", line))
    words = re.split(r"[{;]", line, maxsplit=1)[0].replace("(", " ").replace(")", " ").split()
    tokens = [
        token for word in words[:6] for token in split_word(word) if token[0] != Kind.DECORATION
    ]
    others = [text for kind, text in tokens if kind is Kind.MOVE]
    numbered = bool(tokens) and tokens[0][0] is Kind.NUMBER
    if others and not LOOKS_LIKE_MOVE.match(others[0]):
        # `1. My best game` and `1997 match` are titles, but `1. xx e5` is moves with a slip.
        is_slip = _SLIP.fullmatch(others[0]) or any(map(LOOKS_LIKE_MOVE.match, others))
        if not (numbered and is_slip) and tokens[0][0] is not Kind.RESULT:
            return Line.PROSE
    if not numbered and len(others) > 1 and re.fullmatch(r"[^\W\d]{4,}", others[1]):
        return Line.PROSE if tokens[0][0] is Kind.MOVE else Line.MOVES  # `d4 openings`.
    if numbered and not others and re.fullmatch(r"\d{4}[\d.\s]*", line):
        return Line.PROSE  # A year or a date.
    return Line.FIRST_MOVE if numbered and tokens[0][1].rstrip(".:") == "1" else Line.MOVES
