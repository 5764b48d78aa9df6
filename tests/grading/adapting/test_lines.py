"""The moves behind each grid, worked out, against those that each style of search really made."""

import random
import sys
from pathlib import Path

import pytest

from fourply import Board
from fourply.game.board import stones_of
from fourply.game.player import PLAYERS
from fourply.grading.adapting.grids import Descendants
from fourply.grading.adapting.lines import Trail

SEARCHES = Path(__file__).parents[1] / "submissions/searches"


def true_and_found(style, moves, depth, seed):
    namespace = {"__name__": style}
    exec((SEARCHES / f"{style}.py").read_text(), namespace)
    root, true = Board(moves), []
    trail, boards = Trail(root), Descendants(root)

    def eval_fn(board, max_player, player_up):
        stones, stack, frame = tuple(stones_of(board, p) for p in PLAYERS), [], sys._getframe(1)
        while frame:
            stack.insert(0, frame)
            frame = frame.f_back
        true.append(board.moves)
        trail.add(boards.with_stones(*stones), stones, stack)
        return random.Random(board.key + seed).random()

    namespace["create_ab_minimax_player"](eval_fn, depth)(root, root.to_move)
    return true, trail.lines()


@pytest.mark.parametrize("style", ["course", "fail_soft", "negamax", "full_window"])
@pytest.mark.parametrize(
    ("moves", "depth"),
    [
        ("44", 3),
        pytest.param("453", 5, marks=pytest.mark.slow),
        pytest.param("111111222222555555", 6, marks=pytest.mark.slow),
    ],
)
def test_the_lines_are_those_that_were_played(style, moves, depth):
    true, found = true_and_found(style, moves, depth, 0)
    assert found == true
