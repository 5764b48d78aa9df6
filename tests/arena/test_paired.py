"""The paired test: its exact figure, and how often it is wrong."""

import random
from collections import Counter
from itertools import product

import pytest

from fourply.arena.statistics.paired import chance_by_luck, change_shown_by


def test_the_chance_is_that_of_trying_every_choice_of_signs():
    chance = random.Random(1)
    for size in range(11):
        differences = [chance.randint(-4, 4) for _ in range(size)]
        totals = [sum(signed) for signed in product(*((d, -d) for d in differences))]
        as_far = sum(abs(total) >= abs(sum(differences)) for total in totals)
        assert chance_by_luck(differences) == pytest.approx(as_far / len(totals))


def verdicts(runs, openings, edge, changed):
    """Openings differ in how hard they are, and new weights alter only some of the games."""
    chance = random.Random(f"{openings} {edge} {changed}")

    def difference():
        ease = chance.uniform(0.2, 0.8)
        old, new = (sum(chance.random() < p for _ in range(4)) for p in (ease, ease + edge))
        return new - old if chance.random() < changed else 0

    return Counter(change_shown_by([difference() for _ in range(openings)]) for _ in range(runs))


@pytest.mark.slow
@pytest.mark.parametrize(("openings", "changed"), [(200, 1), (200, 0.15), (20, 1)])
def test_equal_players_are_told_apart_at_most_one_time_in_twenty(openings, changed):
    found = verdicts(1000, openings, 0, changed)
    assert 10 < found["better"] + found["worse"] < 64  # 5%, and two standard errors


@pytest.mark.slow
def test_ten_points_in_a_hundred_are_nearly_always_seen_and_never_backwards():
    found = verdicts(200, 200, 0.1, 1)
    assert found["better"] >= 180 and not found["worse"]
