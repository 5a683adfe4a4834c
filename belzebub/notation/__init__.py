"""Read positions, moves and games as people really paste and save them."""

from belzebub.notation.epd import EpdRecord, read_epd
from belzebub.notation.problems import InputWarning
from belzebub.notation.read import Source, read_games, read_move, read_position

__all__ = [
    "EpdRecord",
    "InputWarning",
    "Source",
    "read_epd",
    "read_games",
    "read_move",
    "read_position",
]
