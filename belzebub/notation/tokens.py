"""A token, and a place in a text from which tokens are taken."""

import re
from dataclasses import dataclass

import chess

from belzebub.notation.problems import Notes
from belzebub.notation.words import Kind


@dataclass(slots=True)
class Token:
    """A piece of the input."""

    kind: Kind
    text: str
    line: int
    gap: int  # Line ends since the last token: 1 starts a line, and 2 or more follow a blank one.
    value: str = ""  # A tag's value.
    board: chess.Board | None = None
    operations: dict[str, str] | None = None
    notes: Notes | None = None
    error: str | None = None


class Cursor:
    """A place in a text. It counts lines as it moves on."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0
        self.line = 1
        self.gap = 2
        self.last: Kind | None = None  # The last token that tells where in a game we are.

    def token(self, kind: Kind, text: str) -> Token:
        """A token that stands here."""
        token = Token(kind, text, self.line, self.gap)
        if kind is not Kind.DECORATION:
            self.gap = 0
        if kind in (Kind.TAG, Kind.POSITION, Kind.NUMBER, Kind.MOVE, Kind.RESULT):
            self.last = kind
        return token

    def take(self, kind: Kind, end: int) -> Token:
        """The text up to `end`, as a token."""
        token = self.token(kind, self.text[self.offset : end])
        self.line += token.text.count("\n")
        self.offset = end
        return token

    def fault(self, kind: Kind, end: int, message: str) -> Token:
        """The text up to `end`, as a token that is an error if its game is read."""
        token = self.take(kind, end)
        token.error = message
        return token

    def advance(self, end: int) -> None:
        """Pass over blank space."""
        line_ends = self.text.count("\n", self.offset, end)
        self.line += line_ends
        self.gap += line_ends
        self.offset = end

    def match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        """What a pattern that cannot fail finds here."""
        match = pattern.match(self.text, self.offset)
        assert match, "the pattern matches the empty text too"
        return match

    def line_end(self) -> int:
        """Where this line ends."""
        end = self.text.find("\n", self.offset)
        return end if end >= 0 else len(self.text)

    def rest_of_line(self, limit: int) -> str:
        """At most `limit` characters of this line."""
        return self.text[self.offset : self.offset + limit].partition("\n")[0]
