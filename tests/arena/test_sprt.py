from itertools import product
from math import log, nan, sqrt

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from fourply.arena.statistics.sprt import Sprt
from fourply.support.errors import InputError

SHARES = np.arange(5) / 4


def normalised_elo(odds):
    mean = odds @ SHARES
    return (mean - 0.5) / sqrt(odds @ (SHARES - mean) ** 2) * 800 / sqrt(2) / log(10)


def best_log_likelihood(counts, elo):
    """The definition, handed to a general optimiser."""
    seen = np.maximum(counts, 0.001)
    fit = minimize(
        lambda logits: -seen @ log_softmax(logits),
        np.log(seen + 1),
        constraints={"type": "eq", "fun": lambda x: (normalised_elo(softmax(x)) - elo) / 100},
        options={"ftol": 1e-11, "maxiter": 1000},
    )
    assert fit.success
    return -fit.fun


def test_the_reference_figures():
    assert Sprt(0, 2).llr([365, 16618, 36229, 16974, 390]) == pytest.approx(2.25, abs=0.005)
    assert Sprt(0, 5).llr([0, 0, 0, 0, 5550]) == pytest.approx(111.8, abs=0.05)


@pytest.mark.parametrize(
    "counts", [(3, 9, 20, 14, 8), (40, 0, 0, 0, 0), (0, 0, 300, 0, 0), (0, 0, 0, 25, 0)]
)
@pytest.mark.parametrize("bounds", [(0, 20), (-60, 100)])
def test_it_agrees_with_a_general_optimiser(counts, bounds):
    null, alternative = (best_log_likelihood(counts, elo) for elo in bounds)
    assert Sprt(*bounds).llr(counts) == pytest.approx(alternative - null, abs=0.02)


def test_swapping_the_players_negates_it_however_lopsided_the_counts():
    for counts in product((0, 1, 10_000), repeat=5):
        swapped = Sprt(-200, -3).llr(counts[::-1])
        assert Sprt(3, 200).llr(counts) == pytest.approx(-swapped, abs=0.001)


def test_the_thresholds_are_walds():
    assert Sprt().thresholds == pytest.approx((-log(19), log(19)))
    assert Sprt(alpha=0.01, beta=0.1).thresholds == pytest.approx((log(10 / 99), log(90)))


def test_it_seldom_accepts_a_lead_that_is_not_there():
    chance, test, verdicts = np.random.default_rng(4), Sprt(0, 80), []
    for _ in range(200):
        counts = np.zeros(5, int)
        while not (verdict := test.verdict(counts)):
            counts += chance.multinomial(5, [0.15, 0.15, 0.4, 0.15, 0.15])
        verdicts.append(verdict)
    assert 1 <= verdicts.count("H1") <= 16


@pytest.mark.parametrize(
    "settings", [{"elo0": 20}, {"elo1": 201}, {"elo1": nan}, {"alpha": 0}, {"beta": 0.5}]
)
def test_bad_settings(settings):
    with pytest.raises(InputError):
        Sprt(**settings)
