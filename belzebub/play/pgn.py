"""Writing PGN: scores as `[%eval]` comments."""

import chess
import chess.pgn
from chess.engine import Cp, Mate, PovScore

from belzebub.engine.bounds import WORDS, flipped
from belzebub.engine.scores import moves_to_mate


def set_evaluation(
    node: chess.pgn.GameNode,
    score: int,
    side: chess.Color,
    depth: int | None,
    *,
    bound: str | None = "exact",
    after_move: bool = False,
) -> None:
    """Note a score of `side`'s. With `after_move`, it was found before the node's move.

    `[%eval]` cannot say that a score is only a bound, so words after it do. A guess is left out.
    """
    mate = moves_to_mate(score)
    if after_move and mate is not None and mate > 0:
        mate -= 1
    if mate != 0 and bound is not None:  # PGN has no score for a game that is over.
        node.set_eval(PovScore(Cp(score) if mate is None else Mate(mate), side), depth)
        if bound != "exact":
            add_comment(node, WORDS[bound if side else flipped(bound)])


def add_comment(node: chess.pgn.GameNode, text: str) -> None:
    """Add to a node's comments, which chess 1 and chess 2 keep in different ways."""
    node.add_line([], comment=text)
