"""`reps()` beside the truth: its counters move by move, and why each false match is false."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from belzebub.api import display
from belzebub.api.root import Position, read_board
from belzebub.games.chess import repetition
from belzebub.games.chess.convert import engine_board, engine_move, numbered_line
from belzebub.games.chess.geometry import CASTLING_BY_MOVE

CAUSES = {
    "exchange": "unequal pieces have swapped squares",
    "side_to_move": "the other side was to move",
    "castling": "a castling right has been lost since",
    "en_passant": "an en passant capture was legal then",
    "irreversible": "a capture or promotion lies in between",
}
"""The five ways in which `reps()` is fooled."""


def explain(causes: frozenset[str] | set[str]) -> str:
    """Causes in words."""
    return " and ".join(words for cause, words in CAUSES.items() if cause in causes)


@dataclass(frozen=True, repr=False)
class RepsStep:
    """One turn of the loop in `reps()`, which has just taken back `move`."""

    plies_back: int
    move: chess.Move
    board: chess.Board
    """The position before `move`, which is being compared with the present one."""
    counters: tuple[int, ...]
    """The 64 counters, by square."""
    differing: int
    """The published `c`: how many squares `reps()` believes to differ."""
    causes: frozenset[str]
    """Why the match is false. Empty if it is true, or if there is no match."""

    @property
    def match(self) -> bool:
        """Does `reps()` count a repetition here?"""
        return self.differing == 0

    @property
    def move_text(self) -> str:
        """The move with its number."""
        return numbered_line(self.board, [self.move])

    @property
    def verdict(self) -> str:
        """What `reps()` makes of it, and the truth."""
        if not self.match:
            return f"no match: {self.differing} squares differ"
        return f"false match: {explain(self.causes)}" if self.causes else "true repetition"

    def __repr__(self) -> str:
        return f"<RepsStep back over {self.move_text}: {self.verdict}>"


@dataclass(frozen=True, repr=False)
class RepsReport:
    """What the two repetition detectors say of a position."""

    board: chess.Board
    count: int
    """What `reps()` returns, as published."""
    exact: int
    """Earlier occurrences of the position, by the rules."""
    steps: list[RepsStep]
    """The scan, newest move first. Empty if `reps()` returned at once."""

    @property
    def causes(self) -> set[str]:
        """The causes of all the false matches."""
        return {cause for step in self.steps for cause in step.causes}

    @property
    def text(self) -> str:
        """Both counts in a sentence."""
        counts = f"reps() counts {self.count} and the rules count {self.exact}"
        return f"{counts}: {explain(self.causes)}." if self.causes else f"{counts}."

    def __repr__(self) -> str:
        return f"<RepsReport count={self.count} exact={self.exact} causes={sorted(self.causes)}>"

    def _repr_html_(self) -> str:
        rows = [(step.move_text, _nonzero(step.counters), step.verdict) for step in self.steps]
        scan = display.table(rows, ("Taken back", "Counters that are not 0", "Verdict"))
        return display.beside(
            display.diagram(self.board), display.paragraph(self.text), scan if rows else ""
        )


def _nonzero(counters: Sequence[int]) -> str:
    return (
        ", ".join(f"{chess.square_name(n)} {c:+d}" for n, c in enumerate(counters) if c) or "none"
    )


def reps(position: Position) -> RepsReport:
    """Run the published `reps()` and the exact detector on a position and its history."""
    board = read_board(position, "reps")
    game = engine_board(board)
    earlier = board.copy()
    steps: list[RepsStep] = []

    def watch(index: int, counters: list[int], differing: int) -> None:
        move = earlier.pop()
        then = earlier.copy(stack=False)
        causes = _differences(then, board.move_stack[index:]) if differing == 0 else frozenset()
        steps.append(RepsStep(len(steps) + 1, move, then, tuple(counters), differing, causes))

    return RepsReport(board, repetition.reps(game, watch), repetition.exact_reps(game), steps)


def _differences(then: chess.Board, moves: Sequence[chess.Move]) -> frozenset[str]:
    """How a position differs from the one after `moves`, which `reps()` takes for the same."""
    now, diagram = then.copy(stack=False), then.piece_map()
    for move in moves:
        if now.is_castling(move):
            # The rook's half of castling never reaches the counters. That is no exchange.
            way = CASTLING_BY_MOVE[engine_move(move)]
            diagram[way.rook_to] = diagram.pop(way.rook_from)
        now.push(move)
    irreversible = then.is_zeroing(moves[0])
    found = {
        "irreversible": irreversible,
        "exchange": not irreversible and diagram != now.piece_map(),
        "side_to_move": then.turn != now.turn,
        "castling": then.clean_castling_rights() != now.clean_castling_rights(),
        "en_passant": then.has_legal_en_passant(),
    }
    return frozenset(cause for cause, holds in found.items() if holds)
