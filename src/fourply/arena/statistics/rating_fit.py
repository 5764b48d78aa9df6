"""Fitting strengths to results: the Bradley–Terry model, with a draw as half a win.

An entry that is d stronger expects the share expit(d) of the points. Plain maximum likelihood
puts a clean sweep at infinity, so each pairing gets a fraction of an extra drawn game, in
proportion to its leverage (Firth's penalty).

Every matrix has a row and a column for each entry.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

Floats = NDArray[np.float64]

_MOST_STEPS, _LONGEST_STEP, _TOLERANCE = 500, 2.0, 1e-6
_FARTHEST, _HALVINGS = 32.0, 18  # the search for an interval's end: up to 5,500 Elo, within 0.02
# Extra games an entry. Firth's own 1 squeezes a widely spread field so far that its intervals cover
# the truth only nine times in ten.
_PENALTY = 0.5
_PRIOR_VARIANCE = 1.0  # that of four even games: with less to go on, results count as coin tosses


class Meeting(NamedTuple):
    """Games that may depend on each other, and on no others."""

    first: int
    second: int
    games: int
    points: float  # the first's


class _Fit(NamedTuple):
    strengths: Floats
    games: Floats  # with the penalty's drawn games
    covariance: Floats  # if every game were an independent win or loss


def fit_strengths(entries: int, meetings: Sequence[Meeting], deviance: float) -> Floats:
    """A row for each entry: its strength, and the two at which the fit is worse by `deviance`.

    Each connected group of entries averages 0.
    """
    columns = np.array(meetings, np.float64).reshape(-1, len(Meeting._fields)).T
    (first, second), (games, won) = columns[:2].astype(np.intp), columns[2:]
    points = np.zeros((entries, entries))
    np.add.at(points, (first, second), won)
    np.add.at(points, (second, first), games - won)
    fit = _newton(points)

    # Draws and paired openings make results vary less than coin tosses would, and one factor for
    # the whole field says by how much. For n tosses, n·p·(1 − p) is the mean of error² / n +
    # won · lost / n, which leans less on the fit than the fitted p would.
    shares = expit(_gaps(fit.strengths))[first, second]
    leverages = games * shares * (1 - shares) * _gap_variances(fit.covariance)[first, second]
    squared_errors = np.square(won - games * shares) / (1 - leverages)
    of_tosses = (squared_errors + won * (games - won)) / games
    deviance *= (squared_errors.sum() + _PRIOR_VARIANCE) / (of_tosses.sum() + _PRIOR_VARIANCE)
    ends = (fit.strengths + way * _reach(fit, deviance, way) for way in (-1, 1))
    return np.column_stack([fit.strengths, *ends])


def _newton(points: Floats) -> _Fit:
    """The best fit to the points that each row took from each column."""
    played = points + points.T
    groups = connected_components(played, directed=False)[1]
    together = np.equal.outer(groups, groups)
    averaging = together / together.sum(axis=1)

    def covariance(information: Floats) -> Floats:
        # Results say nothing of a group's mean, so it is pinned for the inverse and then taken out.
        laplacian = np.diag(information.sum(axis=1)) - information
        inverse: Floats = np.linalg.inv(laplacian + averaging) - averaging
        return inverse

    strengths = np.zeros(len(points))
    for _ in range(_MOST_STEPS):
        shares = expit(_gaps(strengths))
        variances = shares * shares.T
        draws = _PENALTY * played * variances * _gap_variances(covariance(played * variances))
        fit = _Fit(strengths, played + draws, covariance((played + draws) * variances))
        step = fit.covariance @ (points + draws / 2 - fit.games * shares).sum(axis=1)
        longest = np.abs(step).max()
        if longest < _TOLERANCE:
            break
        strengths = strengths + step * min(1, _LONGEST_STEP / longest)
    return fit


def _reach(fit: _Fit, deviance: float, way: int) -> Floats:
    """How far each strength can move up (1) or down (-1) before the fit worsens by `deviance`.

    This is a profile likelihood: the others follow as the covariance says. The entry's own games
    count exactly and the rest as a parabola, so a sweep's interval leans the way that it should.
    """
    gaps, idle = _gaps(fit.strengths), ~fit.games.any(axis=1)
    own = np.where(idle, 1, np.diag(fit.covariance))
    shares, softplus = expit(gaps), np.logaddexp(0, gaps)
    widening = 1 - fit.covariance / own[:, None]  # of each gap, as the row's strength rises by 1
    others = np.maximum(0, 1 / own - (fit.games * shares * shares.T * widening**2).sum(axis=1))
    near, far = np.zeros(len(own)), np.full(len(own), _FARTHEST)
    for _ in range(_HALVINGS):
        middle = (near + far) / 2
        shifts = way * middle[:, None] * widening
        losses = fit.games * (np.logaddexp(0, gaps + shifts) - softplus - shares * shifts)
        inside = 2 * losses.sum(axis=1) + others * middle**2 < deviance
        near, far = np.where(inside, middle, near), np.where(inside, far, middle)
    return np.where(idle, np.inf, far)


def _gaps(strengths: Floats) -> Floats:
    return np.subtract.outer(strengths, strengths)


def _gap_variances(covariance: Floats) -> Floats:
    own = np.diag(covariance)
    return np.add.outer(own, own) - 2 * covariance
