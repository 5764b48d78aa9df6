import random
from collections import Counter

import naive
import pytest
from worksheets import BASIC, answer, logged_test, value

from fourply import Heuristic
from fourply.grading.worksheet.hand_in import TreeAnswers
from fourply.grading.worksheet.log import Replayer
from fourply.grading.worksheet.marks import tree_marks
from fourply.grading.worksheet.playing import Terms, play_test
from fourply.grading.worksheet.settings import load_worksheet, parse_worksheet
from fourply.grading.worksheet.tree import tree_for
from fourply.heuristics.heuristic import PRESETS
from fourply.support.errors import InputError

WORKSHEET = load_worksheet()


def test_the_route_gives_the_leaves_but_one_however_the_name_is_typed():
    given = answer("worksheet", name="José O'Neil")
    assert given == answer("worksheet", name="  jose   ONEIL")
    worked = given["worked"]["column"], given["worked"]["reply"]
    assert given["leaves"] == [
        [None if (x, o) == worked else value(f"{given['moves']}{x}{o}") for o in range(1, 8)]
        for x in range(1, 8)
    ]


def test_a_name_keeps_its_position_from_one_release_to_the_next():
    assert answer("worksheet", name="Ann Lee")["worked"]["moves"] == "471277435434"


@pytest.mark.slow
def test_two_hundred_students_get_fair_positions_of_their_own():
    trees = [tree_for(f"Student {number}", WORKSHEET) for number in range(200)]
    assert len({tree.leaves for tree in trees}) >= 196
    best = Counter()
    for tree in trees:
        second, first = sorted(map(min, tree.leaves))[-2:]
        assert second < first
        best[list(map(min, tree.leaves)).index(first) + 1] += 1
    assert max(best.values()) < 70 and best[4] < 40
    for tree in trees[:20]:
        assert (
            naive.value(tree.board, lambda b, *_: {"X": 1, "O": -1}.get(b.winner, 0), 3, "X") == 0
        )


def test_a_wrong_leaf_that_is_carried_to_the_root_is_charged_once():
    tree = tree_for("Ann Lee", WORKSHEET)
    columns = list(map(min, tree.leaves))
    columns[tree.worked[0] - 1] = -50
    root = max(columns)
    answers = TreeAnswers(
        frequencies=tree.frequencies,
        leaf=-50,
        columns=columns,
        root=root,
        move=columns.index(root) + 1,
    )
    assert [mark.points for mark in tree_marks(answers, tree, WORKSHEET.tree)] == [4.17, 15]


@pytest.mark.slow
def test_the_goal_takes_tuning():
    tuning = WORKSHEET.tuning
    terms = Terms(tuning.opponent, tuning.depth, tuning.pairs, tuning.seed)

    def score(weights):
        allowed = {name: w for name, w in weights.items() if name in tuning.detectors}
        return play_test(Heuristic(allowed), terms).percentage

    for weights in {}, WORKSHEET.tree.weights, *(Heuristic.load(p).weights for p in PRESETS):
        assert score(weights) < tuning.zero_at
    chance = random.Random(0)
    for _ in range(4):
        assert score({name: chance.randint(0, 20) for name in tuning.detectors}) < tuning.goal
    assert score({"threat": 10}) < tuning.goal
    assert score({"threat": 10, "middle-column": 5, "winnable-two": 1}) >= tuning.goal


@pytest.mark.slow
def test_past_the_budget_a_test_is_still_sampled():
    true = logged_test(BASIC)
    claims = {"wins": 24, "draws": 0, "losses": 0, "points": {"share": 1}}
    untrue = true | {"match": claims, "outcomes": {"pairs": "4" * 12}}
    found = Replayer(tests_work=0).replay({"tests": [true, untrue]})
    assert (found.tests_replayed, found.tests_sampled) == (0, 2)
    assert found.problems == ["Test 2 has games that end otherwise when they are played again."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[tuning]\ngaol = 70", "Did you mean 'goal'"),
        ("[tuning]\ngoal = 50", "at least zero-at"),
        ('[tuning]\ndetectors = ["thraet"]', "Unknown feature"),
        ('[tuning]\nopponent = "mine.py"', "tuning.opponent must be one of"),
        ("[tree.weights]\nthreat = 0.5", "whole numbers"),
        ('[[questions]]\nid = "a"\npoints = 1', "question 1.text must be"),
        ("version = 2", "Upgrade"),
    ],
)
def test_bad_settings_are_explained(text, message):
    with pytest.raises(InputError, match=message):
        parse_worksheet(text)
