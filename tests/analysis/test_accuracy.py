import random

import pytest
from scipy.stats import binomtest

import fourply as fp
from fourply.analysis.accuracy import (
    Guess,
    accuracy_of,
    answers_of,
    by_phase,
    clustered_share,
    worst_mistakes,
)
from fourply.analysis.labelled import Labelled, distinct_decisive, standard_set
from fourply.analysis.self_play import play_games
from fourply.support.executor import LocalExecutor


def thrown_away(preset):
    engine = fp.Engine(fp.Heuristic.load(preset))
    answers = answers_of(lambda board: engine.search(board, 6).move, standard_set())
    return 1 - accuracy_of(answers).keeps_outcome.share


@pytest.mark.slow
def test_strong_errs_less_than_half_as_often_as_cells():
    assert len(standard_set()) >= 2000
    assert thrown_away("strong") <= 0.45 * thrown_away("cells")


def test_the_shipped_positions_are_what_the_generator_makes():
    fresh = distinct_decisive(play_games("accuracy", 2, LocalExecutor(2), lambda _: None))
    assert fresh == [position for position in standard_set() if position.game < 2]


def test_decisive_means_that_a_safe_move_changes_the_outcome():
    solver = fp.Solver()

    def labelled(moves):
        return Labelled(fp.Board(moves), solver.analyse(fp.Board(moves)), 0)

    assert labelled("").is_decisive
    assert labelled("12121").safe_moves == (1,)
    assert not labelled("12121").is_decisive  # every other move loses at once
    assert not labelled("4453").is_decisive  # every move loses


def test_safe_moves_are_those_that_allow_no_win_at_once():
    for position in standard_set()[:400]:
        afters = {column: position.board.play(column) for column in position.scores}
        safe = [c for c, a in afters.items() if not any(a.play(r).winner for r in a.legal_moves)]
        assert list(position.safe_moves) == safe


def test_shares_phases_and_mistakes():
    scores = {1: -2, 2: 0, 3: 1, 4: 5}
    early, late = fp.Board("12"), fp.Board("121212" + "343434" + "565656"[::-1])
    answers = [Guess(Labelled(early, scores, game), game) for game in (1, 2, 3, 4)]
    answers.append(Guess(Labelled(late, scores, 1), None))
    found = accuracy_of(answers)
    assert (found.keeps_outcome.share, found.best_move.share) == (2 / 5, 1 / 5)
    assert {name: part.positions for name, part in by_phase(answers).items()} == {
        "opening": 4,
        "middle": 1,
    }
    assert [answer.move for answer in worst_mistakes(answers, 9)] == [1, 2]


@pytest.mark.parametrize("successes", [0, 7, 50])
def test_independent_positions_get_wilsons_interval(successes):
    found = clustered_share((game, game < successes) for game in range(50))
    assert found.interval == pytest.approx(
        binomtest(successes, 50).proportion_ci(method="wilson"), abs=1e-6
    )


def test_intervals_cover_the_truth_when_games_differ():
    chance, covered = random.Random(1), 0
    for _ in range(600):
        rates = [chance.betavariate(4, 1) for _ in range(60)]  # their mean is 0.8
        trials = [(g, chance.random() < rate) for g, rate in enumerate(rates) for _ in range(12)]
        low, high = clustered_share(trials).interval
        covered += low <= 0.8 <= high
    assert 0.92 <= covered / 600 <= 0.98
