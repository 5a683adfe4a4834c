"""Split a word of movetext, such as `12...Nxe4!?±`, into its tokens."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from belzebub.notation.moves import NULL_MOVES


class Kind(Enum):
    """What a token is."""

    TAG = auto()
    POSITION = auto()  # A FEN or EPD line.
    NUMBER = auto()  # `12.`, `12...`, `12` or `...`.
    MOVE = auto()  # Or any word that is nothing else, so that reading it reports it.
    NAG = auto()
    COMMENT = auto()
    OPEN = auto()
    CLOSE = auto()
    RESULT = auto()
    TEXT = auto()  # A title, or other prose around a game.
    PLY = auto()  # Where an address opens its game.
    DECORATION = auto()  # Quotes, commas, Markdown, and a book's `(D)` for a diagram.


# The numeric annotation glyph (NAG) of each sign. Signs that favour a side are White's.
GLYPHS = {
    **{"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13},
    **{"⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16},
    **{"∓": 17, "-/+": 17, "+-": 18, "-+": 19, "+--": 20, "--+": 21, "⨀": 22, "⊙": 22},
    **{"○": 26, "⟳": 32, "↑": 36, "→": 40, "=∞": 44, "=/∞": 44, "⇆": 132, "⇄": 132},
    **{"⨁": 138, "⊕": 138, "∆": 140, "Δ": 140, "∇": 141, "⌓": 142, "≥": 142, ">=": 142},
    **{"≤": 143, "<=": 143, "->": 40, "<=>": 132, "~": 13, "~~": 13},
}
# An editor's remark, a novelty and a diagram. Being letters, they count only if no word goes on.
LETTER_GLYPHS = {"RR": 145, "N": 146, "TN": 146, "D": 201}
DOUBLE_FORFEIT = "0-0"  # It is scanned as a move, since only the game can tell it from castling.
_SPELLINGS = {
    "1-0": "1-0 1:0 1-O 1F-0F +:-",
    "0-1": "0-1 0:1 O-1 0F-1F -:+",
    "1/2-1/2": "1/2-1/2 1/2 1/2:1/2 0.5-0.5",
    "*": "*",
    DOUBLE_FORFEIT: "0:0 0F-0F -:- -/-",
    "1-1": "1-1",
    "1/2-0": "1/2-0 1/2:0",
    "0-1/2": "0-1/2 0:1/2",
}
RESULTS = {form: result for result, forms in _SPELLINGS.items() for form in forms.split()}


def _any_of(signs: list[str]) -> str:
    return "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))


_PIECE = r"(?:[^\W\d_]|[♔-♟])"
# The shape of a move in any language. It is generous: a mistyped move must not pass for prose.
MOVE_SHAPE = (
    rf"(?:(?:[KК]p|{_PIECE})?[a-hA-H]?[1-8]?[-xX:]?[a-hA-H]\d"
    rf"(?:[=/]?\({_PIECE}\)|[=/]?{_PIECE}(?!\.p))?"
    r"|[Oo0]-[Oo0](?:-[Oo0])?|OOO?|[a-h]x[a-h](?![1-8]))"
)
LOOKS_LIKE_MOVE = re.compile(rf"(?<![^\W_]){MOVE_SHAPE}(?:e\.?p)?(?![^\W_])")

_SIGN = _any_of(list(GLYPHS))
_NOVELTY = r"T?N(?![\w:-])"
# In `b6N` and `Rb8N` the N marks a novelty. In `b8N` it is a knight.
_PROMOTES = r"[Pp♙♟]?(?:(?:[a-h][27]?[-x:]?)?[a-h]|(?:[A-H][27]?[-X:]?)?[A-H])[18]N(?!T?N)"
_TOKEN = re.compile(
    rf"(?P<RESULT>(?:{_any_of([result for result in RESULTS if result != '*'])})(?![\w/-]))"
    rf"|(?P<MOVE>(?:{_any_of(list(NULL_MOVES))}|000?)(?![\w+-])"
    rf"|(?!{_PROMOTES}){MOVE_SHAPE}[+#]*(?<!T)(?={_NOVELTY})"
    rf"|{MOVE_SHAPE}:?(?:[+#†‡](?![-=/]))*(?:e\.?p\.?[+#]*)?(?![^\W\d_]|\d(?!\d*\.|[-/]\d)))"
    r"|(?P<NUMBER>[0-9]{1,6}(?:\.+|:|(?![\w/-]))|\.{2,})"
    rf"|(?P<NAG>\$[0-9]{{1,3}}(?!\d)|{_SIGN}|{_NOVELTY}|D(?![\w:-])|RR(?![^\W\d]))"
    r"|(?P<DECORATION>\(D\)|\*\*+|\*(?=\w)|[\"'`_,.|]+|\\(?=\.|$)|e\.?p\b\.?|[+#†‡]+$)"
    r"|(?P<STAR>\*)"
)


def split_word(word: str) -> Iterator[tuple[Kind, str]]:
    """The tokens of a word in plain typography. Together they cover every character of it."""
    start = 0
    while start < len(word):
        match = _TOKEN.match(word, start)
        if not match:
            yield Kind.MOVE, word[start:].rstrip(",.!?") or word[start:]
            return
        yield Kind.__members__.get(match.lastgroup or "", Kind.RESULT), match[0]
        start = match.end()
