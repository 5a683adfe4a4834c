"""Modules that students' notebooks import under a name that they had in an earlier release."""

import importlib
import sys

MOVED = {
    "engine.board": "games.chess.board",
    "engine.movegen": "games.chess.movegen",
    "engine.ordering": "games.chess.ordering",
}


def keep_old_names() -> None:
    """Make each old name import the very module that has taken its place."""
    for old, new in MOVED.items():
        module = sys.modules[f"belzebub.{old}"] = importlib.import_module(f"belzebub.{new}")
        package, _, name = old.rpartition(".")
        setattr(importlib.import_module(f"belzebub.{package}"), name, module)
