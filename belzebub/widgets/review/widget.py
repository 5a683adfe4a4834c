"""An annotated game: the score graph, the board and the moves, and the search at any of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import traitlets

from belzebub.engine.errors import whole_number
from belzebub.explorer.outline import Data
from belzebub.frontend import assets
from belzebub.play.analysis.annotation import AnnotatedMove, Annotation, _for_white, expected_points
from belzebub.widgets.common.driven import Driven, Exploring, board_view, move_list

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_JUDGEMENTS = {"??": "a blunder", "?": "a mistake", "?!": "dubious"}
_GUIDES = (-500, -200, 0, 200, 500)


class _Ply(traitlets.Int[int, Any]):
    def validate(self, obj: Any, value: Any) -> int:
        plies = len(obj.annotation)
        return whole_number("ply", value, -plies, plies - 1) % plies


def _score_before(move: AnnotatedMove) -> int:
    return move.result.score if move._position.turn else -move.result.score


def _describe_move(move: AnnotatedMove) -> Data:
    board, best = move._position.copy(), move.result.move
    board.push(move.move)
    advice = f"Belzebub agrees, and expects {move.result.pv_text}."
    if best != move.move:
        advice = f"Belzebub prefers {move.result.pv_text}, with {_for_white(_score_before(move))}."
    verdict = f" is {_JUDGEMENTS[move.judgement]}" if move.judgement else ""
    return {
        "board": board_view(board),
        "label": move.label,
        "judgement": move.judgement,
        "height": expected_points(move.score),
        "text": f"{move.label}{verdict}: {_for_white(move.score)}",
        "advice": advice,
        "better": {"from": best.from_square, "to": best.to_square} if move.judgement else None,
    }


class _Sheet(Driven):
    _esm = assets.script("widgets/review/review.js")
    _css = assets.styles("widgets/common/driven.css", "widgets/common/game.css")

    ply = _Ply(0).tag(sync=True)
    _game = traitlets.Dict().tag(sync=True)

    def __init__(self, annotation: Annotation, explore: Callable[[int], object]) -> None:
        self.annotation, self.explore, self.is_busy = annotation, explore, False
        names = move_list(annotation.final.board or annotation[-1].board)
        game = {
            "title": annotation._summary(),
            "start": expected_points(_score_before(annotation[0])),
            "guides": [(f"{n // 100:+}" if n else "0", expected_points(n)) for n in _GUIDES],
            "moves": [n | _describe_move(move) for n, move in zip(names, annotation, strict=True)],
        }
        super().__init__(_game=game)

    def _describe(self) -> Data:
        return {"isBusy": self.is_busy}

    def _do_explore(self, ply: int) -> None:
        try:
            self.is_busy = True
            self._show()
            self.explore(ply)
        finally:
            self.is_busy = False

    def _summary(self) -> str:
        return self.annotation._summary()


class Review(Exploring):
    """An annotated game to look through. `annotation.explore()` makes one."""

    ply = _Ply(0)
    """The index in the annotation of the move on show. Read it, set it or observe it."""

    def __init__(self, annotation: Annotation, ply: int = 0) -> None:
        self.comm, self.annotation = None, annotation  # Collected quietly if `ply` is refused.
        self.ply = ply
        sheet = _Sheet(annotation, self.explore)
        super().__init__(sheet)
        traitlets.link((self, "ply"), (sheet, "ply"))

    def explore(self, ply: int | None = None) -> None:
        """Open the explorer on the search for the move at `ply`, or else for the move on show."""
        if ply is not None:
            self.ply = ply
        title = f"The search before {self.annotation[self.ply].label}"
        self._open(self.annotation.trace(self.ply).explore(title=title))

    def _summary(self) -> str:
        return self.annotation._summary()

    def _draw(self, figure: Figure) -> None:
        from belzebub.plot import game

        game(self.annotation, ax=figure.add_axes((0.16, 0.15, 0.82, 0.7)))
