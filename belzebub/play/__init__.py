"""Belzebub at the board: matches, tournaments, test suites and annotated games."""

from belzebub.play.annotation import AnnotatedMove, Annotation, annotate
from belzebub.play.matches import MatchResult, match
from belzebub.play.players import Player
from belzebub.play.referee import Adjudication, PlayedGame
from belzebub.play.suites import Attempt, SuiteResult, solve
from belzebub.play.tournaments import TournamentResult, tournament

__all__ = [
    "Adjudication",
    "AnnotatedMove",
    "Annotation",
    "Attempt",
    "MatchResult",
    "PlayedGame",
    "Player",
    "SuiteResult",
    "TournamentResult",
    "annotate",
    "match",
    "solve",
    "tournament",
]
