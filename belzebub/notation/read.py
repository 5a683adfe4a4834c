"""The doors for input. So far they read clean FEN, EPD and PGN."""

import io
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

from belzebub.engine.errors import InputError, whole_number

Source = str | Path | chess.Board | chess.pgn.GameNode


class InputWarning(UserWarning):
    """Something in the input was assumed or repaired."""


@dataclass(frozen=True)
class EpdRecord:
    """One line of an EPD file."""

    board: chess.Board
    id: str | None
    bm: tuple[chess.Move, ...]
    am: tuple[chess.Move, ...]
    dm: int | None
    operations: dict[str, str]
    line: int


def _text(source: str | Path, encoding: str | None) -> str:
    return source if isinstance(source, str) else source.read_text(encoding or "utf-8-sig")


def read_epd(source: str | Path, *, encoding: str | None = None) -> list[EpdRecord]:
    """Every position of a test suite."""
    records = []
    for number, line in enumerate(_text(source, encoding).splitlines(), 1):
        if line.strip():
            fields = line.replace(";", " ;", 1).split()
            size = 6 if len(fields) > 5 and fields[4].isdigit() else 4
            board = chess.Board(" ".join(fields[:size]))
            parts = [part.split(None, 1) for part in " ".join(fields[size:]).split(";")]
            found = {part[0]: part[-1].strip(' "') for part in parts if part}
            bm, am = (tuple(map(board.parse_san, found.pop(k, "").split())) for k in ("bm", "am"))
            dm = int(found.pop("dm")) if "dm" in found else None
            records.append(EpdRecord(board, found.pop("id", None), bm, am, dm, found, number))
    return records


def read_games(
    source: str | Path, *, language: str | None = None, encoding: str | None = None
) -> list[chess.pgn.Game]:
    """Every game of a text or file."""
    text = _text(source, encoding).strip()
    try:
        if text and text.split()[0].count("/") > 2:
            return [chess.pgn.Game.from_board(record.board) for record in read_epd(text)]
    except ValueError as error:
        raise InputError(str(error)) from None
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    if not games or any(game.errors for game in games):
        raise InputError(f"cannot read {text[:60]!r}")
    return games


def read_position(
    source: Source,
    *,
    game: int | None = None,
    move: int | str | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> chess.Board:
    """A position with its history."""
    if isinstance(source, str | Path):
        games = read_games(source, encoding=encoding)
        source = games[whole_number("game", game or 1, 1, len(games)) - 1]
    if isinstance(source, chess.pgn.GameNode):
        source = (source.end() if isinstance(source, chess.pgn.Game) else source).board()
    if not isinstance(source, chess.Board) or None in map(source.king, chess.COLORS):
        raise InputError(f"not a position with two kings: {source!r}")
    board = source.copy()
    if move is not None:
        text = str(move)
        ply = 0 if text == "start" else 2 * int(text.rstrip(".")) - 2 + text.endswith("...")
        while board.move_stack and board.ply() > ply:
            board.pop()
    return board


def read_move(
    board: chess.Board, move: str | chess.Move, *, language: str | None = None
) -> chess.Move:
    """One legal move."""
    try:
        return board.parse_san(str(move))
    except ValueError as error:
        raise InputError(str(error)) from None
