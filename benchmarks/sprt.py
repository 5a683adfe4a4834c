"""How often the sequential test is wrong, on simulated players: `python -m benchmarks.sprt`."""

import random

from belzebub.play import Sprt

RUNS = 2000


def simulate(
    chance: random.Random, lead: float, leads: tuple[float, float], draws: float, bias: float
) -> Sprt:
    """A whole test between players of known strength, on openings that favour White by `bias`."""
    test, score = Sprt(*leads), 1 / (1 + 10 ** (-lead / 400))

    def game(mean: float) -> float:
        win = mean - draws / 2
        return chance.choices((1, 0.5, 0), (win, draws, 1 - win - draws))[0]

    while test.verdict is None:
        test.add(game(score + bias) + game(score - bias))
    return test


if __name__ == "__main__":
    for draws, bias in (0.2, 0), (0.5, 0.1):
        for lead, wrong in (0, "better"), (20, "not better"):
            chance = random.Random(2)
            tests = [simulate(chance, lead, (0, 20), draws, bias) for _ in range(RUNS)]
            errors = sum(test.verdict == wrong for test in tests) / RUNS
            games = sum(2 * len(test.history) for test in tests) / RUNS
            print(f"lead {lead}, draws {draws}, edge {bias}: {errors:.2%} wrong, {games:.0f} games")
