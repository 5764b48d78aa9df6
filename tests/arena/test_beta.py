from itertools import product

import pytest
from scipy.special import betaincinv

from fourply.arena.statistics.beta import beta_quantile


def test_quantiles_equal_scipys():
    sizes = 0.2, 2 / 3, 1, 7.5, 300, 1e6
    for a, b, chance in product(sizes, sizes, (0.025, 0.9)):
        assert beta_quantile(a, b, chance) == pytest.approx(betaincinv(a, b, chance), rel=1e-7)
