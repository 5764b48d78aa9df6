from dataclasses import replace
from itertools import count

import pytest
from coursework import EVALUATION

import fourply as fp
from fourply.grading.classroom.budget import limits_text, move_seconds
from fourply.grading.classroom.rubric import load_rubric, parse_rubric
from fourply.grading.classroom.strength import StrengthTest
from fourply.players.bundle import Bundle
from fourply.players.isolated import IsolatedBot
from fourply.players.wrapping import with_win_values

SMALL = "[strength]\naccuracy.positions = 60\ngames.levels = [1, 2]\ngames.pairs = 2\n"
CELLS = 'import fourply\neval_fn = fourply.Heuristic({"lines-through-stone": 1})'


@pytest.fixture(scope="module")
def test():
    return StrengthTest.drawn(parse_rubric(SMALL).strength, 1)


def sign(score):
    return (score > 0) - (score < 0)


@pytest.mark.slow
def test_accuracy_is_that_of_minimax_with_the_students_evaluation(test):
    cells = fp.Heuristic.load("cells")
    kept = sum(
        sign(each.scores[fp.minimax(each.board, cells, 2).move]) == sign(max(each.scores.values()))
        for each in test.positions
    )
    # The file's own choice of move does not come into it.
    strength = test.measure(Bundle("a.py", f"{CELLS}\ndef player(board, player): return 1"))
    assert (strength.positions, strength.kept, strength.trouble) == (60, kept, "")
    assert [(record.level, record.games) for record in strength.records] == [(1, 4), (2, 4)]
    assert all(mistake.played not in mistake.better for mistake in strength.mistakes)


@pytest.mark.slow
def test_the_seed_decides_the_cases_and_the_result(test):
    again, other = (StrengthTest.drawn(test.settings, seed) for seed in (1, 2))
    assert again.measure(Bundle("a.py", CELLS)) == test.measure(Bundle("a.py", CELLS))
    assert other.positions != test.positions
    assert other.plans != test.plans


def test_code_that_always_fails_earns_nothing(test):
    strength = test.measure(Bundle("a.py", "def eval_fn(board, max_player, player_up):\n    1 / 0"))
    assert (strength.accuracy, strength.score) == (0, 0)
    assert "a.py, line 2" in strength.trouble
    assert "kept failing" in strength.trouble


def test_code_that_sometimes_fails_loses_only_those_positions(test):
    source = f"{CELLS}\ncells = eval_fn\ndef eval_fn(b, m, u): return cells(b, m, u) / (b.ply < 28)"
    strength = test.measure(Bundle("a.py", source))
    assert 0 < strength.kept < test.measure(Bundle("a.py", CELLS)).kept
    assert "ZeroDivisionError" in strength.trouble
    assert not strength.cut_short


@pytest.mark.slow
def test_slow_code_is_stopped():
    test = StrengthTest.drawn(parse_rubric(SMALL + "seconds = 1").strength, 1)
    strength = test.measure(
        Bundle("a.py", "import time\ndef eval_fn(*_): time.sleep(0.02); return 0")
    )
    assert strength.score == 0
    assert "used up its 1 s" in strength.trouble
    assert strength.cut_short


@pytest.mark.slow
def test_when_time_runs_out_the_finished_stages_count_as_a_smaller_test(test, monkeypatch):
    moves = count()
    monkeypatch.setattr(IsolatedBot, "seconds_used", property(lambda _: next(moves)))
    half = replace(test, settings=replace(test.settings, pairs=1), positions=test.positions[:30])
    expected = half.measure(Bundle("a.py", CELLS))
    scant = replace(test, settings=replace(test.settings, seconds=next(moves) + 20))
    moves = count()
    strength = scant.measure(Bundle("a.py", CELLS))
    assert replace(strength, trouble="", cut_short=False) == expected
    assert strength.cut_short
    assert "Only the first 30 positions and 4 games count." in strength.trouble


@pytest.mark.slow
def test_win_values_can_be_supplied(test):
    source = f"{CELLS}\ncells = eval_fn\n"
    source += "def eval_fn(b, m, u): return None if b.is_over else cells(b, m, u)"
    supplied = test.measure(with_win_values(Bundle("a.py", source)))
    assert supplied == test.measure(Bundle("a.py", CELLS)) != test.measure(Bundle("a.py", source))


def test_the_default_time_is_ample_for_a_slow_evaluation():
    settings = load_rubric().strength
    moves = settings.positions + 2 * settings.pairs * len(settings.levels) * 21
    slow_move = 7**settings.depth * 0.0075  # five times the slowest that a student has written
    assert 2 * moves * slow_move < settings.seconds  # a busy machine can double CPU time
    assert 10 * slow_move < move_seconds(settings)
    assert f"{settings.seconds:g} s in all, and 10 s for each move" in limits_text(settings)


def test_an_evaluation_cannot_borrow_the_librarys_search(test):
    source = f"{CELLS}\ncells = eval_fn\n"
    source += "def eval_fn(b, m, u): return 0 if b.is_over else fourply.minimax(b, cells, 1).value"
    strength = test.measure(Bundle("a.py", source))
    assert strength.kept == 0
    assert "does not run in a class's submission" in strength.trouble


@pytest.mark.slow
def test_the_default_thresholds_tell_evaluations_apart():
    rubric = load_rubric()
    test = StrengthTest.drawn(rubric.strength, 1)

    def points(source):
        strength = test.measure(Bundle("a.py", source))
        return rubric.accuracy.award(strength.accuracy) + rubric.games.award(strength.score)

    careful = {"winnable-one": 1, "winnable-two": 4, "threat": 8, "clear-threat-own-rows": 12}
    assert points("def eval_fn(*_): return 0") == 0
    assert 10 < points(EVALUATION) < 23
    assert points(f"import fourply\neval_fn = fourply.Heuristic({careful})") >= 23
