"""Get the text of a source, in whatever encoding it was saved."""

import codecs
import os
import re
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from belzebub.engine.errors import InputError
from belzebub.notation.problems import MAX_SIZE, Notes, quoted
from belzebub.notation.typography import unix_lines

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich text document",
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"BZh9": "compressed with bzip2",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
}
# The right code page is the one in which each word's accents belong to a single language.
_ALPHABETS = {
    "cp1252": ["àâæçèéêëîïôùûü", "äöüß", "áéíñóúü", "àáâãçéêíóôõú", "åæøäöé", "áðéíóúýþæö", "ìò"],
    "cp1250": ["ąćęłńóśźż", "áäčďéěíĺľňóôřšťúůýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äöüß"],
}
_HEAD = 250_000  # Bytes: room for the first game of almost any file.
_SIGNS = "½±×…–—“”„‘’«»†‡•\xa0\xad"
_FILE_NAME = re.compile(r"[^\n\[{]*\.(pgn|epd|fen|txt)[\"']?", re.IGNORECASE)


def text_of(source: object, encoding: str | None, notes: Notes) -> str:
    """The text of a string or a file, with line feeds for line ends."""
    if isinstance(source, os.PathLike):
        path = Path(os.fsdecode(source))
        return unix_lines(_decode(_read(path), path, encoding, notes))
    if not isinstance(source, str):
        raise InputError(f"the source must be text or a pathlib.Path, not {type(source).__name__}")
    if len(source) > MAX_SIZE:
        raise InputError(f"the text is too long: the limit is {MAX_SIZE:,} characters")
    return unix_lines(source)


def text_of_stream(stream: BinaryIO, name: str, encoding: str | None) -> str:
    """The text that arrives on a stream such as standard input, decoded as a file's would be."""
    return _decode(stream.read(MAX_SIZE + 1), Path(name), encoding, [])


def head_of(source: object, encoding: str | None) -> str | None:
    """The first lines of a large file, or None if the source is anything else."""
    if not isinstance(source, os.PathLike):
        return None
    path = Path(os.fsdecode(source))
    try:
        if not _HEAD < path.stat().st_size <= MAX_SIZE:
            return None
        with path.open("rb") as file:
            data = file.read(_HEAD)
        return unix_lines(_decode(data[: data.rindex(b"\n")], path, encoding, []))
    except (OSError, ValueError):
        return None  # Reading the whole file will succeed, or say why it cannot.


def refuse_file_name(source: object) -> None:
    """A string is never opened as a file. Say so to one who seems to expect it."""
    if isinstance(source, str) and len(source) < 1000 and "://" not in source:
        name = source.strip()
        if _FILE_NAME.fullmatch(name):
            raise InputError(
                f"{quoted(name, 200)} looks like a file name, but a string is read as chess "
                f"notation. To read the file, pass pathlib.Path({quoted(name, 200)})"
            ) from None


def _read(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if size <= MAX_SIZE:
            with path.open("rb") as file:
                # A pipe has no size, so the limit is checked again on what arrives.
                data = file.read(size or MAX_SIZE + 1)
            if len(data) <= MAX_SIZE:
                return data
    except (OSError, ValueError) as error:
        reason = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise InputError(f"cannot read {path}: {reason}") from None
    raise InputError(f"{path} is too large: the limit is {MAX_SIZE:,} bytes. Split the file")


def _decode(data: bytes, path: Path, encoding: str | None, notes: Notes) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(f"{path} is {kind}. Unpack it, or save it as plain text")
    if encoding is None:
        encoding = _evident_encoding(data)
    if encoding is None:
        if b"\0" in data[:1000]:
            raise InputError(f"{path} is not a text file. Export the games as PGN")
        try:
            return data.decode("utf-8")
        except UnicodeDecodeError:
            return _decode_code_page(data, path, notes)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise InputError(
            f"{path} is not valid {encoding} ({error}). Pass the right encoding=, or save as UTF-8"
        ) from None
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"encoding cannot be {encoding!r}. It may be a name such as 'utf-8' or 'cp1250'"
        ) from None


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Notation is mostly ASCII, so in UTF-16 without a mark every other byte is zero.
    head = data[:4000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_code_page(data: bytes, path: Path, notes: Notes) -> str:
    """Guess the Windows code page from the first words that are not ASCII."""
    accented = re.finditer(rb"[\x80-\xff][A-Za-z\x80-\xff]{0,30}", data)
    words = [match[0] for match in islice(accented, 200)]

    def plausible_words(page: str) -> int:
        texts = [word.decode(page, "replace").lower() for word in words]
        if page == "cp1251":
            # Any bytes look Cyrillic, but only Cyrillic has long runs of them: they count double.
            return 2 * sum(bool(re.search("[а-яё]{4}", text)) for text in texts)
        accents = [{c for c in text if not c.isascii() and c not in _SIGNS} for text in texts]
        alphabets = [set(letters) for letters in _ALPHABETS[page]]
        return sum(any(found <= alphabet for alphabet in alphabets) for found in accents if found)

    page = max(("cp1252", "cp1250", "cp1251"), key=plausible_words)
    text = data.decode(page, "replace")
    if text != data.decode("cp1250" if page == "cp1252" else "cp1252", "replace") or "�" in text:
        notes.append(f"{path} is not UTF-8: assumed {page}. If names look wrong, pass encoding=")
    return text
