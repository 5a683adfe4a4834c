"""The arguments in an instructor's cases: how each sort is lent, made smaller and shown."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import chess

from belzebub.api import display
from belzebub.api.root import view_of
from belzebub.course.checks import boards
from belzebub.course.checks.pictures import tree_picture, tree_text
from belzebub.course.checks.values import brief
from belzebub.course.game_nodes import GameNode, Path, Twig, game_tree, plant, uproot
from belzebub.games.rules import looks_like_a_game
from belzebub.games.tree import Tree

_MOST_DRAWN = 130
"""The nodes of the largest tree that is worth a picture."""


@dataclass(frozen=True)
class Specimen:
    """One argument of one case. This sort is any value, and is left as it is."""

    value: Any

    def lend(self, log: list[Path]) -> Any:
        """A copy for one call."""
        return copy.deepcopy(self.value)

    def smaller(self, others: Sequence[Specimen]) -> Iterator[Specimen]:
        """Simpler ones. `others` are what stands in the same place in all the cases."""
        return iter(())

    def text(self, reads: Sequence[Path]) -> str:
        """In words."""
        return brief(self.value, 30)

    def picture(self, reads: Sequence[Path], wasted: Sequence[Path]) -> str:
        """As an `<img>`, if it has one."""
        return ""


class Number(Specimen):
    """It shrinks only to values that other cases have, so that a depth of 1 never becomes 0."""

    def smaller(self, others: Sequence[Specimen]) -> Iterator[Specimen]:
        values = {other.value for other in others if isinstance(other, Number)}
        nearer = sorted((abs(v), v) for v in values if abs(v) < abs(self.value))
        return (Number(value) for _, value in nearer[:8] + nearer[8:][-2:])


class Items(Specimen):
    """A list, which loses items until it is as short as the shortest in any case."""

    def smaller(self, others: Sequence[Specimen]) -> Iterator[Specimen]:
        if len(self.value) > min(len(other.value) for other in others if isinstance(other, Items)):
            for index in range(len(self.value)):
                yield Items(self.value[:index] + self.value[index + 1 :])


class Position(Specimen):
    """A `chess.Board`, which loses the start of its history, and then its pieces."""

    def lend(self, log: list[Path]) -> chess.Board:
        return boards.replay(self.value.root().fen(), self.value.move_stack)

    def smaller(self, others: Sequence[Specimen]) -> Iterator[Specimen]:
        if plies := len(self.value.move_stack):
            yield from (Position(self.value.copy(stack=kept)) for kept in (0, plies - 1))
        else:
            yield from map(Position, map(chess.Board, boards.with_a_piece_less(self.value.fen())))

    def text(self, reads: Sequence[Path]) -> str:
        board, start = self.value, self.value.root()
        history = f"\nafter {start.variation_san(board.move_stack)}" if board.move_stack else ""
        return f"{board.fen()}{history}"

    def picture(self, reads: Sequence[Path], wasted: Sequence[Path]) -> str:
        return display.diagram(self.value)


class Move(Specimen):
    """A `chess.Move`."""

    def text(self, reads: Sequence[Path]) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Nodes(Specimen):
    """The root of a `game_tree`, kept as a `Twig`. It loses branches."""

    is_max: bool = True

    def lend(self, log: list[Path]) -> Any:
        return plant(self.value, log, is_max=self.is_max)

    def smaller(self, others: Sequence[Specimen]) -> Iterator[Specimen]:
        for twig in *self.value.children, *self.value.smaller():
            if twig.children:
                yield replace(self, value=twig)

    def estimates(self, reads: Sequence[Path]) -> set[Path]:
        """The nodes above the leaves that were read."""
        return {path for path, twig in self.value.walk() if twig.children} & set(reads)

    def text(self, reads: Sequence[Path]) -> str:
        text = tree_text(self.value, self.estimates(reads))
        return text[:2000] + "…" * (len(text) > 2000) + ("" if self.is_max else "\nMIN to move")

    def picture(self, reads: Sequence[Path], wasted: Sequence[Path]) -> str:
        tree = self.value
        if sum(1 for _ in tree.walk()) > _MOST_DRAWN:
            return ""
        return tree_picture(tree, tree.height, reads, wasted, self.estimates(reads), self.is_max)


@dataclass(frozen=True)
class Textbook(Nodes):
    """A `Tree`. Once it has shrunk, its nodes have no names."""

    original: Tree = field(kw_only=True)

    def lend(self, log: list[Path]) -> Tree:
        def nested(twig: Twig) -> Any:
            return tuple(map(nested, twig.children)) or twig.score

        tree = self.original
        if nested(self.value) == tree.root:
            return copy.deepcopy(tree)
        return Tree(nested(self.value), root=tree.first, prune_ties=tree.prune_ties)


@dataclass(frozen=True)
class State(Specimen):
    """A state of a game, which is drawn as the game draws it, and may shrink by playing on."""

    game: Any
    may_move: bool

    def smaller(self, others: Sequence[Specimen]) -> Iterator[Specimen]:
        view = view_of(self.game, self.value)
        for move in view.legal_moves(()) if self.may_move else ():
            if view.legal_moves([move]):
                yield replace(self, value=view.state([move]))

    def picture(self, reads: Sequence[Path], wasted: Sequence[Path]) -> str:
        return display.picture(view_of(self.game, self.value).picture(()))


def collect(names: Sequence[str], arguments: Sequence[object]) -> tuple[Specimen, ...]:
    """The arguments of a case, each as the sort that it is."""
    found = list(map(_specimen, arguments))
    named = dict(zip(names, found, strict=False))
    if "game" in named and "state" in named and looks_like_a_game(game := named["game"].value):
        # Any other argument, such as an action, may make sense only in this state.
        may_move = named.keys() <= {"game", "state", "depth", "alpha", "beta"}
        found[names.index("state")] = State(named["state"].value, game, may_move)
    return tuple(found)


def _specimen(value: object) -> Specimen:
    if isinstance(value, GameNode):
        return Nodes(uproot(value), value.is_max)
    if isinstance(value, Tree):
        return Textbook(uproot(game_tree(value)), value.is_max(0), original=value)
    if isinstance(value, chess.Board):
        return Position(value.copy())
    sorts = {int: Number, float: Number, list: Items, chess.Move: Move}
    return sorts.get(type(value), Specimen)(copy.deepcopy(value))
