"""Read PGN tags, and the starting position that they describe."""

import re
from collections.abc import Mapping

import chess

from belzebub.engine.errors import InputError
from belzebub.notation.boards import not_standard_chess
from belzebub.notation.fen import read_fen
from belzebub.notation.problems import MAX_LINE, Notes, located, quoted
from belzebub.notation.typography import INVISIBLE, QUOTES, plain

_GAP = rf"[\s{INVISIBLE}]*+"
_NAME = rf"\[{_GAP}([A-Za-z0-9][A-Za-z0-9_+#=:{INVISIBLE}-]*+){_GAP}"
_STRICT = re.compile(rf'{_NAME}"((?>(?:[^"\\\n]++|\\.)*))"{_GAP}\]')
# Any quotes, unescaped ones inside, and a value that e-mail has wrapped once.
_LOOSE = re.compile(rf"{_NAME}[{QUOTES}]([^\n]*?|[^\n]*+\n[^\n]*?)[{QUOTES}]{_GAP}\]")
_ANOTHER_TAG = re.compile(rf"\[\w+\s*[{QUOTES}]")
# Tags that change the meaning of a game must not be missed for their letter case.
_KNOWN = ("FEN", "SetUp", "Variant", "Event", "Site", "Date", "Round", "White", "Black", "Result")
_SPELLINGS = {name.lower(): name for name in _KNOWN}
_STANDARD = ("standard", "chess", "classical", "normal", "from position", "fromposition", "", "?")


def read_tag(text: str, start: int) -> tuple[str, str, int]:
    """The name and the value of the tag at `start`, and where it ends."""
    tag = _STRICT.match(text, start, start + MAX_LINE)
    if not tag:
        tag = _LOOSE.match(text, start, start + MAX_LINE)
        if not tag or _ANOTHER_TAG.search(tag[2]):
            found = quoted(text[start : start + 100].partition("\n")[0])
            raise InputError(
                f'{found} is not a tag. A tag looks like [Name "value"], within a limit of '
                f"{MAX_LINE:,} characters; variations go in (parentheses), comments in {{braces}}"
            )
    name = plain(tag[1])
    value = re.sub(r'\\(["\\])', r"\1", tag[2]) if "\\" in tag[2] else tag[2]
    return _SPELLINGS.get(name.lower(), name), value.replace("\n", " "), tag.end()


def starting_position(tags: Mapping[str, str], notes: Notes) -> chess.Board:
    """The position from which a game with these tags starts."""
    if plain(tags.get("Variant", "")).strip().lower() not in _STANDARD:
        raise not_standard_chess(tags["Variant"])
    if "FEN" not in tags:
        if tags.get("SetUp") == "1":
            notes.append("the SetUp tag promises a FEN tag, but none came: assumed the usual start")
        return chess.Board()
    fen = plain(tags["FEN"]).strip()
    with located("the FEN tag", notes):
        board, end = read_fen(fen, notes)
        if fen[end:].strip(" ;"):
            raise InputError(f"{quoted(fen[end:].strip())} is no part of a FEN. Remove it")
    return board
