import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from belzebub.play.matches.elo import elo, interval


def test_known_values():
    assert (elo(0.5), elo(1), elo(0)) == (0, math.inf, -math.inf)
    assert elo(0.75) == pytest.approx(190.85, abs=0.01)


def test_single_decisive_games_give_wilsons_interval():
    assert interval([[1]] * 8 + [[0]] * 2) == pytest.approx((elo(0.49016), elo(0.94332)), abs=0.1)


def test_a_clean_sweep_has_a_finite_lower_bound():
    low, high = interval([[1, 1]] * 10)
    assert 100 < low < 300 and high == math.inf


def test_openings_that_decide_the_game_cancel_in_pairs():
    assert 0 < interval([[1, 0]] * 50)[1] < interval([[1], [0]] * 50)[1] / 3


@given(st.lists(st.lists(st.sampled_from([0, 0.5, 1]), min_size=1, max_size=2), min_size=1))
def test_it_holds_the_estimate_and_is_symmetric(groups):
    low, high = interval(groups)
    assert low <= elo(sum(map(sum, groups)) / sum(map(len, groups))) <= high and low < high
    mirrored = interval([[1 - points for points in group] for group in groups])
    assert mirrored == pytest.approx((-high, -low), abs=1e-6)


@pytest.mark.parametrize("pairs", [10, 100])
@pytest.mark.parametrize("weights", [(1, 4, 6, 4, 1), (1, 2, 20, 4, 2), (0, 1, 3, 6, 20)])
def test_it_covers_the_truth_95_times_in_100(pairs, weights):
    outcomes, rng = [(0, 0), (0, 0.5), (1, 0), (1, 0.5), (1, 1)], random.Random(1)
    truth = elo(sum(index / 4 * weight for index, weight in enumerate(weights)) / sum(weights))
    intervals = [interval(rng.choices(outcomes, weights, k=pairs)) for _ in range(1000)]
    covered = sum(low <= truth <= high for low, high in intervals)
    assert covered >= 935 and (pairs < 100 or covered <= 980)
