"""Read positions, moves and games as people really paste and save them.

`read` holds the entrances. A source goes through `files` (bytes to text), `scanner` (text to
tokens), `splitting` (tokens to games) and `games` (a game's tokens to its moves).

python-chess judges every move, places the pieces and grows the game tree. What is here by hand
takes the mess that it refuses, and reports what it would skip in silence.
"""

from belzebub.notation.epd import EpdRecord, read_epd
from belzebub.notation.problems import InputWarning
from belzebub.notation.read import Source, read_game, read_games, read_move, read_position

__all__ = [
    "EpdRecord",
    "InputWarning",
    "Source",
    "read_epd",
    "read_game",
    "read_games",
    "read_move",
    "read_position",
]
