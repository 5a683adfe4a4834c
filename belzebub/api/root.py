"""Where a search starts, and how its moves and scores are written: for chess or for a `Tree`."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import chess
import chess.pgn

from belzebub.engine.errors import InputError, whole_number
from belzebub.games.chess import convert
from belzebub.games.chess.moves import ALL_MOVES, Move
from belzebub.games.chess.position import Game
from belzebub.games.tree import Branch, Tree, TreeGame
from belzebub.notation import Source, read_move, read_position

Position: TypeAlias = Source | chess.Board | chess.pgn.GameNode | Tree
AnyMove: TypeAlias = Any
"""A `chess.Move`, or in a `Tree` the index of a child."""


class ChessRoot:
    """A chess position. Every `line` is a sequence of public moves from it."""

    def __init__(self, board: chess.Board) -> None:
        self.position = board

    def game(self) -> Game:
        """A new engine board at the root."""
        return convert.engine_board(self.position)

    def public_move(self, number: int) -> AnyMove:
        """The move, as users know it, that has this `number` in the engine."""
        return convert.chess_move(ALL_MOVES[number])

    def engine_move(self, move: AnyMove) -> Move:
        """The engine's object for a public move."""
        return convert.engine_move(move)

    def board(self, line: Iterable[AnyMove], *, history: bool = True) -> chess.Board:
        """A new board, at the end of `line`."""
        board = self.position.copy(stack=history)
        for move in line:
            board.push(move)
        return board

    def legal_moves(self, line: Sequence[AnyMove]) -> list[AnyMove]:
        """The moves that could follow `line`."""
        return list(self.board(line, history=False).legal_moves)

    def read_move(self, line: Sequence[AnyMove], move: object) -> AnyMove:
        """A user's move, as text or an object, which must be legal after `line`."""
        return read_move(self.board(line, history=False), move)  # type: ignore[arg-type]

    def names(self, line: Sequence[AnyMove], moves: Iterable[AnyMove]) -> list[str]:
        """The name of each of `moves`, played one after another at the end of `line`."""
        return convert.san_line(self.board(line, history=False), moves)

    def line_text(self, line: Sequence[AnyMove], moves: Iterable[AnyMove]) -> str:
        """The same, as one text."""
        return convert.numbered_line(self.board(line, history=False), moves)

    def player(self, ply: int) -> str:
        """Who is to move at this ply."""
        return convert.COLOUR_NAMES[(self.position.turn + ply) % 2]

    def score_text(self, score: int, ply: int = 0) -> str:
        """A score at this ply, in words."""
        return convert.score_text(score, mate_in_plies=ply > 0)


class TreeRoot:
    """A `Tree`, with the methods of `ChessRoot`."""

    def __init__(self, tree: Tree) -> None:
        self.position = tree

    def game(self) -> Game:
        return TreeGame(self.position)

    def public_move(self, number: int) -> AnyMove:
        return number

    def engine_move(self, move: AnyMove) -> Any:
        return Branch(move)

    def board(self, line: Iterable[AnyMove], *, history: bool = True) -> None:
        return None

    def legal_moves(self, line: Sequence[AnyMove]) -> list[AnyMove]:
        node = self.position.at(line)
        return [] if isinstance(node, int) else list(range(len(node)))

    def read_move(self, line: Sequence[AnyMove], move: object) -> AnyMove:
        if isinstance(move, str) and move.removeprefix("child").strip().isdecimal():
            move = int(move.removeprefix("child"))
        return whole_number("a move in this Tree", move, 0, len(self.legal_moves(line)) - 1)

    def names(self, line: Sequence[AnyMove], moves: Iterable[AnyMove]) -> list[str]:
        return [f"child {index}" for index in moves]

    def line_text(self, line: Sequence[AnyMove], moves: Iterable[AnyMove]) -> str:
        return " → ".join(self.names(line, moves))

    def player(self, ply: int) -> str:
        return "MIN" if ply % 2 else "MAX"

    def score_text(self, score: int, ply: int = 0) -> str:
        return convert.score_text(score, pawns=False)


Root: TypeAlias = ChessRoot | TreeRoot


def read_root(position: Position) -> Root:
    """The root for anything that a user may give as a position."""
    return TreeRoot(position) if isinstance(position, Tree) else ChessRoot(read_position(position))


def read_board(position: Position, purpose: str) -> chess.Board:
    """The board for a position, where only chess will do."""
    if isinstance(position, Tree):
        raise InputError(f"{purpose} needs a chess position, not a Tree")
    return read_position(position)
