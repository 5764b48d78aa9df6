"""Every search finds the value that the definition of minimax gives."""

from functools import partial, reduce

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import boards, heuristics

from fourply import Board, Engine, Heuristic, alphabeta, deepen, minimax
from fourply.heuristics.catalogue import CATALOGUE

TEXTBOOK = [minimax, alphabeta, partial(alphabeta, cut_on_equal=False)]
MAX_LEAVES = 400


def centre_first(board):
    return sorted(board.legal_moves, key=lambda column: abs(column - (board.width + 1) / 2))


def even_columns_first(board):
    return sorted(board.legal_moves, key=lambda column: column % 2)


ORDERS = {
    "left-to-right": lambda board: board.legal_moves,
    "right-to-left": lambda board: board.legal_moves[::-1],
    "centre-first": centre_first,
    even_columns_first: even_columns_first,
}


@st.composite
def problems(draw, *, any_rules=False):
    """A board, and a depth that plain minimax can afford on it."""
    board = draw(boards(any_rules=any_rules))
    affordable = [d for d in range(8, 0, -1) if len(board.legal_moves) ** d <= MAX_LEAVES]
    return board, draw(st.sampled_from(affordable))


def assert_line_leads_to_value(result, board, heuristic, depth):
    end = reduce(Board.play, result.line, board)
    assert result.line[0] == result.move
    assert len(result.line) == depth or (end.is_over and len(result.line) < depth)
    assert heuristic(end, board.to_move, end.to_move) == pytest.approx(result.value, abs=1e-6)


def assert_engine_agrees(engine, board, heuristic, depth):
    values = naive.column_values(board, heuristic, depth)
    result = engine.search(board, depth)
    assert result.value == max(values.values())
    assert result.move == max(centre_first(board), key=values.get)
    assert_line_leads_to_value(result, board, heuristic, depth)
    assert engine.column_values(board, depth) == values


@given(problems(any_rules=True), heuristics() | heuristics(decimal=True))
def test_textbook_searches_return_the_first_best_move_in_every_order(problem, heuristic):
    board, depth = problem
    known = {}

    def remembered(leaf, *players):  # the same leaves come up in fourteen searches
        if leaf not in known:
            known[leaf] = heuristic(leaf, *players)
        return known[leaf]

    values = naive.column_values(board, remembered, depth)
    for order, in_order in ORDERS.items():
        plain, cut, strict = (search(board, remembered, depth, order=order) for search in TEXTBOOK)
        first_best = max(in_order(board), key=values.get)
        for result in (plain, cut, strict):
            assert (result.move, result.value) == (first_best, values[first_best])
            assert_line_leads_to_value(result, board, heuristic, depth)
        assert cut.leaves <= strict.leaves <= plain.leaves
    assert deepen(board, remembered, depth=depth).value == max(values.values())


@given(st.lists(problems(), min_size=2, max_size=2), heuristics())
def test_engine_agrees_on_any_heuristic(some_problems, heuristic):
    engine = Engine(heuristic)
    for board, depth in some_problems:
        assert_engine_agrees(engine, board, heuristic, depth)


@given(problems(), heuristics(decimal=True))
def test_engine_agrees_on_decimal_weights(problem, heuristic):
    board, depth = problem
    assert_engine_agrees(Engine(heuristic), board, heuristic, depth)


class TestOneEngineThroughout:
    heuristic = Heuristic(
        {name: (-1) ** number * number for number, name in enumerate([*CATALOGUE, "hook"], 1)},
        {"hook": {"patterns": ["#XO^", "X__X"], "empty-rows": "opposing"}},
    )

    @pytest.fixture(scope="class")
    @classmethod
    def engine(cls):
        return Engine(cls.heuristic)

    @given(problem=problems(any_rules=True))
    @pytest.mark.slow
    def test_earlier_searches_leave_no_mark(self, engine, problem):
        board, depth = problem
        engine.search(board, depth + 1)  # deeper results are the ones that could leak
        assert_engine_agrees(engine, board, self.heuristic, depth)

    @given(board=boards(rules=[(4, 5, 4), (5, 4, 4), (3, 20, 4)]), depth=st.integers(5, 7))
    @pytest.mark.slow
    def test_depths_with_many_transpositions(self, engine, board, depth):
        result = engine.search(board, depth)
        expected = alphabeta(board, self.heuristic, depth, order="centre-first")
        assert (result.move, result.value) == (expected.move, expected.value)
        assert_line_leads_to_value(result, board, self.heuristic, depth)
