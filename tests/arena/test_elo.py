from itertools import product
from math import inf, log10

import numpy as np
import pytest

from fourply.arena.statistics.elo import estimate
from fourply.support.errors import InputError

SHARES = np.arange(5) / 4


def elo(share):
    return 400 * log10(share / (1 - share))


def test_three_quarters_of_the_points_is_191_elo():
    assert estimate([0, 0, 50, 0, 50]).elo == pytest.approx(190.85, abs=0.01)


def test_a_long_match_has_the_normal_interval_over_pairs():
    counts = [365, 16618, 36229, 16974, 390]
    pairs = np.repeat(SHARES, counts)
    margin = 1.96 * pairs.std() / len(pairs) ** 0.5
    normal = elo(pairs.mean() - margin), elo(pairs.mean() + margin)
    assert estimate(counts).interval == pytest.approx(normal, abs=0.01)


def test_a_sweep_gets_a_one_sided_bound():
    bound = pytest.approx(elo(1 - 3 / 1000), abs=1)  # the rule of three
    assert estimate([0, 0, 0, 0, 1000]) == (inf, (bound, inf))
    loser, (low, high) = estimate([1000, 0, 0, 0, 0])
    assert (loser, low, -high) == (-inf, -inf, bound)


@pytest.mark.parametrize("counts", [[0, 0, 0, 0, 0], [0, 0, 0, 0, 1], [0, 0, 0, 2, 0]])
def test_a_few_pairs_prove_nothing(counts):
    low, high = estimate(counts).interval
    assert low < 0 < high


def test_identical_pairs_leave_room_for_one_that_differs():
    low, high = estimate([0, 0, 100, 0, 0]).interval
    assert elo(0.51) < high == pytest.approx(-low)
    assert high < elo(0.52)


@pytest.mark.slow
def test_a_better_result_never_gets_a_worse_interval():
    for counts in [*product((0, 5, 50), repeat=5), *((0, 0, 0, 1, n) for n in (0, 9, 99, 9999))]:
        found = estimate(counts)
        assert found.interval[0] <= found.elo <= found.interval[1]
        for outcome in np.flatnonzero(counts[:4]):
            better = np.array(counts)
            better[outcome : outcome + 2] += -1, 1
            assert np.greater_equal(estimate(better).interval, found.interval).all(), counts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("odds", "pairs", "most"),
    [
        ([0.15, 0.15, 0.4, 0.15, 0.15], 100, 0.975),
        ([0.05, 0.05, 0.3, 0.2, 0.4], 200, 0.975),
        ([0.02, 0.03, 0.85, 0.04, 0.06], 1000, 0.975),  # the opening nearly always decides
        ([0.002, 0.003, 0.04, 0.055, 0.9], 100, 0.99),
        ([0.1, 0.1, 0.4, 0.15, 0.25], 10, 0.995),
    ],
)
def test_the_interval_covers_the_truth_95_times_in_100(odds, pairs, most):
    truth = elo(SHARES @ odds)
    matches = np.random.default_rng(4).multinomial(pairs, odds, 2000)
    intervals = [estimate(counts).interval for counts in matches]
    assert 0.94 <= np.mean([low <= truth <= high for low, high in intervals]) <= most


@pytest.mark.parametrize("counts", [[1, 2, 3], [1, 2, 3, 4, -1]])
def test_bad_counts(counts):
    with pytest.raises(InputError):
        estimate(counts)
