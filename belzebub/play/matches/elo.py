"""From a score to a difference in Elo, and how far it can be trusted."""

import math
from collections.abc import Iterable, Sequence

Z = 1.959964
"""The normal distribution holds 95% within so many standard deviations."""


def elo(score: float) -> float:
    """The lead at which this fraction of the points is expected. Infinite at 0 and at 1."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(lead: float) -> float:
    """The fraction of the points that a lead in Elo is worth."""
    return 1 / (1 + math.pow(10, -lead / 400))


def interval(groups: Iterable[Sequence[float]]) -> tuple[float, float]:
    """`score_interval`, in Elo."""
    low, high = score_interval(groups)
    return elo(low), elo(high)


def score_interval(groups: Iterable[Sequence[float]]) -> tuple[float, float]:
    """The 95% interval of a score. Each group holds the points from games that share an opening.

    Such games are not independent, so the sample is the groups. The interval is Wilson's, which
    unlike mean ± 2 deviations stays honest near 0% and 100%. It is made for coin tosses, so the
    groups count as the number of tosses that would pin down the mean equally well.
    """
    samples = [(sum(group), len(group)) for group in groups if group]
    if not samples:
        return 0, 1
    games = sum(count for _, count in samples)
    score = sum(points for points, _ in samples) / games

    # A few groups that happen to agree do not show that there is no spread. So the spread is
    # measured with one group lost outright and one won outright thrown in.
    size = games / len(samples)
    padded = [*samples, (0, size), (size, size)]
    mean = (score * games + size) / (games + 2 * size)
    variance = sum((points - mean * count) ** 2 for points, count in padded) / len(padded) / size**2
    tosses = len(samples) * mean * (1 - mean) / variance

    pull = Z**2 / tosses
    centre = (score + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return centre - reach if score > 0 else 0, centre + reach if score < 1 else 1


def elo_text(value: float) -> str:
    """`+35`, `0` or `-∞`."""
    if math.isinf(value):
        return "+∞" if value > 0 else "-∞"
    return f"{round(value):+}" if round(value) else "0"
