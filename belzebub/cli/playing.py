"""`belzebub match`, `solve`, `uci` and `xboard`."""

from __future__ import annotations

import argparse
import re
import runpy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from belzebub.cli import arguments
from belzebub.engine.errors import InputError, one_of
from belzebub.engine.option_text import read_options
from belzebub.engine.options import PRESETS

if TYPE_CHECKING:
    from belzebub.play import Player

_PLAYERS = """\
A player is a preset or an outside engine, and then any settings, with commas between:
  modern
  classic,null_move=off,name=Cautious
  classic,evaluate=ada.py:evaluate
  uci:stockfish,UCI_LimitStrength=true,UCI_Elo=1400
  xboard:fairymax,depth=3
Settings alone change the engine of --preset and --set, which also fills any empty seat.
Three or more players make a round robin."""


def register(commands: arguments.Commands) -> None:
    parser = commands.add_parser(
        "match",
        help="play a match or a round robin",
        epilog=_PLAYERS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("players", nargs="*", metavar="PLAYER", help="see below")
    parser.add_argument("--games", type=int, help="for each two players (20; in a round robin, 2)")
    arguments.add_limits(parser)
    parser.add_argument("--clock", metavar="BASE+INC", help="seconds a game and a move: 10+0.1")
    parser.add_argument("--openings", type=Path, help="a PGN or EPD file (default: built in)")
    parser.add_argument("--processes", type=int, help="games at once (default: one on each core)")
    parser.add_argument("--pgn", type=Path, help="a file to which each finished game is added")
    parser.add_argument("--adjudicate", action="store_true", help="end decided games early")
    parser.add_argument("--timeout", type=float, help="seconds until a player counts as hung")
    parser.add_argument(
        "--sprt",
        nargs=2,
        type=float,
        metavar=("ELO0", "ELO1"),
        help="stop when it is clear which of two leads the first player has: 0 20",
    )
    arguments.add_options(parser)
    parser.set_defaults(run=_match)

    parser = commands.add_parser("solve", help="run an EPD test suite and list the misses")
    parser.add_argument("suite", type=Path, help="an EPD file with bm, am or dm operations")
    arguments.add_limits(parser)
    arguments.add_options(parser)
    parser.set_defaults(run=_solve)

    for name, title in ("xboard", "WinBoard"), ("uci", "UCI"):
        parser = commands.add_parser(name, help=f"be a {title} engine, for a chess interface")
        arguments.add_options(parser)
        parser.set_defaults(run=_serve, protocol=name)


def _match(given: argparse.Namespace) -> None:
    from belzebub.play import match, tournament

    texts = given.players + [""] * (2 - len(given.players))
    players = [_player(text, given) for text in texts]
    names = ("games", "openings", "processes", "pgn", "adjudicate", "timeout", "sprt")
    terms = {name: getattr(given, name) for name in names if getattr(given, name) is not None}
    terms |= arguments.limits(given) | {"clock": _clock(given.clock)}
    result = tournament(players, **terms) if players[2:] else match(players[0], players[1], **terms)
    print(result)
    if result.interrupted:
        raise KeyboardInterrupt


def _clock(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    base, _, increment = text.partition("+")
    try:
        return float(base), float(increment or 0)
    except ValueError:
        raise InputError(f"--clock must be seconds, like 60 or 10+0.1, not {text!r}") from None


def _player(text: str, given: argparse.Namespace) -> Player:
    from belzebub.play import Player

    head, *parts = (part.strip() for part in text.split(","))
    outside = re.fullmatch(r"(uci|xboard):(.*)", head)
    if not outside and "=" in head:
        head, parts = "", [head, *parts]
    own: dict[str, Any] = {}
    settings = {}
    for part in parts:
        name, equals, value = (each.strip() for each in part.partition("="))
        if not equals:
            raise InputError(f"a player's setting is NAME=VALUE, like null_move=off, not {part!r}")
        if reader := {"name": str, "depth": int, "nodes": int, "seconds": float}.get(name):
            try:
                own[name] = reader(value)
            except ValueError:
                raise InputError(f"a player's {name} must be a number, not {value!r}") from None
        else:
            settings[name] = value
    if outside:
        switches = {"true": True, "false": False}
        values = {name: switches.get(value.lower(), value) for name, value in settings.items()}
        return Player(command=outside[2], protocol=outside[1], settings=values, **own)
    if head:
        one_of("a player that is not uci:COMMAND or xboard:COMMAND", head, PRESETS)
    functions = {
        name: _function(name, settings.pop(name))
        for name in ("evaluate", "order")
        if name in settings
    }
    changes = ([] if head else given.set) + [f"{name}={value}" for name, value in settings.items()]
    options = read_options([head or given.preset, *changes])
    return Player(options=options.replace(**functions), **own)


def _function(option: str, text: str) -> object:
    """The function that `FILE.py:NAME` names. Without a name, it is called as the option is."""
    named = re.fullmatch(r"(.+):(\w+)", text)
    path, name = named.groups() if named else (text, option)
    try:
        defined = runpy.run_path(path)
    except Exception as error:
        raise InputError(f"cannot load {path}: {type(error).__name__}: {error}") from None
    if name not in defined:
        raise InputError(f"{path} defines no function {name!r}")
    return defined[name]


def _solve(given: argparse.Namespace) -> None:
    from belzebub.play import solve

    result = solve(given.suite, **arguments.limits(given), options=arguments.options(given))
    print(result)
    if result.interrupted:
        raise KeyboardInterrupt


def _serve(given: argparse.Namespace) -> None:
    from belzebub.play.protocols.uci import Uci
    from belzebub.play.protocols.xboard import Xboard

    (Uci if given.protocol == "uci" else Xboard)(arguments.options(given)).serve()
