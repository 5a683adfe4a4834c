"""`search` and `perft`: from a user's arguments to the engine, and back."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from belzebub.api.progress import Progress, SearchProgress
from belzebub.api.result import Result
from belzebub.api.root import ChessRoot, Position, Root, TreeRoot, read_board, read_root
from belzebub.api.student import Mirror
from belzebub.engine.deepening import think
from belzebub.engine.errors import InputError, one_of, whole_number
from belzebub.engine.hooks import EVENTS, Hooks
from belzebub.engine.limits import Limits
from belzebub.engine.options import Options
from belzebub.engine.scores import MAX_DEPTH
from belzebub.engine.search import Search
from belzebub.engine.transposition import Slots
from belzebub.games.chess import convert, movegen
from belzebub.games.chess.position import Chess

__all__ = ["Position", "Task", "perft", "search"]


def search(
    position: Position,
    depth: int | None = None,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    options: Options | None = None,
    hooks: Hooks | Sequence[Hooks] | None = None,
    moves: Iterable[object] | None = None,
    progress: bool = True,
) -> Result:
    """Search a position to a `depth` in plies, or for so many `nodes` or `seconds`.

    It stops at the first limit that it meets; with none, at depth 4. `moves` restricts the
    root to those moves. A search that takes over a second shows its `progress`.
    """
    return Task(position, depth, nodes, seconds, options, hooks, moves).run(progress)


class Task:
    """A user's request for a search, checked and ready to run."""

    def __init__(
        self,
        position: Position,
        depth: int | None,
        nodes: int | None,
        seconds: float | None,
        options: Options | None,
        hooks: Hooks | Sequence[Hooks] | None,
        moves: Iterable[object] | None,
        slots: Slots | None = None,
    ) -> None:
        if not isinstance(options, Options | None):
            raise InputError(f"options must be an Options, such as Options(), not {options!r}")
        self.options = options or Options()
        self.limits = Limits.checked(depth, nodes, seconds)
        self.hooks = _checked_hooks(hooks)
        self.root = read_root(position)
        self.moves = None if moves is None else _checked_moves(self.root, moves)
        # What is proved of some of the root's moves must not be kept as true of the position.
        self.slots = slots if moves is None else None
        if isinstance(self.root, TreeRoot):
            height = self.root.position.height
            if depth is not None and depth < height:
                raise InputError(
                    f"depth must be at least {height}, or left out: only leaves have scores"
                )
            self.options = Options.minimax(alpha_beta=self.options.alpha_beta)
            self.limits = replace(self.limits, depth=height)
        self.search: Search
        """The engine's search, from the moment that `run` starts it."""
        self.stopped = False

    def run(self, progress: bool, node_cap: int | None = None) -> Result:
        """Search the root."""
        limits = self.limits
        if node_cap is not None:
            limits = replace(limits, nodes=min(node_cap, limits.nodes or node_cap))
        with Progress(progress) as line:
            hooks = [SearchProgress(line, self.limits.nodes)] if line.enabled else []
            with self.new_search(self.options, limits, [*hooks, *self.hooks]) as self.search:
                outcome = think(self.search)
        self.stopped = outcome.stopped
        pv = [self.root.public_move(move.number) for move in outcome.pv]
        return Result(pv, outcome.score, outcome.depth, self.search.nodes, self.root)

    @contextmanager
    def new_search(
        self, options: Options, limits: Limits, hooks: Sequence[Hooks] = ()
    ) -> Iterator[Search]:
        """A search with a board and tables of its own, so that an interrupt corrupts nothing.

        An exception in the block gains a note of where the search was.
        """
        root, game = self.root, self.root.game()
        priority = None
        if isinstance(root, ChessRoot) and isinstance(game, Chess):
            if options.evaluate is not None:
                evaluate = Mirror(game, root.position).evaluation(options.evaluate)
                game.evaluate = evaluate  # type: ignore[method-assign]
            if options.order is not None:
                priority = Mirror(game, root.position).priority(options.order)
        allowed = None if self.moves is None else [root.engine_move(move) for move in self.moves]
        played = len(game.history)
        try:
            yield Search(game, options, limits, hooks, priority, allowed, self.slots)
        except Exception as error:
            line = [root.public_move(move.number) for move in game.history[played:]]
            error.add_note(_whereabouts(root, line))
            raise


def _whereabouts(root: Root, line: Sequence[object]) -> str:
    board = root.board(line, history=False)
    place = f"after {root.line_text((), line)}" if line else "at the root"
    return f"The search was {place}" + ("." if board is None else f", in position {board.fen()}")


def _checked_hooks(hooks: object) -> list[Hooks]:
    listed = [] if hooks is None else list(hooks) if isinstance(hooks, list | tuple) else [hooks]
    checked = []
    for each in listed:
        if isinstance(each, type) and issubclass(each, Hooks):
            raise InputError(f"hooks must be an instance: write {each.__name__}(), with brackets")
        if not isinstance(each, Hooks):
            raise InputError(f"hooks must be an instance of a subclass of Hooks, not {each!r}")
        for name in dir(each):
            # A method by another library's convention would never be called, and never be missed.
            if name.removeprefix("on_") in EVENTS and callable(getattr(each, name)):
                one_of("a hook's name", name, EVENTS)
        checked.append(each)
    return checked


def _checked_moves(root: Root, moves: Iterable[object]) -> list[object]:
    listed = moves.split() if isinstance(moves, str) else moves
    if not isinstance(listed, Iterable):
        listed = [listed]
    legal = [root.read_move((), move) for move in listed]
    if not legal:
        raise InputError("moves must hold at least one move, or be None for all of them")
    return legal


def perft(position: Position, depth: int) -> int:
    """Count the legal lines of exactly `depth` plies: the standard test of a move generator."""
    depth = whole_number("depth", depth, 0, MAX_DEPTH)
    return movegen.perft(convert.engine_board(read_board(position, "perft")), depth)
