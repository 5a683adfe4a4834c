"""Belzebub at the board: matches, tournaments, test suites and annotated games."""

from belzebub.play.matches import MatchResult, match
from belzebub.play.players import Player
from belzebub.play.referee import Adjudication, PlayedGame
from belzebub.play.suites import Attempt, SuiteResult, solve
from belzebub.play.tournaments import TournamentResult, tournament

__all__ = [
    "Adjudication",
    "Attempt",
    "MatchResult",
    "PlayedGame",
    "Player",
    "SuiteResult",
    "TournamentResult",
    "match",
    "solve",
    "tournament",
]
