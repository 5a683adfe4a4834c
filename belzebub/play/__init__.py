"""Belzebub at the board: matches, tournaments, test suites and annotated games."""

from belzebub.play.analysis.annotation import AnnotatedMove, Annotation, annotate
from belzebub.play.analysis.suites import Attempt, SuiteResult, solve
from belzebub.play.matches.match import MatchResult, match
from belzebub.play.matches.players import Player
from belzebub.play.matches.referee import Adjudication, PlayedGame
from belzebub.play.matches.sprt import Sprt
from belzebub.play.matches.tournaments import TournamentResult, tournament

__all__ = [
    "Adjudication",
    "AnnotatedMove",
    "Annotation",
    "Attempt",
    "MatchResult",
    "PlayedGame",
    "Player",
    "Sprt",
    "SuiteResult",
    "TournamentResult",
    "annotate",
    "match",
    "solve",
    "tournament",
]
