"""The rules of each game, and what the search and the views need to know of it."""

from belzebub.games.connect_four import ConnectFour
from belzebub.games.game import Game
from belzebub.games.tic_tac_toe import TicTacToe

__all__ = ["ConnectFour", "Game", "TicTacToe"]
