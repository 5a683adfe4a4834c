"""Annotate a game: search every position, and mark the moves that gave something away."""

import math
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import chess
import chess.pgn

from belzebub.api import Result, display, search
from belzebub.api.progress import Progress
from belzebub.engine.errors import InputError, whole_number
from belzebub.engine.limits import Limits
from belzebub.engine.options import Options
from belzebub.engine.scores import is_mate, moves_to_mate
from belzebub.games.chess.convert import numbered_line, san, score_text
from belzebub.notation import InputWarning, Source, read_games, read_position
from belzebub.play.endings import ending
from belzebub.play.matches.referee import PlayedGame
from belzebub.play.pgn import set_evaluation
from belzebub.trace import Trace, record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

JUDGEMENTS = {"??": 0.15, "?": 0.10, "?!": 0.05}
"""The least loss of expected points that earns each mark."""
_NAGS = {"??": chess.pgn.NAG_BLUNDER, "?": chess.pgn.NAG_MISTAKE, "?!": chess.pgn.NAG_DUBIOUS_MOVE}


def expected_points(score: int) -> float:
    """From 0 to 1, for a score in centipawns. Three pawns up is worth about three quarters.

    Losses are judged on this scale because a pawn matters in a level game, but not a queen up.
    """
    return float(score > 0) if is_mate(score) else 0.5 + math.tanh(score / 550) / 2


@dataclass(frozen=True, repr=False)
class AnnotatedMove:
    """One move of a game, and what the engine thinks of it."""

    ply: int
    """Its index in the annotation, from 0."""
    move: chess.Move
    result: Result
    """The search of the position before the move."""
    score: int
    """Centipawns for White after the move, by the search of the next position."""
    loss: float
    """The expected points, from 0 to 1, that the move gave away against the engine's."""
    _position: chess.Board = field(compare=False)

    @property
    def board(self) -> chess.Board:
        """The position before the move, with its history."""
        return self.result.board or self._position.copy()

    @property
    def san(self) -> str:
        return san(self._position, self.move)

    @property
    def label(self) -> str:
        """The move with its number and its judgement: `24...Qe7??`."""
        return numbered_line(self._position, [self.move]) + self.judgement

    @property
    def mate(self) -> int | None:
        """Moves to mate after the move, negative if it is Black who mates. Else None."""
        return moves_to_mate(self.score)

    @property
    def judgement(self) -> str:
        """`?!`, `?`, `??`, or empty."""
        return next((mark for mark, least in JUDGEMENTS.items() if self.loss >= least), "")

    def __repr__(self) -> str:
        better = f", best was {self.result.san}" if self.judgement else ""
        return f"<AnnotatedMove {self.label}, {_for_white(self.score)}{better}>"


@dataclass(frozen=True, repr=False)
class Annotation:
    """A game with every position searched. It is also the sequence of its `moves`."""

    moves: list[AnnotatedMove]
    final: Result
    """The search of the last position."""
    options: Options
    _source: chess.pgn.Game = field(compare=False)
    _limits: Limits = field(compare=False)

    def __len__(self) -> int:
        return len(self.moves)

    def __iter__(self) -> Iterator[AnnotatedMove]:
        return iter(self.moves)

    def __getitem__(self, ply: int) -> AnnotatedMove:
        return self.moves[ply]

    @property
    def mistakes(self) -> list[AnnotatedMove]:
        """The moves that have a judgement."""
        return [move for move in self.moves if move.judgement]

    @property
    def title(self) -> str:
        """The players, if the game names them."""
        names = [self._source.headers.get(side, "?") for side in ("White", "Black")]
        return "A game" if names == ["?", "?"] else " – ".join(names)

    @property
    def game(self) -> chess.pgn.Game:
        """A copy of the game, with `[%eval]` comments, the marks, and the better lines."""
        game = _copy(self._source)
        game.headers["Annotator"] = "Belzebub"
        following = [*(move.result for move in self.moves[1:]), self.final]
        for node, move, result in zip(list(game.mainline()), self.moves, following, strict=True):
            side = move._position.turn
            set_evaluation(node, move.score if not side else -move.score, not side, result.depth)
            if move.judgement:
                # A move has one mark, and the game's own annotator had the first word.
                if not node.nags & set(range(1, 7)):
                    node.nags.add(_NAGS[move.judgement])
                if not node.parent.has_variation(move.result.move):
                    node.parent.add_line(move.result.pv)
        return game

    def pgn(self) -> str:
        """`game` as text."""
        return self.game.accept(chess.pgn.StringExporter()) + "\n"

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each move, ready for `pandas.DataFrame`. Scores are White's, after it."""
        return [
            {"ply": move.ply, "number": move._position.fullmove_number}
            | {"side": chess.COLOR_NAMES[move._position.turn], "move": move.san}
            | {name: getattr(move, name) for name in ("score", "mate", "loss", "judgement")}
            | {"best": move.result.san, "depth": move.result.depth, "nodes": move.result.nodes}
            for move in self.moves
        ]

    def trace(self, ply: int) -> Trace:
        """Record the very search of the position before move `ply`; at `len(self)`, the last."""
        ply = whole_number("ply", ply, -len(self), len(self))
        result = self.final if ply == len(self) else self.moves[ply].result
        # A search that the clock stopped is the same as one that stops at that node.
        nodes = result.nodes if self._limits.seconds else self._limits.nodes
        board, depth = result.board or chess.Board(), self._limits.depth
        return record(board, depth, nodes=nodes, options=self.options, max_nodes=result.nodes + 1)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the score through the game, with the mistakes marked."""
        from belzebub import plot

        return plot.game(self, ax=ax)

    def explore(self, ply: int = 0) -> Any:
        """A widget, open at move `ply`: the score graph, the board, and each move's search."""
        from belzebub.widgets.review.widget import Review

        return Review(self, ply)

    def _summary(self) -> str:
        marks = [move.judgement for move in self.moves]
        counts = ", ".join(f"{marks.count(mark)} {mark}" for mark in JUDGEMENTS if mark in marks)
        plies = f"{len(self)} {'ply' if len(self) == 1 else 'plies'}"
        return f"{self.title}: {plies}, {counts or 'no mistake found'}"

    def __repr__(self) -> str:
        return f"<Annotation {self._summary()}>"

    def _repr_html_(self) -> str:
        rows = []
        for move in self.mistakes:
            before = move.result.score if move._position.turn else -move.result.score
            scores = _for_white(before), _for_white(move.score)
            rows.append((move.ply, move.label, *scores, move.result.pv_text))
        header = ("Ply", "Move", "White's score before", "After", "Better")
        table = display.table(rows, header) if rows else ""
        return display.beside("", display.paragraph(self._summary()), table)


def annotate(
    game: Source | PlayedGame,
    depth: int | None = None,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    options: Options | None = None,
    progress: bool = True,
) -> Annotation:
    """Search every position of a game's main line, and judge each move by what it lost.

    `game` is PGN or moves, as text or at a `pathlib.Path`; a `chess.pgn` game; a board with
    its history; or a game from a match. The limits are those of `search`, for each position.
    """
    limits = Limits.checked(depth, nodes, seconds)
    source, last = _read_game(game)
    played, board = last.move_stack, last.root()
    if not played:
        raise InputError("there are no moves to annotate. For a single position, use search")

    def appraise(position: chess.Board) -> Result:
        return search(position, **vars(limits), options=options, progress=False)

    moves = []
    with Progress(progress) as line, warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)  # Reading the game has given them once.
        result = appraise(board)
        for ply, move in enumerate(played):
            line.show(f"Annotating ply {ply} of {len(played)}", ply / len(played))
            position = board.copy(stack=False)
            board.push(move)
            reply = appraise(board)
            drawn = ply == len(played) - 1 and (end := ending(board)) and end[0] == "1/2-1/2"
            score = 0 if drawn else -reply.score
            loss = 0.0 if move == result.move else _loss(result.score, score)
            if loss >= min(JUDGEMENTS.values()):
                # Scores swing with who has the last move of a search. So a move is marked only
                # if the engine's own choice still looks better from the same distance.
                better = board.copy()
                better.pop()
                better.push(result.move)
                loss = min(loss, _loss(-appraise(better).score, score))
            for_white = score if position.turn else -score
            moves.append(AnnotatedMove(ply, move, result, for_white, loss, position))
            result = reply
    return Annotation(moves, result, options or Options(), source, limits)


def _loss(best: int, played: int) -> float:
    return max(0.0, expected_points(best) - expected_points(played))


def _read_game(given: Source | PlayedGame) -> tuple[chess.pgn.Game, chess.Board]:
    if isinstance(given, PlayedGame):
        given = given.game
    elif isinstance(given, str | os.PathLike):
        games = read_games(given)
        if not games:
            raise InputError("there is no game to annotate")
        if games[1:]:
            message = f"annotating the first of {len(games)} games. Choose one with read_games"
            warnings.warn(message, InputWarning, stacklevel=3)
        given = games[0]
    last = read_position(given)
    if isinstance(given, chess.pgn.Game):
        return _copy(given), last
    return chess.pgn.Game.from_board(last), last


def _copy(game: chess.pgn.Game) -> chess.pgn.Game:
    return game.accept(chess.pgn.GameBuilder())


def _for_white(score: int) -> str:
    if (mate := moves_to_mate(score)) is None:
        return score_text(score)
    return f"{'White' if score > 0 else 'Black'} mates" + (f" in {abs(mate)}" if mate else "")
