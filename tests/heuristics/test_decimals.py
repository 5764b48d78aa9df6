"""Decimal weights against exact fractions, in every search."""

from fractions import Fraction
from math import inf

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import boards

from fourply import Board, Engine, Heuristic, alphabeta, minimax
from fourply.adapters.export.agent import KaggleAgent
from fourply.adapters.kaggle import configuration_of, observation_of
from fourply.search.limits import Limits

NAMES = ["middle-column", "row-1-stone", "row-2-stone", "two-from-middle", "winnable-one"]
# Few and small, so that different sums often tie.
TYPED = st.fixed_dictionaries(
    dict.fromkeys(NAMES, st.sampled_from(["0.1", "0.2", "0.3", "-0.1", "0.7", "1.1", "1/3", "0"]))
)


def exact_eval_fn(typed):
    counters = {name: Heuristic({name: 1}) for name in typed}

    def eval_fn(board, *players):
        if board.is_over:
            return Heuristic()(board, *players)
        return sum(Fraction(typed[name]) * counters[name](board, *players) for name in typed)

    return eval_fn


def exported_move(heuristic, board, depth):
    features = [(weight, heuristic.features[name]) for name, weight in heuristic.weights.items()]
    agent = KaggleAgent(features, Limits(depth))
    search, *stones = agent.position(observation_of(board), configuration_of(board))
    return search.run(*stones, Limits(depth), inf).line[0]


@pytest.mark.slow
@settings(max_examples=2 * settings().max_examples)
@given(TYPED, boards(rules=[(7, 6, 4), (5, 4, 4), (7, 6, 7)]), st.integers(1, 3))
def test_every_search_finds_what_fractions_find(typed, board, depth):
    heuristic = Heuristic({name: float(Fraction(text)) for name, text in typed.items()})
    exact = naive.column_values(board, exact_eval_fn(typed), depth)
    best = [column for column in exact if exact[column] == max(exact.values())]
    central = min(best, key=lambda column: abs(2 * column - board.width - 1))
    engine = Engine(heuristic)  # compiled for four in a line, and in Python for seven
    assert engine.column_values(board, depth) == {c: float(value) for c, value in exact.items()}
    assert engine.search(board, depth).move == exported_move(heuristic, board, depth) == central
    for search in (minimax, alphabeta):
        result = search(board, heuristic, depth)
        assert (result.move, result.value) == (best[0], float(exact[best[0]]))


@pytest.mark.parametrize("three_tenths", [0.3, 0.1 + 0.2])
def test_a_tenth_and_two_tenths_tie_with_three(three_tenths):
    weights = {"row-1-stone": 0.1, "two-from-middle": 0.2, "row-2-stone": three_tenths}
    engine, board = Engine(Heuristic(weights)), Board("41")
    values = engine.column_values(board, 1)
    assert values[2] == values[4] == 0.3
    assert engine.search(board, 1).move == 4


@pytest.mark.parametrize("weights", [(2**0.5, 3**0.5), (1e9, 1e-9), (1e-300, 3e-300), (5e-324, 0)])
def test_the_searches_agree_on_weights_of_any_length_and_size(weights):
    heuristic = Heuristic(dict(zip(["middle-column", "winnable-one"], weights, strict=True)))
    ours = Engine(heuristic).search(Board("4453"), 3)
    theirs = alphabeta(Board("4453"), heuristic, 3, order="centre-first")
    assert (ours.value, ours.line) == (theirs.value, theirs.line)
    seen = weights[0] + 7 * weights[1]  # one stone in the middle begins seven lines
    assert heuristic(Board("4"), "X", "O") == pytest.approx(seen, rel=1e-10, abs=0)
