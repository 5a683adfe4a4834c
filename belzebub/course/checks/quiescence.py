"""Quiescence search, on positions where its conventions about checks and promotions agree."""

import functools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import chess

from belzebub.course.checks import boards, models
from belzebub.course.checks.exercise import (
    Exercise,
    Exhibit,
    Fault,
    Trial,
    judge_score,
    number,
    window,
)
from belzebub.course.checks.models import WINDOW_ADVICE, Model
from belzebub.course.checks.nodes import Path, Twig
from belzebub.games.chance import Chance

Line = tuple[chess.Move, ...]
_NO_LIMIT = 50
_MOST_NODES = 40


def material(board: chess.Board) -> int:
    """The balance of material in centipawns, for the side to move."""
    ours = board.occupied_co[board.turn]
    return sum(
        value * (2 * (mask & ours).bit_count() - mask.bit_count())
        for kind, value in boards.VALUES.items()
        for mask in [board.pieces_mask(kind, True) | board.pieces_mask(kind, False)]
    )


@functools.lru_cache(maxsize=1024)
def _captures(fen: str) -> tuple[Twig, dict[Line, Path]] | None:
    """The tree of captures and each line's place in it. None if large, or if conventions differ."""
    board = chess.Board(fen)
    paths: dict[Line, Path] = {}

    def grow(path: Path) -> Twig | None:
        paths[tuple(board.move_stack)] = path
        moves = list(board.legal_moves)
        if board.is_check() or len(paths) > _MOST_NODES or any(m.promotion for m in moves):
            return None
        children = []
        for index, move in enumerate(filter(board.is_capture, moves)):
            board.push(move)
            if (child := grow((*path, index))) is None:
                return None
            board.pop()
            children.append(child)
        return Twig(material(board) * (-1) ** len(path), tuple(children)) if moves else None

    tree = grow(())
    return None if tree is None else (tree, paths)


@dataclass
class Evaluator:
    """The `evaluate` that a student is given. It notes where it is called."""

    fen: str
    reads: list[Path] = field(default_factory=list)
    lost: bool = False
    """Whether it was given a board without its history, so that its calls cannot be placed."""

    def __call__(self, board: chess.Board) -> int:
        line, (_, paths) = tuple(board.move_stack), QuietCase(self.fen).captures()
        if board.root().fen() != self.fen:
            self.lost = True
        elif line in paths:
            self.reads.append(paths[line])
        else:
            before = chess.Board(self.fen)
            for move in line:
                if not before.is_legal(move):
                    raise Fault("illegal_moves", f"It played {move.uci()}, which is illegal.")
                if not before.is_capture(move):
                    text = f"It searched {before.san(move)}, which is not a capture."
                    raise Fault("quiet_moves", text)
                before.push(move)
        return material(board)


class QuietCase(NamedTuple):
    """A position and a window."""

    fen: str
    alpha: float = -math.inf
    beta: float = math.inf

    def captures(self) -> tuple[Twig, dict[Line, Path]]:
        """Its tree of captures, and each line's place in it."""
        found = _captures(self.fen)
        assert found is not None
        return found

    def line_text(self, path: Path) -> str:
        """The captures that lead to a node."""
        line = next(line for line, place in self.captures()[1].items() if place == path)
        return chess.Board(self.fen).variation_san(line)


class Quiescence(Exercise[QuietCase]):
    name = "quiescence"
    parameters = "board, alpha, beta, evaluate"
    advice: ClassVar[Mapping[str, str]] = {
        "not_undone": boards.NOT_UNDONE,
        "illegal_moves": "An illegal move is searched. Take the captures from "
        "`board.legal_moves`, and take each back before the next.",
        "quiet_moves": "Quiet moves are searched, so the search has no end. Try only the moves "
        "for which `board.is_capture(move)` holds.",
        "no_stand_pat": "Captures are treated as forced. A side may stand pat instead, so the "
        "evaluation is a floor under its score: start the best score, and α, from it.",
        "stand_pat_not_alpha": "Standing pat does not raise α. Nobody has to capture, so the "
        "evaluation is a score that the side to move is already sure of.",
        "no_stand_pat_cutoff": "There is no cutoff on standing pat. If the evaluation already "
        "reaches β, return before trying any capture.",
        "no_move_cutoff": "There is no cutoff in the loop. Once a capture reaches β, return.",
        "point_of_view": "The evaluation's sign is changed. `evaluate(board)` is already for the "
        "side to move.",
        "first_move_only": "Only the first capture is tried. Is the `return` inside the loop?",
        "no_captures": "No capture is searched: this is just the static evaluation.",
        "no_recaptures": "The search stops after one capture, and misses the recapture. Call "
        "quiescence again, not `evaluate`: it ends by itself when the captures run out.",
        **WINDOW_ADVICE,
    }

    def generate(self, chance: Chance) -> Iterator[QuietCase]:
        fens: list[str] = []
        while len(fens) < 40:
            fen = boards.scatter(chance, 3 + len(fens) // 7).fen()
            if (found := _captures(fen)) and found[0].height >= 1 + len(fens) // 16:
                fens.append(fen)
        yield from map(QuietCase, fens)
        for fen in fens * 2:
            alpha = material(chess.Board(fen)) + 50 * chance.between(-6, 8)
            yield QuietCase(fen, alpha, alpha + 50 * chance.between(1, 8))

    def arguments(self, case: QuietCase) -> tuple[Any, ...]:
        return boards.LentBoard(case.fen), case.alpha, case.beta, Evaluator(case.fen)

    def budget(self, case: QuietCase) -> int:
        return 500_000

    def judge(self, trial: Trial[QuietCase]) -> None:
        (fen, alpha, beta), (board, *_, evaluator) = trial.case, trial.arguments
        boards.judge_restored(board, chess.Board(fen))
        tree, paths = trial.case.captures()
        truth = Model(stands_pat=True).search(tree, _NO_LIMIT, -math.inf, math.inf)
        judge_score(number(trial.answer), truth, alpha, beta)
        reads = [] if evaluator.lost else evaluator.reads
        if wasted := models.wasted(tree, _NO_LIMIT, alpha, beta, reads, stands_pat=True):
            example = f"the position after {trial.case.line_text(wasted[0])}"
            raise models.too_little_pruned(len(set(reads)) == len(paths), example)

    def suspects(self, trial: Trial[QuietCase]) -> Iterator[str]:
        if not isinstance(trial.answer, int | float):
            return
        (fen, alpha, beta), reads = trial.case, trial.arguments[-1].reads
        seen = models.visited(reads).keys()
        for mistake, model in models.flawed(self.advice, reads, stands_pat=True):
            depth = {"no_captures": 0, "no_recaptures": 1}.get(mistake, _NO_LIMIT)
            # A score for White, not for the root's player, has the other sign when Black begins.
            tree = trial.case.captures()[0]
            if mistake == "point_of_view" and not chess.Board(fen).turn:
                tree = tree.rescored({twig.score: -twig.score for _, twig in tree.walk()})
            value = model.search(tree, depth, alpha, beta)
            if value == trial.answer and models.visited(model.reads).keys() == seen:
                yield mistake

    def smaller(self, case: QuietCase) -> Iterator[QuietCase]:
        if case != QuietCase(case.fen):
            yield QuietCase(case.fen)
        for fen in filter(_captures, boards.with_a_piece_less(case.fen)):
            shift = material(chess.Board(fen)) - material(chess.Board(case.fen))
            yield QuietCase(fen, case.alpha + shift, case.beta + shift)

    def show(self, trial: Trial[QuietCase]) -> Exhibit:
        case, board = trial.case, chess.Board(trial.case.fen)
        lines = [
            f"{case.line_text(path) or 'standing pat'}: {twig.score}"
            for path, twig in case.captures()[0].walk()
        ]
        return boards.exhibit(
            board,
            ("Window", window(case.alpha, case.beta)),
            (f"Material for {'White' if board.turn else 'Black'}", "\n".join(lines[:12])),
        )
