"""The two loops around the search: iterative deepening, and aspiration windows."""

from dataclasses import dataclass

from belzebub.engine.hooks import StopSearch
from belzebub.engine.limits import DEFAULT_DEPTH
from belzebub.engine.scores import INFINITY, MATE, MAX_DEPTH, is_mate
from belzebub.engine.search import Search
from belzebub.games.chess.moves import Move


@dataclass
class Outcome:
    """The best that a search has found so far."""

    pv: list[Move]
    score: int = 0
    depth: int = 0
    """The last finished iteration."""
    stopped: bool = False
    """Whether a limit or a hook ended the search before its last depth."""


def think(search: Search) -> Outcome:
    """Run the search to its limits. Wherever it is stopped, it has a legal move if any exists."""
    game, played = search.game, len(search.game.history)
    outcome = Outcome([])
    try:
        deepen(search, outcome)
    except StopSearch:
        outcome.stopped = True
        while len(game.history) > played:
            game.unmake()
        # An unfinished iteration counts if it has changed its mind, having tried the old move.
        line, score = search.pv.rows[0], search.root_score
        if not line:  # A move that has failed high has no line yet, but it leads the guide.
            line, score = search.ordering.guide, search.root_floor
        overruled = search.use.pv_ordering and line[:1] != outcome.pv[:1]
        if line and (overruled or not outcome.depth):
            outcome.pv, outcome.score = list(line), score
        elif not outcome.depth:
            outcome.pv, outcome.score = search.first_guess()
    return outcome


def deepen(search: Search, outcome: Outcome) -> None:
    """Search one ply deep, then two, then three, keeping the result of each in `outcome`."""
    use, on, limit = search.use, search.on, search.limits.depth

    # 1. One pass goes straight to the full depth.
    depths = [limit or DEFAULT_DEPTH]

    # 2. Shallow passes are cheap, and show deep ones what to try first. [iterative_deepening]
    if use.iterative_deepening:
        depths = list(range(1, (limit or MAX_DEPTH) + 1))

    # 3. Search the root to each depth.
    for depth in depths:
        score = aspirate(search, depth, outcome.score)
        outcome.pv, outcome.score, outcome.depth = list(search.pv.rows[0]), score, depth
        if on.iteration:
            on.iteration(depth, score, tuple(outcome.pv), search.nodes)

        # 4. The next pass follows this line first. [pv_ordering]
        if use.pv_ordering:
            search.ordering.guide = outcome.pv

        # 5. Stop if there is no move, or, with no depth set, at a mate. [iterative_deepening]
        if not outcome.pv or (limit is None and MATE - abs(score) < depth):
            break


def aspirate(search: Search, depth: int, guess: int) -> int:
    """Search the root until its score falls inside the window, and so is exact."""
    use, on = search.use, search.on

    # 1. The full window can miss nothing.
    alpha, beta = -INFINITY, INFINITY

    # 2. Bet that the score stays near the last one: a narrow window cuts off more. [aspiration]
    if use.aspiration and depth > 1 and not is_mate(guess):
        margin = use.aspiration
        alpha, beta = max(guess - margin, -INFINITY), min(guess + margin, INFINITY)

    # 3. Search.
    while True:
        if on.root_search:
            on.root_search(depth, alpha, beta)
        score = search.visit(None, "root", 0, depth, alpha, beta)
        if alpha < score < beta:
            return score

        # 4. The bet is lost, and the score is only a bound. Widen that side. [aspiration]
        margin *= 4
        if score <= alpha:
            if on.fail_low:
                on.fail_low(depth, alpha, beta, score)
            alpha = widened(score, -margin)
        else:
            if on.fail_high:
                on.fail_high(depth, alpha, beta, score)
            beta = widened(score, margin)


def widened(score: int, margin: int) -> int:
    """The window's new edge. No margin reaches a mate, so there the side is opened fully."""
    if is_mate(score) or is_mate(score + margin) or abs(margin) > 1000:
        return INFINITY if margin > 0 else -INFINITY
    return score + margin
