"""`deepen(table=True)` gives minimax's value, whatever the evaluation."""

import random
from concurrent.futures import CancelledError
from fractions import Fraction
from functools import reduce
from math import inf
from unittest.mock import patch

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import boards

from fourply import Board, FourplyError, Heuristic, deepen
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player
from fourply.search import table
from fourply.support.executor import cancelled_by

CELLS = Heuristic.load("cells")
VALUES = [
    range(-1000, 1000),
    [0, 1],
    [-inf, inf],
    [-inf, -0.1, 0.1 + 0.2, 0.3, inf],
    [10**30, 10**30 + 1, Fraction(1, 3), 5e-324],  # no arithmetic on these would be safe
]
# Narrow boards allow deep searches, in which most boards can be reached in several ways.
RULES = [(2, 7, 4), (3, 3, 3), (3, 5, 4), (4, 4, 3), (4, 4, 4), (7, 6, 4), (11, 9, 4)]
DEEPEST = {2: 9, 3: 6, 4: 5, 7: 3, 11: 2}


@given(boards(rules=RULES), st.sampled_from(VALUES), st.integers(0, 2**32))
def test_it_agrees_with_minimax_for_any_evaluation(board, values, seed):
    chance, chosen, calls = random.Random(seed), {}, []
    depth = max(1, DEEPEST[board.width] - chance.randrange(2))
    limits = chance.choice([{}, {"nodes": 10**9}, {"nodes": 60}])

    def arbitrary(leaf, max_player, player_up):
        assert (max_player, player_up) == (board.to_move, leaf.to_move)
        calls.append(leaf)
        return chosen.setdefault(leaf, chance.choice(values))

    with patch.object(table, "MOST_ENTRIES", chance.choice([8, 10**6, 10**6])):
        result = deepen(board, arbitrary, depth=depth, table=True, **limits)
    assert result.leaves == len(calls)
    assert all(leaf.is_over or 0 < leaf.ply - board.ply <= depth for leaf in calls)
    exact = naive.column_values(board, arbitrary, result.depth)
    assert result.value == exact[result.move] == max(exact.values())
    end = reduce(Board.play, result.line, board)
    assert chosen[end] == result.value
    assert end.is_over or len(result.line) == result.depth


@pytest.mark.slow
def test_it_needs_under_a_fifth_of_the_leaves_at_depth_8():
    plain = deepen(Board("44"), CELLS, depth=8, order="centre-first")
    result = deepen(Board("44"), CELLS, depth=8, table=True)
    assert (result.value, result.depth) == (plain.value, 8)
    assert 5 * result.leaves < plain.leaves


def test_the_table_forgets_its_oldest_boards(monkeypatch):
    monkeypatch.setattr(table, "MOST_ENTRIES", 4)
    memory, played = table.Table(), [Board([column]) for column in range(1, 7)]
    for board in played:
        memory.put(board, table.Entry(0, -inf, inf, 0, ()))
    assert [memory.get(board) is not None for board in played] == [False] * 2 + [True] * 4


def test_limits_stop_it():
    assert deepen(Board(), CELLS, nodes=500, table=True).nodes == 500
    result = deepen(Board("171717"), CELLS, seconds=1e-9, table=True)
    assert (result.move, result.depth) == (1, 1)


@pytest.mark.parametrize("remember", [False, True])
def test_it_can_be_cancelled(remember):
    with cancelled_by(lambda: True), pytest.raises(CancelledError):
        deepen(Board(), CELLS, depth=40, table=remember)


def test_cancelling_is_not_blamed_on_a_users_file(tmp_path):
    (tmp_path / "mine.py").write_text("def eval_fn(*_): return 0")
    bot = make_bot(parse_player(f"{tmp_path / 'mine.py'}@seconds=600"))
    with bot, cancelled_by(lambda: True), pytest.raises(CancelledError):
        bot.choose(Board())


def test_the_strict_cut_off_is_refused():
    with pytest.raises(FourplyError, match="always cuts on equal"):
        deepen(Board(), CELLS, depth=2, table=True, cut_on_equal=False)
