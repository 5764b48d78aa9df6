"""Worksheets as a student fills them in, worked out by the lab's routes and the naive twins."""

import json
from functools import cache
from unittest.mock import patch

import naive
import naive_features

from fourply import Board
from fourply.analysis.labelled import standard_set
from fourply.grading.worksheet.settings import parse_worksheet
from fourply.lab.service import ask
from fourply.lab.state import Lab

SETTINGS = "[tuning]\npairs = 12\nzero-at = 40\ngoal = 70\n[log]\nweight-sets = 3\n"
BASIC = {
    "middle-column": 3,
    "two-in-a-row-1-end": 1,
    "two-in-a-row-2-ends": 2,
    "three-in-a-row-1-end": 5,
    "three-in-a-row-2-ends": 20,
}
GAP = {"gap": {"patterns": ["X_X"]}}


@cache
def lab():
    return Lab(worksheet=parse_worksheet(SETTINGS))


def answer(route, **question):
    *_, (line, status) = ask(lab(), route, json.dumps(question))
    assert status == 200, line
    return json.loads(line)


def frequencies(moves):
    grid = naive.Grid(Board(moves))

    def counts(player):
        runs = (naive_features.runs(grid, player, n, ends) for n in (2, 3) for ends in (1, 2))
        return list(map(len, (naive_features.middle_column(grid, player), *runs)))

    return {name: x - o for name, x, o in zip(BASIC, counts("X"), counts("O"), strict=True)}


def value(moves):
    return sum(BASIC[name] * frequency for name, frequency in frequencies(moves).items())


def right_tree(name):
    given = answer("worksheet", name=name)
    moves, worked = given["moves"], given["worked"]["moves"]
    columns = [min(value(f"{moves}{x}{o}") for o in range(1, 8)) for x in range(1, 8)]
    return {
        "moves": moves,
        "frequencies": frequencies(worked),
        "leaf": value(worked),
        "columns": columns,
        "root": max(columns),
        "move": columns.index(max(columns)) + 1,
    }


def logged_test(weights, features=None, **terms):
    """With the match that the lab plays. Its accuracy, which nothing marks, is left out."""
    terms = {"opponent": "level-3", "depth": 2, "pairs": 12, "seed": 1} | terms
    heuristic = {"weights": weights, "features": features or {}}
    return {
        **heuristic,
        **terms,
        **json.loads(_trial(json.dumps({"heuristic": heuristic, **terms}))),
    }


@cache
def _trial(question):
    with patch("fourply.lab.routes.trial.standard_set", lambda: standard_set()[:2]):
        last = answer("trial", **json.loads(question))
    return json.dumps({key: last[key] for key in ("match", "outcomes")})


def logged_game(weights, seed):
    """The weights play X, against chance."""
    moves, position = "", {"is_over": False}
    heuristic = {"weights": weights, "features": {}}
    while not position["is_over"]:
        player = "random" if len(moves) % 2 else "weights"
        move = answer("move", moves=moves, player=player, heuristic=heuristic, depth=2, seed=seed)
        position = move["position"]
        moves = position["moves"]
    plies = list(range(1, len(moves) + 1))
    stretches = [
        {"side": "X", "plies": plies[::2], "player": "weights", "depth": 2, **heuristic},
        {"side": "O", "plies": plies[1::2], "player": "random"},
    ]
    return {"id": str(seed), "moves": moves, "winner": position["winner"], "stretches": stretches}


def hand_in(name, *, weights=None, games=(), tests=(), **parts):
    return {
        "format": "fourply-worksheet",
        "version": 1,
        "edition": "1",
        "name": name,
        "tuning": {"heuristic": None if weights is None else {"weights": weights, "features": {}}},
        "log": {"format": "fourply-lab-log", "version": 2, "games": [*games], "tests": [*tests]},
        **parts,
    }
