"""Where the search looks deeper, and where it gambles on looking less deeply."""

from belzebub.engine.scores import INFINITY, MAX_DEPTH, is_mate
from belzebub.games.chess.exchange import gain
from belzebub.games.chess.moves import PASS, Move
from belzebub.games.chess.position import Chess
from belzebub.games.chess.rules import has_only_pawns

FIRST_NULL_ITERATION = 4
"""Shallower searches are cheap, and run without null move, so they never miss a mate in two."""

FUTILITY_DEPTH = 3
FUTILITY_MARGIN = 100
"""What a ply of quiet play is assumed to change at most, in centipawns: a pawn."""
DELTA_MARGIN = 150
"""What a capture is assumed to win at most beyond its victim."""


def may_extend(ply: int, depth: int) -> bool:
    """A check is extended below the root and before quiescence, but not without end."""
    return ply > 0 and depth >= 0 and ply + depth < MAX_DEPTH


def may_pass(board: Chess, ply: int, depth: int, beta: int) -> bool:
    """Is a null move both sound and promising here?"""
    return (
        ply > 0
        and depth >= 2
        and ply + depth >= FIRST_NULL_ITERATION
        and board.check is None  # Passing in check would lose the king.
        and board.history[-1] is not PASS  # Two passes running would search nothing.
        and not has_only_pawns(board)  # With only pawns, zugzwang is common.
        and not is_mate(beta)  # A pass can neither prove a mate nor disprove one.
        and board.evaluate() >= beta  # A side that is behind will not catch up by passing.
    )


def depth_after_pass(depth: int) -> int:
    """A pass is searched two plies less deeply than a move; three, far from the leaves."""
    reduction = 2 if depth < 6 else 3
    return max(0, depth - 1 - reduction)


def may_scout(depth: int, alpha: int, beta: int) -> bool:
    """Can a narrower window save anything? Near the horizon, searching twice costs more."""
    return depth >= 3 and beta > alpha + 1


def quiet_range(board: Chess, ply: int, depth: int, alpha: int, beta: int) -> tuple[int, int]:
    """The least and the most that quiet play is expected to score from here."""
    if ply == 0 or depth > FUTILITY_DEPTH or board.check is not None:
        return -INFINITY, INFINITY
    if is_mate(alpha) or is_mate(beta):
        return -INFINITY, INFINITY
    score, margin = board.evaluate(), FUTILITY_MARGIN * depth
    # The floor skips every move, checks included, so it needs more room. It is a kind of pass.
    floor = -INFINITY if has_only_pawns(board) else score - margin * depth
    return floor, score + margin


def capture_ceiling(board: Chess, move: Move, stand_pat: int) -> int:
    """The most that a capture in quiescence is expected to score."""
    return stand_pat + 110 * gain(board, move) + DELTA_MARGIN


def is_dull(board: Chess, move: Move) -> bool:
    """Does the move neither capture, promote nor check?"""
    return board.is_quiet(move) and not board.gives_check(move)


def reduction(board: Chess, ply: int, depth: int, tried: int, move: Move, reason: str) -> int:
    """By how many plies to shorten a move's search: the later and the deeper, the more."""
    if depth < 3 or tried < 3 or reason == "killer" or board.check is not None:
        return 0
    if not is_dull(board, move):
        return 0
    if ply == 0:
        return 1  # A quiet winning move at the root is the costliest to overlook.
    return min(depth - 2, 1 + (tried >= 6) + (tried >= 12 and depth >= 6))
