from itertools import combinations, pairwise
from math import inf, isfinite

import numpy as np
import pytest

from fourply.arena.game import Game
from fourply.arena.statistics.ratings import standings


def game(x, o, x_points):
    if x_points == 0.5:
        return Game(x, o, "", "draw", "full-board")
    return Game(x, o, "", "X" if x_points else "O", "four-in-a-row")


def by_name(names, games):
    return {row.name: row for row in standings(list(names), games)}


def round_robin(truth, pairs, chance, *, draws, opening_decides):
    """Games in which each player's expected points follow the Elo formula."""
    for a, b in combinations(truth, 2):
        share = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
        margin = draws * min(share, 1 - share)
        for first, second, decides in chance.random((pairs, 3)):
            luck = first, 1 - first if decides < opening_decides else second
            points = [1 if u < share - margin else 0.5 if u < share + margin else 0 for u in luck]
            yield from (game(a, b, points[0]), game(b, a, 1 - points[1]))


def test_points_games_and_forfeits():
    games = [game("a", "b", 0.5), game("c", "a", 1), Game("b", "c", "44", "O", "timeout")]
    table = [(s.name, s.points, s.games, s.forfeits) for s in standings(["a", "b", "c"], games)]
    assert table[0] == ("c", 2, 2, 0)
    assert set(table[1:]) == {("a", 0.5, 2, 0), ("b", 0.5, 2, 1)}


def test_ratings_follow_the_elo_formula_along_a_chain():
    games = [game(x, o, points) for x, o in ("ab", "bc") for points in (1, 1, 1, 0) * 500]
    table = by_name("cab", games)
    ratings = [table[name].rating for name in "abc"]
    assert ratings == pytest.approx([190.85, 0, -190.85], abs=0.3)


def test_sweeps_stay_finite_and_in_order():
    names = [f"{number:02}" for number in range(40)]
    table = standings(names, [game(a, b, 1) for a, b in combinations(names, 2)])
    assert all(upper.rating > lower.rating for upper, lower in pairwise(table))
    assert all(isfinite(end) for row in table for end in row.interval)


def test_a_sweeps_interval_leans_upwards_and_excludes_equality():
    winner = by_name("ab", [game("a", "b", 1), game("b", "a", 0)] * 5)["a"]
    low, high = winner.interval
    assert low > 0
    assert high - winner.rating > 2 * (winner.rating - low)


def test_groups_that_never_meet_leave_each_other_alone():
    games = [game("a", "b", 1), game("b", "a", 0.5)]
    table = by_name("abcde", [*games, *[game("c", "d", 1)] * 9])
    assert table["a"].rating == -table["b"].rating == by_name("ab", games)["a"].rating > 0
    assert table["c"].rating == -table["d"].rating
    assert (table["e"].rating, table["e"].interval) == (0, (-inf, inf))


def test_nothing_to_rate():
    assert standings([], []) == []
    assert [row.games for row in standings(["a", "b"], [])] == [0, 0]


@pytest.mark.parametrize(
    ("entries", "pairs", "spread", "draws", "opening_decides", "events"),
    [
        (2, 30, 100, 0.2, 0.3, 300),
        (8, 2, 200, 0.6, 0, 100),
        (12, 2, 100, 0.1, 0.8, 60),
        (12, 1, 600, 0.3, 0.3, 100),
        (200, 1, 300, 0.2, 0.3, 1),
    ],
)
@pytest.mark.slow
def test_the_intervals_cover_the_truth_95_times_in_100(
    entries, pairs, spread, draws, opening_decides, events
):
    chance, covered = np.random.default_rng(4), []
    for _ in range(events):
        ratings = chance.normal(0, spread, entries)
        truth = {str(number): rating for number, rating in enumerate(ratings - ratings.mean())}
        games = round_robin(truth, pairs, chance, draws=draws, opening_decides=opening_decides)
        for row in standings(list(truth), games):
            covered.append(row.interval[0] <= truth[row.name] <= row.interval[1])
    assert 0.92 <= np.mean(covered) <= 0.98
