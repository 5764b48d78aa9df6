"""No mutant of a correct search may pass while it chooses a worse move than minimax."""

import random
from functools import cache

import naive
import pytest
from grading.mutation import mutants
from grading.samples import SEARCHES, check

from fourply import Board, Heuristic
from fourply.course import simple_eval
from fourply.grading.checks.search.check import _Examination
from fourply.grading.findings import Part

CELLS = Heuristic.load("cells")


def all_or_nothing(board, max_player, player_up):
    return CELLS(board, max_player, player_up) * (float("inf") if board.winner else 0.01)


@cache
def puzzles():
    """Real evaluations on random games, with each move's value from the naive minimax."""
    chance, found = random.Random(1), []
    while len(found) < 240:
        board = Board()
        for _ in range(chance.randrange(40)):
            quiet = [b for b in map(board.play, board.legal_moves) if not b.is_over]
            board = chance.choice(quiet or [board])
        eval_fn = cache(chance.choice((CELLS, simple_eval, all_or_nothing)))
        depth = chance.randint(1, 4 if len(board.legal_moves) > 4 else 6)
        found.append((board, eval_fn, depth, naive.column_values(board, eval_fn, depth)))
    return found


def plays_worse(source):
    namespace = {}
    exec(source, namespace)
    for board, eval_fn, depth, values in puzzles():
        move = namespace["create_ab_minimax_player"](eval_fn, depth)(board, board.to_move)
        if values.get(move) != max(values.values()):
            return True
    return False


@pytest.mark.long
def test_the_judge_of_survivors_can_tell():
    assert not plays_worse(SEARCHES["course"])
    assert plays_worse(SEARCHES["course"].replace("value > alpha", "value >= alpha"))


@pytest.mark.long
@pytest.mark.parametrize("style", ["course", "negamax"])
def test_no_mutant_passes_while_playing_worse(style, monkeypatch):
    # Only passing matters here, so the check may end at its first finding, unshrunk.
    record = _Examination._record
    monkeypatch.setattr(
        _Examination, "_record", lambda it, found, *_, **__: record(it, found, True)
    )
    monkeypatch.setattr(_Examination, "_smallest", lambda _, trial, shown: (trial, shown(trial)))
    sources = mutants(SEARCHES[style])
    survivors = [
        change
        for change, source in sources.items()
        if not check(source.encode(), "mutant.py").against(Part.SEARCH)
    ]
    print(f"{style}: {len(survivors)} of {len(sources)} mutants pass", *survivors, sep="\n")
    assert len(sources) > 50
    assert [change for change in survivors if plays_worse(sources[change])] == []
