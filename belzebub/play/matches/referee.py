"""One game: ask each side in turn, keep the clocks, and say how it ended."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import chess
import chess.pgn

from belzebub.engine.errors import InputError, whole_number
from belzebub.engine.limits import Limits
from belzebub.games.chess.convert import COLOUR_NAMES
from belzebub.play.endings import ending
from belzebub.play.matches.players import Player, optional_limits
from belzebub.play.matches.process import Forfeit, Silence
from belzebub.play.matches.seat import Clocks, Reply, Seat
from belzebub.play.pgn import set_evaluation

_LOSS = {chess.WHITE: "0-1", chess.BLACK: "1-0"}


@dataclass(frozen=True, kw_only=True)
class Adjudication:
    """When to end a game early, to save time. Scores are centipawns; None turns a rule off."""

    resign_score: int | None = 600
    resign_moves: int = 4
    """A game is won when both sides see that lead for so many moves each."""
    draw_score: int | None = 10
    draw_moves: int = 8
    draw_after: int = 40
    """From move `draw_after`, a game is drawn when both sides' scores stay within `draw_score`."""
    max_moves: int | None = 200
    """A game is drawn after so many moves each, not counting the opening."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None or name not in ("resign_score", "draw_score", "max_moves"):
                whole_number(name, value, 0 if name in ("draw_score", "draw_after") else 1)


@dataclass(frozen=True)
class Conditions:
    """What all the games of a match share."""

    limits: Limits
    clock: tuple[float, float] | None
    adjudication: Adjudication | None
    timeout: float | None

    def of(self, player: Player) -> tuple[Limits, tuple[float, float] | None]:
        """The limits and the clock of one player."""
        own = optional_limits(player.depth, player.nodes, player.seconds)
        return (own, None) if own else (self.limits, self.clock)

    def are_timed(self, players: Sequence[Player]) -> bool:
        return any(clock or limits.seconds for limits, clock in map(self.of, players))


@dataclass(frozen=True)
class Pairing:
    """A game that is to be played."""

    number: int
    white: Player
    black: Player
    opening: int
    board: chess.Board


@dataclass(frozen=True, repr=False)
class PlayedGame:
    """One game of a match or a tournament."""

    number: int
    """From 1, in the order of the schedule."""
    white: str
    black: str
    opening: int
    """Which of the openings, from 1."""
    result: str
    """`1-0`, `0-1` or `1/2-1/2`."""
    reason: str
    forfeited_by: str | None
    moves: tuple[chess.Move, ...]
    """Every move, the opening's included."""
    game: chess.pgn.Game = field(compare=False)
    """The game with its tags, and each mover's score as `[%eval]`."""

    def points(self, name: str) -> float:
        """What the player of that name scored: 1, 0.5 or 0."""
        if name not in (self.white, self.black):
            raise InputError(f"this game is {self.white} against {self.black}, not {name!r}")
        white = {"1-0": 1.0, "0-1": 0.0}.get(self.result, 0.5)
        return white if name == self.white else 1 - white

    def __repr__(self) -> str:
        return f"<Game {self.number}: {self.white} - {self.black}, {self.result}, {self.reason}>"


class Referee:
    """Plays one game. `seat_of` gives a player's seat, starting its process if need be."""

    def __init__(
        self, pairing: Pairing, conditions: Conditions, seat_of: Callable[[Player], Seat]
    ) -> None:
        self.pairing = pairing
        self.conditions = conditions
        self.seat_of = seat_of
        self.players = {chess.WHITE: pairing.white, chess.BLACK: pairing.black}
        self.board = pairing.board.copy()
        self.game = chess.pgn.Game.from_board(self.board)
        self.node = self.game.end()
        self.remaining = dict.fromkeys(chess.COLORS, conditions.clock[0] if conditions.clock else 0)
        self.scores: list[int | None] = []
        """For White, after each move."""
        self.termination = "normal"

    def play(self) -> PlayedGame:
        side, seats, culprit = chess.WHITE, {}, None
        try:
            for side in chess.COLORS:
                seats[side] = self.seat_of(self.players[side])
            for side in chess.COLORS:
                seed = 2 * self.pairing.number + side
                seats[side].new_game(self.board.root(), *self._terms(side), seed)
            while not (end := ending(self.board) or self._adjudicate()):
                side = self.board.turn
                if not self._take_turn(seats[side]):
                    end = _LOSS[side], f"{COLOUR_NAMES[side]} resigns"
                    break
        except Forfeit as fault:
            culprit = self.players[side].name
            seats[side].reusable = False
            seats[side].close()
            end = _LOSS[side], " ".join(f"{COLOUR_NAMES[side]} forfeits: {fault}".split())
            if self.termination == "normal":
                self.termination = "rules infraction"
        return self._record(*end, culprit)

    def _terms(self, side: chess.Color) -> tuple[Limits, Clocks | None]:
        limits, clock = self.conditions.of(self.players[side])
        return limits, clock and Clocks(self.remaining[side], self.remaining[not side], clock[1])

    def _take_turn(self, seat: Seat) -> bool:
        """Get one move and make it. False if the player resigns."""
        board, side = self.board, self.board.turn
        limits, clocks = self._terms(side)
        seat.show(board)
        began = time.perf_counter()
        try:
            reply = seat.choose(board, limits, clocks)
            self.remaining[side] -= time.perf_counter() - began
            if clocks and self.remaining[side] < 0:
                raise Silence
        except Silence:
            if clocks:
                self.termination = "time forfeit"
                raise Forfeit("it ran out of time") from None
            raise Forfeit(
                f"it hung, or needs more than the timeout of {seat.timeout:g} s"
            ) from None
        if reply.resigns:
            return False
        board.push(move := _legal_move(board, reply))
        self.node = self.node.add_variation(move)
        self.scores.append(reply.score if side or reply.score is None else -reply.score)
        if reply.score is not None:
            set_evaluation(self.node, reply.score, side, reply.depth, after_move=True)
        if clocks:
            self.remaining[side] += clocks.increment
            self.node.set_clock(round(self.remaining[side], 3))
        return True

    def _adjudicate(self) -> tuple[str, str] | None:
        rules, end = self.conditions.adjudication, None
        if rules is None:
            return None

        def agreed(moves: int, test: Callable[[int], bool]) -> bool:
            last = self.scores[-2 * moves :]
            return len(last) == 2 * moves and all(s is not None and test(s) for s in last)

        lead, level = rules.resign_score, rules.draw_score
        may_draw = self.board.fullmove_number >= rules.draw_after
        if lead and agreed(rules.resign_moves, lambda score: score >= lead):
            end = "1-0", "White wins by adjudication"
        elif lead and agreed(rules.resign_moves, lambda score: score <= -lead):
            end = "0-1", "Black wins by adjudication"
        elif level is not None and may_draw and agreed(rules.draw_moves, lambda s: abs(s) <= level):
            end = "1/2-1/2", "Draw by adjudication"
        elif rules.max_moves and len(self.scores) >= 2 * rules.max_moves:
            end = "1/2-1/2", "Draw by the move limit"
        if end:
            self.termination = "adjudication"
        return end

    def _record(self, result: str, reason: str, culprit: str | None) -> PlayedGame:
        pairing, tags = self.pairing, self.game.headers
        white, black = pairing.white.name, pairing.black.name
        tags.update(Event="Belzebub match", Round=str(pairing.number), White=white, Black=black)
        tags.update(Result=result, Termination=self.termination)
        if self.conditions.are_timed([pairing.white, pairing.black]):
            tags["Date"] = time.strftime("%Y.%m.%d")  # Other games are the same on any day.
        if clock := self.conditions.clock:
            tags["TimeControl"] = f"{clock[0]:g}+{clock[1]:g}"
        self.node.comments.append(reason)
        moves = tuple(self.board.move_stack)
        return PlayedGame(
            pairing.number, white, black, pairing.opening, result, reason, culprit, moves, self.game
        )


def _legal_move(board: chess.Board, reply: Reply) -> chess.Move:
    if reply.move in ("", "0000", "(none)", "NULL", "@@@@", "--"):
        raise Forfeit("it gave no move" + (f", but {reply.move}" if reply.move else ""))
    for parse, text in (board.parse_uci, reply.move.lower()), (board.parse_san, reply.move):
        try:
            if move := parse(text):
                return move
        except ValueError:
            continue
    raise Forfeit(f"it played the illegal move {reply.move[:20]!r}")
