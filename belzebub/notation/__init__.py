"""Read positions, moves and games as people really paste and save them."""

from belzebub.notation.read import (
    EpdRecord,
    InputWarning,
    Source,
    read_epd,
    read_games,
    read_move,
    read_position,
)

__all__ = [
    "EpdRecord",
    "InputWarning",
    "Source",
    "read_epd",
    "read_games",
    "read_move",
    "read_position",
]
