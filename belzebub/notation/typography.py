"""Undo what word processors, web pages and other keyboards do to plain characters."""

import unicodedata

QUOTES = "\"'“”„‟‘’‚‛«»‹›″′´＂"
# Soft hyphens, zero-width characters, direction marks and the selectors that follow emoji.
INVISIBLE = "\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"

# Cyrillic and Greek twins of Latin letters. Capital К and С are absent: in Russian they are
# the knight and the bishop, so that reading them by their looks would move the wrong piece.
_TWINS = dict(zip("асехорОΟοχ×✕✖⨯−⁃⁄∕", "acexopOOoxxxxx--//", strict=True))


class _PlainForms(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in _TWINS:
            form = _TWINS[character]
        elif character in QUOTES:
            form = '"'
        elif category == "Pd":
            form = "-"
        elif category == "Cf" or character == "\u034f" or "\ufe00" <= character <= "\ufe0f":
            form = ""
        else:
            form = unicodedata.normalize("NFKC", character).replace("⁄", "/")
        self[code] = form
        return form


_PLAIN_FORMS = _PlainForms({code: chr(code) for code in range(128)})


def plain(text: str) -> str:
    """`text` with one kind of dash, quote and space, and nothing invisible."""
    return text if text.isascii() else text.translate(_PLAIN_FORMS)


def original_offset(text: str, offset: int) -> int:
    """Where in `text` the character at `offset` in `plain(text)` came from."""
    if text.isascii():
        return offset
    for index, character in enumerate(text):
        if offset <= 0:
            return index
        offset -= len(_PLAIN_FORMS[ord(character)])
    return len(text)


def unix_lines(text: str) -> str:
    """`text` with every kind of line end as a line feed."""
    for line_end in ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"):
        # Looking for one character is far quicker than a replacement that finds nothing.
        if line_end[0] in text:
            text = text.replace(line_end, "\n")
    return text
