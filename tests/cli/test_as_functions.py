"""A command and its function give the same fields and figures."""

import json
from pathlib import Path

import pytest

import fourply as fp

SMALL, SMALL_OPTIONS = {"width": 5, "height": 4}, ("--width", "5", "--height", "4")
ERRATIC = """
import random

def player(board, player):
    return random.choice(board.legal_moves)
"""


def as_printed(result):
    text = json.dumps(result.to_dict())
    return json.loads(text, parse_constant=lambda infinity: str(float(infinity)))


def test_match(fourply):
    report = fourply(
        "match", "random", "level-1", "--pairs", "3", "--seed", "4", *SMALL_OPTIONS, "--json"
    ).json
    result = fp.match("random", "level-1", 3, seed=4, **SMALL)
    assert as_printed(result) == report
    assert all(hasattr(result, key) for key in report)


def test_accuracy(fourply):
    arguments = ("accuracy", "random", "--games", "3", "--seed", "4", *SMALL_OPTIONS)
    result = fp.accuracy("random", games=3, seed=4, **SMALL)
    assert as_printed(result) == fourply(*arguments, "--json").json
    assert "`fourply solve MOVES --width 5 --height 4`" in fourply(*arguments).out


def test_review(fourply):
    report = fourply("review", "3344112", *SMALL_OPTIONS, "--json").json
    assert as_printed(fp.review("3344112", **SMALL)) == report


@pytest.mark.slow
def test_a_function_scores_what_its_file_does(fourply):
    Path("mine.py").write_text(ERRATIC)
    exec(ERRATIC, namespace := {})
    report = fourply("match", "mine.py", "level-1", "--pairs", "4", "--seed", "4", "--json").json
    assert as_printed(fp.match(Path("mine.py"), "level-1", 4, seed=4)) == report
    in_memory = as_printed(fp.match(namespace["player"], "level-1", 4, seed=4))
    assert json.dumps(in_memory).replace('"player"', '"mine.py"') == json.dumps(report)
    report = fourply("accuracy", "mine.py", "--count", "50", "--json").json
    assert as_printed(fp.accuracy(namespace["player"], count=50)) == report | {"player": "player"}
