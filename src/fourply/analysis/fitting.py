"""Fitting weights so that the search picks moves that keep the outcome.

A search values a move by the position at the end of its expected line. So each round searches every
move of every training position, takes the features at the ends of those lines, and finds the
weights that put the good moves on top. New weights expect other lines, hence the rounds.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from fourply.analysis.frequencies import Floats, frequencies_for_x
from fourply.analysis.labelled import Labelled
from fourply.engine.engine import Engine
from fourply.engine.scores import outcome_of
from fourply.game.board import Board
from fourply.heuristics.heuristic import Heuristic
from fourply.heuristics.values import WIN

ROUNDS = 9
# Openings recur from game to game, and matter more for it, but must not swamp the rest.
MOST_COPIES = 5
_ROUNDS_POOLED = 4
POINTS_PER_LOG_ODDS = 200  # fine enough that rounding to whole weights costs nothing
# Ranking moves cannot weigh what they all share, such as the turn, so values also predict outcomes.
_OUTCOME_SHARE = 0.05
_SHRINKAGE = 2.0  # a prior, worth about this many positions, that each feature is of no use


class _Choices(NamedTuple):
    """A row for each position and a column for each move, from the mover's side."""

    frequencies: Floats  # with a third axis, for the features
    open: NDArray[np.bool_]  # a move whose result the search could not see
    good: NDArray[np.bool_]
    outcomes: Floats  # 1, ½ or 0


def fit_weights(
    features: Heuristic,
    positions: Sequence[Labelled],
    depth: int,
    advance: Callable[[int], None] = lambda _: None,
) -> Heuristic:
    """Whole-number weights for the features of a heuristic. Its own weights play no part."""
    definitions, names = features.definitions, list(features.weights)
    heuristic, weights = Heuristic(dict.fromkeys(names, 0), definitions), np.zeros(len(names))
    recent: list[_Choices] = []
    for round_ in range(ROUNDS):
        # With no weights yet, lines would be arbitrary, so the first round looks one ply ahead.
        choices = _choices(heuristic, positions, depth if round_ else 1, round_)
        recent = [*recent, choices][-_ROUNDS_POOLED:] if round_ > 1 else [choices]
        pooled = _Choices(*(np.concatenate(parts) for parts in zip(*recent, strict=True)))
        weights = _best_weights(pooled, weights)
        whole = np.rint(weights * POINTS_PER_LOG_ODDS).astype(int).tolist()
        heuristic = Heuristic(dict(zip(names, whole, strict=True)), definitions)
        advance(1)
    return heuristic


def _choices(
    heuristic: Heuristic, positions: Sequence[Labelled], depth: int, phase: int
) -> _Choices:
    engine, shape = Engine(heuristic), (len(positions), positions[0].board.width)
    is_open, good, outcomes = np.zeros(shape, bool), np.zeros(shape, bool), np.zeros(shape)
    ends, signs = [], []
    for row, position in enumerate(positions):
        # Half search a ply less, so that the weights suit odd and even depths alike.
        plies = max(1, depth - (row + phase) % 2)
        for column, end in _line_ends(engine, position, plies).items():
            is_open[row, column - 1], good[row, column - 1] = True, position.keeps_outcome(column)
            outcomes[row, column - 1] = (outcome_of(position.scores[column]) + 1) / 2
            ends.append(end)
            signs.append(0 if end.is_over else (-1) ** position.board.ply)
    frequencies = np.zeros((*shape, len(heuristic.weights)))
    if ends:
        for_x = frequencies_for_x(heuristic.features.values(), ends)
        frequencies[is_open] = for_x * np.array(signs)[:, None]
    undecided = good.any(axis=1) & (is_open & ~good).any(axis=1)
    return _Choices(
        frequencies[undecided], is_open[undecided], good[undecided], outcomes[undecided]
    )


def _line_ends(engine: Engine, position: Labelled, depth: int) -> dict[int, Board]:
    """Where each move's expected line ends, for the moves that the weights must choose between."""
    ends = {}
    for column in position.safe_moves:
        after = position.board.play(column)
        reply = None if depth == 1 or after.is_over else engine.search(after, depth - 1)
        if after.winner or (reply and reply.value < -WIN / 2):
            return {}  # any weights find this win
        if not reply or reply.value < WIN / 2:
            ends[column] = reduce(Board.play, reply.line if reply else (), after)
    return ends


def _best_weights(choices: _Choices, start: Floats) -> Floats:
    """Maximise the likelihood of a good move, were moves drawn with odds of e^value."""
    if not len(choices.open):
        return start
    spread = choices.frequencies[choices.open].std(axis=0) + 0.1
    flat = (choices.frequencies / spread).reshape(-1, len(spread))

    def loss_and_gradient(scaled: Floats) -> tuple[float, Floats]:
        values = (flat @ scaled).reshape(choices.open.shape)
        among_all, among_good = (
            np.where(moves, values, -np.inf) for moves in (choices.open, choices.good)
        )
        total, good_total = (logsumexp(v, axis=1, keepdims=True) for v in (among_all, among_good))
        surprise = (np.logaddexp(0, values) - choices.outcomes * values)[choices.open].sum()
        loss = (total - good_total).sum() + _OUTCOME_SHARE * surprise + _SHRINKAGE * scaled @ scaled
        slopes = np.exp(among_all - total) - np.exp(among_good - good_total)
        slopes += _OUTCOME_SHARE * choices.open * (expit(values) - choices.outcomes)
        gradient = slopes.ravel() @ flat + 2 * _SHRINKAGE * scaled
        return float(loss) / len(values), gradient / len(values)

    found = minimize(loss_and_gradient, start * spread, jac=True, method="L-BFGS-B", tol=1e-7)
    weights: Floats = found.x / spread
    return weights
