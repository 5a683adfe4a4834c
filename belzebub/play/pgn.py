"""Writing PGN: scores as `[%eval]` comments, and a file that only ever grows."""

import os
from pathlib import Path

import chess
import chess.pgn
from chess.engine import Cp, Mate, PovScore

from belzebub.engine.errors import InputError
from belzebub.engine.scores import moves_to_mate


def set_evaluation(
    node: chess.pgn.GameNode,
    score: int,
    side: chess.Color,
    depth: int | None,
    *,
    after_move: bool = False,
) -> None:
    """Note a score of `side`'s. With `after_move`, it was found before the node's move."""
    mate = moves_to_mate(score)
    if after_move and mate is not None and mate > 0:
        mate -= 1
    if mate != 0:  # PGN has no score for a game that is over.
        node.set_eval(PovScore(Cp(score) if mate is None else Mate(mate), side), depth)


def append(path: str | os.PathLike[str], game: chess.pgn.Game | None = None) -> None:
    """Add a game to the end of a file. With no game, only make sure that this can be done."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"pgn must be the path of a file, not {path!r}")
    try:
        with Path(path).expanduser().open("a+b") as file:
            if game is None:
                return
            file.seek(max(0, file.seek(0, os.SEEK_END) - 2))
            last = file.read()
            gap = "" if last in (b"", b"\n\n") else "\n" if last.endswith(b"\n") else "\n\n"
            text = game.accept(chess.pgn.StringExporter())
            file.write(f"{gap}{text}\n\n".encode(errors="replace"))
    except OSError as error:
        raise InputError(f"cannot write games to {path}: {error.strerror or error}") from None
