"""Each rule by which the solver decides without searching, against exhaustive search."""

import random

import numba
import numpy as np
import pytest
from exhaustive import exhaustive_score, quiet_endgames

from fourply.engine.solver_table import SolverTable
from fourply.kernels.bitboard import safe_moves, threats
from fourply.kernels.lanes import load, popcount, store
from fourply.kernels.records import LANES
from fourply.kernels.solver import table
from fourply.kernels.solver.children import children_of, follow_up

SIZES = [(4, 4), (5, 4), (4, 5), (5, 5), (6, 5), (4, 7), (7, 6), (6, 3)]


@numba.njit
def unsearched(searchers, mover, filled):
    """For each column, centre first: the move if it is safe, the replies, the follow-up score."""
    searcher, found = searchers[0], np.zeros(3 * LANES, np.int64)
    empty = searcher.board & ~filled
    danger = threats(mover ^ filled, empty, searcher.stride)
    moves = safe_moves((filled + searcher.bottom) & searcher.board, danger)
    children = children_of(searcher, mover, filled, danger, load(searcher.column_masks, 0) & moves)
    store(found, 0, children.move)
    store(found, LANES, children.replies)
    store(found, 2 * LANES, follow_up(searcher, children, popcount(empty) - 1)[0])
    return found


def judged_moves(width, height):
    rng = random.Random(f"{width}x{height}")
    boards = [
        b for empties in range(5, 13) for b in quiet_endgames(rng, width, height, empties, 25)
    ]
    geometry = boards[0].geometry
    searcher = SolverTable(geometry, 1)._borrow()
    for board in boards:
        found = unsearched(searcher.state, board.mover_stones, board.filled).reshape(3, LANES).T
        for column, (safe, replies, sure) in zip(geometry.centre_first, found, strict=False):
            if column in board.legal_moves:
                yield board.play(column), safe, replies, sure


@pytest.mark.parametrize(("width", "height"), SIZES)
@pytest.mark.slow
def test_no_rule_claims_more_than_exhaustive_search_finds(width, height):
    proofs = 0
    for after, safe, replies, sure in judged_moves(width, height):
        score, empties = -exhaustive_score(after), width * height - after.ply
        assert bool(safe) == (score > -((empties + 1) // 2)), after
        if safe:
            assert (not replies) == (score == empties // 2), after
        assert sure <= score, after
        proofs += sure >= 0
    assert proofs >= 20


@pytest.mark.parametrize("height", [5, 6])
def test_follow_up_proves_wins_for_both_sides(height):
    winners = {after.to_move for after, _, _, sure in judged_moves(6, height) if sure > 0}
    assert winners == {"X", "O"}


@numba.njit
def confused(searchers, words, first, second):
    """Whether the entry saved for one code is taken for another's."""
    table.save(words, table.bucket_of(searchers[0], first), first, 3, 5, 1)
    entry = table.look_up(words, table.bucket_of(searchers[0], second), second)
    return (table.lower_bound(entry), table.upper_bound(entry)) == (3, 5)


@pytest.mark.parametrize("megabytes", [1, 3])
def test_codes_with_one_tag_never_share_an_entry(megabytes):
    memory = SolverTable(quiet_endgames(random.Random(0), 7, 6, 42, 1)[0].geometry, megabytes)
    state, rng = memory._borrow().state, random.Random(1)
    for _ in range(2000):
        code = rng.randrange(-(1 << 63), (1 << 63) - (1 << 48))
        assert confused(state, memory.words, code, code)
        assert not confused(state, memory.words, code, code + (1 << 48))
