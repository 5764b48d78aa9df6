"""Each rule by which the solver decides without searching, against exhaustive search."""

import random
from functools import cache

import numba
import pytest
from exhaustive import exhaustive_score, quiet_endgames

from fourply.engine.solver_table import SolverTable
from fourply.kernels.lanes import any_lane, popcount, where, zeros_like
from fourply.kernels.records import halves
from fourply.kernels.variants import import_variant

RULES = [
    *[(4, 4, 4), (5, 4, 4), (4, 5, 4), (5, 5, 4), (6, 5, 4), (4, 7, 4), (7, 6, 4), (6, 3, 4)],
    *[(8, 7, 4), (8, 8, 4), (4, 4, 3), (3, 6, 3), (6, 6, 5), (7, 5, 5), (7, 7, 6)],
]


@cache
def move_judge(variant):
    """A kernel that gives, for one move: whether it is safe, has a reply, and its sure score."""
    shapes, bitboard, children = (
        import_variant(name, variant) for name in ("shape", "bitboard", "solver.children")
    )
    columns = import_variant("solver.prove", variant)._load_columns

    @numba.njit
    def judge(searchers, words):
        shape = shapes.shape_of(searchers[0])
        mover, filled = shapes.cells_from(words[0], words[1]), shapes.cells_from(words[2], words[3])
        empty = shape.board & ~filled
        danger = bitboard.threats(mover ^ filled, empty, shape)
        safe = bitboard.safe_moves(bitboard.playable_cells(filled, shape), danger)
        move = columns(searchers[0].column_masks, 0) & safe & shapes.cells_from(words[4], words[5])
        after = children.children_of(mover, filled, danger, move, shape)
        has_reply = any_lane(where(move, after.replies != 0, zeros_like(move)))
        return any_lane(move), has_reply, children.follow_up(after, popcount(empty) - 1, shape)[0]

    return judge


def judged_moves(width, height, connect):
    rng = random.Random(f"{width}x{height}")
    most = min(12, width * height // 2)
    boards = [
        board
        for empties in range(5, most + 1)
        for board in quiet_endgames(rng, width, height, empties, 25, connect)
    ]
    table = SolverTable(boards[0].geometry, 1)
    judge, state = move_judge(table.variant), table._borrow().state
    for board in boards:
        for column in board.legal_moves:
            stones = board.mover_stones, board.filled, board.geometry.column_masks[column]
            yield board.play(column), *judge(state, sum(map(halves, stones), ()))


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.slow
def test_no_rule_claims_more_than_exhaustive_search_finds(rules):
    proofs = 0
    for after, safe, has_reply, sure in judged_moves(*rules):
        score, empties = -exhaustive_score(after), after.geometry.size - after.ply
        assert bool(safe) == (score > -((empties + 1) // 2)), after
        if safe:
            assert (not has_reply) == (score == empties // 2), after
        assert sure <= score, after
        proofs += sure >= 0
    assert proofs >= 20


@pytest.mark.parametrize("height", [5, 6])
@pytest.mark.slow
def test_follow_up_proves_wins_for_both_sides(height):
    winners = {after.to_move for after, _, _, sure in judged_moves(6, height, 4) if sure > 0}
    assert winners == {"X", "O"}
