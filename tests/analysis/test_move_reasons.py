"""The reasons for a move are true: against plain minimax, and `explain` at the two line ends."""

import random
import re
from dataclasses import replace
from functools import reduce

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import boards, heuristics

from fourply import Board, Heuristic
from fourply.analysis.move_reasons import reasons_for, search_reasons
from fourply.heuristics.catalogue import CATALOGUE, PHRASES
from fourply.players import runner_up
from fourply.players.bot import make_bot
from fourply.players.searcher import Searcher
from fourply.players.spec import parse_player
from fourply.search.limits import Limits


def reasons(board, heuristic, depth, algorithm="engine"):
    searcher, limits = Searcher(heuristic, algorithm), Limits(depth)
    return search_reasons(board, searcher.search(board, limits), searcher, limits)


def bot_reasons(player, board, seed=1):
    bot = make_bot(parse_player(player), seed)
    return reasons_for(board, bot.choose(board), bot.searcher, bot.limits)


def test_every_detector_has_a_short_phrase_of_its_own():
    assert len({PHRASES[name] for name in CATALOGUE}) == len(CATALOGUE)
    assert all(phrase[0].isupper() and len(phrase) <= 64 for phrase in PHRASES.values())


@pytest.mark.slow
@given(
    boards(rules=[(7, 6, 4), (5, 4, 4), (7, 6, 5)]),
    heuristics() | heuristics(decimal=True),
    st.integers(1, 3),
    st.sampled_from(["engine", "alphabeta"]),
)
def test_the_lines_are_exact_and_the_sentences_true(board, heuristic, depth, algorithm):
    told, mover = reasons(board, heuristic, depth, algorithm), board.to_move
    values = naive.column_values(board, heuristic, depth)
    ends = [reduce(Board.play, line.moves, board) for line in told.lines]
    for line, end, value in zip(told.lines, ends, sorted(values.values())[::-1], strict=False):
        assert line.value == value == values[line.column] == heuristic(end, mover, end.to_move)
    if len(ends) == 1:
        assert len(values) == 1 or board.play(told.lines[0].column).winner
        return
    lead = told.lines[0].value - told.lines[1].value
    assert told.lines[0].column != told.lines[1].column
    assert bool(told.points) == bool(lead and not any(end.is_over for end in ends))
    if not told.points:
        return
    seen = [{part.feature: part for part in heuristic.explain(end, mover)} for end in ends]
    gaps = {name: seen[0][name].product - seen[1][name].product for name in seen[0]}
    assert abs(told.points[0].difference) == pytest.approx(max(map(abs, gaps.values())))
    assert any(point.difference > 0 for point in told.points)
    printed = [float(re.findall(r"\(([-+][\d.]+)", text)[-1]) for text in told.details]
    assert sum(printed) == pytest.approx(lead)
    for point in told.points:
        ours, theirs = (end[point.feature] for end in seen)
        assert point.difference == pytest.approx(gaps[point.feature])
        counts = {mover: (ours.own, theirs.own), mover.opponent: (ours.opposing, theirs.opposing)}
        changed = {side: pair for side, pair in counts.items() if pair[0] != pair[1]}
        said = re.findall(r"([XO]) has (\d+) instead of (\d+)", point.text)
        assert {side: (int(one), int(other)) for side, one, other in said} == changed
        for lit, part in zip(point.cells, (ours, theirs), strict=True):
            cells = {mover: part.cells, mover.opponent: part.opposing_cells}
            assert set(lit) == {cell for side in changed for cell in cells[side]}


@pytest.mark.parametrize(
    ("moves", "depth", "expected"),
    [
        ("121212", 2, "Column 1 wins at once."),
        ("12121", 2, "Every move but column 1 loses: after column 4, the next best, X wins in 1."),
        ("4455", 3, "Columns 3 and 6 tie: X wins in 2 either way. The more central column was"),
        ("44553", 2, "Every move loses. Columns 4 and 3 tie: X wins in 1 either way."),
        ("3344", 3, "Columns 5 and 2 tie"),
        ("2233", 3, "Column 4 forces a win: X wins in 2. After column 3, the next best, no win"),
        ("444444", 1, "Columns 3 and 5 tie: 0 for X either way. They are equally central, so the"),
    ],
)
def test_wins_losses_and_ties(moves, depth, expected):
    assert reasons(Board(moves), Heuristic(), depth).summary.startswith(expected)


def test_the_only_move_and_the_textbooks_tie():
    narrow = Board("111", width=2, height=3, connect=3)
    assert reasons(narrow, Heuristic(), 2, "minimax").summary == "Column 2 is the only legal move."
    assert reasons(Board(), Heuristic(), 2, "minimax").summary.endswith("tries, from the left.")


def test_a_pattern_that_replaces_a_detector_does_not_take_its_phrase():
    heuristic = Heuristic({"threat": 2}, {"threat": {"patterns": "XX", "directions": "vertical"}})
    (point,) = reasons(Board("17"), heuristic, 1).points
    assert point.text == 'The pattern "threat": X has 1 instead of 0 (+2).'
    assert point.cells == (((1, 1), (1, 2)), ())


def test_a_level_owns_up_to_its_misjudgements():
    board = Board("4453")
    values, admitted = naive.column_values(board, Heuristic.load("basic"), 2), set()
    for seed in range(12):
        told = bot_reasons("level-2", board, seed)
        chosen, rival = told.lines
        assert rival.value == max(v for column, v in values.items() if column != chosen.column)
        erred = values[chosen.column] < max(values.values())
        assert ("misjudges on purpose" in told.summary) == erred
        admitted.add(erred)
    assert admitted == {True, False}


def test_an_eval_fn_is_asked_for_the_mover_alone_and_keeps_its_dice(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "import random\ndef eval_fn(board, max_player, player_up):\n"
        "    random.random()\n    return board.moves[0] if max_player == 'X' else None\n"
    )
    bot = make_bot(parse_player(f"{file}@depth=2"), 1)
    choice = bot.choose(Board())
    dice = random.getstate()
    told = reasons_for(Board(), choice, bot.searcher, bot.limits)
    assert told.summary == "Column 7 beats column 6, the next best, by 1: +7 against +6 for X."
    assert random.getstate() == dice


@pytest.mark.parametrize("algorithm", ["engine", "alphabeta"])
def test_a_costly_comparison_is_made_at_a_smaller_depth_and_says_so(monkeypatch, algorithm):
    board, cells = Board("4"), Heuristic.load("cells")
    monkeypatch.setattr(runner_up, "_FREE_COMPILED_NODES", 0)
    monkeypatch.setattr(runner_up, "_FREE_PYTHON_NODES", 0)
    searcher = Searcher(cells, algorithm)
    result = replace(searcher.search(board, Limits(4)), nodes=60)
    told = search_reasons(board, result, searcher, Limits(4))
    depth = int(re.match(r"At depth (\d)", told.summary)[1])
    best = sorted(naive.column_values(board, cells, depth).values())[:-3:-1]
    assert [line.value for line in told.lines] == best


def test_a_spent_time_limit_stops_the_second_search():
    searcher = Searcher(Heuristic.load("cells"), "engine")
    result = searcher.search(Board(), Limits(4))
    told = search_reasons(Board(), result, searcher, Limits(4, seconds=1e-9))
    assert told.summary.startswith("At depth 1 ")
