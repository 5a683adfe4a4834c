"""The names in a class list, as a text editor, a spreadsheet or a learning platform saves it."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Sequence
from pathlib import Path

from belzebub.engine.errors import InputError, one_of
from belzebub.notation import InputWarning
from belzebub.notation.files import text_of

_FULL = ("fullname", "studentname", "student", "students", "name", "names", "imięinazwisko")
_FIRST = ("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre", "imię")
_LAST = (
    *("lastname", "familyname", "surname", "last", "nachname", "nom", "apellido", "apellidos"),
    *("nazwisko", "name"),
)
_OTHER = ("username", "login", "studentid", "id", "idnumber", "email", "emailaddress")
_NOT_STUDENTS = ("pointspossible", "studenttest")  # Rows that Canvas adds to its gradebook.


def tidy(name: str) -> str:
    """A name in one spelling, however a keyboard or file encoded its accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def read_class_list(path: Path, column: str | None, encoding: str | None) -> list[str]:
    """One name a line, or a table: with headings, its name columns; without, all its words."""
    notes: list[str] = []
    text = text_of(path, encoding, notes)
    for note in notes:
        warnings.warn(note, InputWarning, stacklevel=2)
    lines = [line for line in text.splitlines() if line.strip(" \t,;")]
    lines = [line for line in lines if not re.match(r"\s*#[^,;\t]*$|sep=.$", line)]
    first = re.sub('"[^"]*"', "", lines[0]) if lines else ""
    # A tab or a semicolon is never part of a name, as a comma may be.
    delimiter = next((mark for mark in "\t;," if mark in first), "\t")
    try:
        table = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = [[tidy(cell) for cell in row] for row in table]
    except csv.Error as error:
        raise InputError(f"cannot read {path} as a class list: {error}") from None

    chosen = _name_columns(rows[0], column) if rows else []
    if chosen:
        names = [tidy(" ".join(row[n] for n in chosen if n < len(row))) for row in rows[1:]]
    else:
        names = [_words(row, ", " if delimiter == "," else " ") for row in rows]
    names = [name for name in names if name and _key(name) not in _NOT_STUDENTS]
    if not names:
        raise InputError(f"{path} holds no names")
    return names


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _name_columns(headings: Sequence[str], column: str | None) -> list[int]:
    keys = [_key(heading) for heading in headings]
    if column is not None:
        if _key(column) not in keys:
            one_of("column", column, headings)
        return [keys.index(_key(column))]
    full, first, last, other = (
        [keys.index(name) for name in names if name in keys][:1]
        for names in (_FULL, _FIRST, _LAST, _OTHER)
    )
    return first + last if first and last else full or first or last or other


def _words(row: Sequence[str], between: str) -> str:
    """A row's name, without its numbers and addresses unless they are all that it has."""
    cells = [cell for cell in row if cell]
    words = [cell for cell in cells if not re.search(r"@|^\S*\d\S*$", cell)]
    return between.join(words or cells[:1])
