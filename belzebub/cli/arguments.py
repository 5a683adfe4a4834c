"""The arguments that several commands share."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import Any, TypeAlias

import chess

from belzebub.engine.option_text import read_options
from belzebub.engine.options import PRESETS, Options
from belzebub.notation import read_position
from belzebub.notation.files import text_of_stream

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


def add_position(parser: argparse.ArgumentParser) -> None:
    """Add the position, and the ways to pick one from a game."""
    parser.add_argument(
        "position",
        nargs="?",
        default=chess.STARTING_FEN,
        help="a FEN, moves, a PGN or EPD file, or - for standard input (default: the start)",
    )
    parser.add_argument("--game", type=int, help="which game of a file, from 1")
    parser.add_argument("--move", help="stop before this move: 25 for White's, 25... for Black's")
    parser.add_argument("--language", help="the language of the piece letters, such as polish")
    parser.add_argument("--encoding", help="the file's encoding, if it is not detected")


def position(given: argparse.Namespace) -> chess.Board:
    """The position that `add_position` asked for."""
    text = given.position
    source: Any = text
    if text == "-":
        source = text_of_stream(sys.stdin.buffer, "standard input", given.encoding)
    elif os.path.exists(text) or text.lower().endswith((".pgn", ".epd", ".fen", ".txt")):
        source = Path(text)
    return read_position(
        source, game=given.game, move=given.move, language=given.language, encoding=given.encoding
    )


def add_limits(parser: argparse.ArgumentParser) -> None:
    """Add the limits of a search."""
    parser.add_argument("--depth", type=int, help="plies to search")
    parser.add_argument("--nodes", type=int, help="nodes to search at most")
    parser.add_argument("--seconds", type=float, help="seconds to search at most")


def limits(given: argparse.Namespace) -> dict[str, Any]:
    """The limits that `add_limits` asked for, as keyword arguments."""
    return {"depth": given.depth, "nodes": given.nodes, "seconds": given.seconds}


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add the preset and the switches."""
    parser.add_argument("--preset", choices=PRESETS, default="classic", help="default: classic")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="change an option, as in null_move=off or may_pass=ada.py:may_pass; may be repeated",
    )


def options(given: argparse.Namespace) -> Options:
    """The options that `add_options` asked for."""
    return read_options([given.preset, *given.set])
