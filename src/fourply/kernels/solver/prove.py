"""The solver's search. It answers one question: is the score at least `target`?"""

from __future__ import annotations

import numba
import numpy as np
from numba import int64

from fourply.kernels.bitboard import safe_moves, threats
from fourply.kernels.jit import Record, inline, kernel
from fourply.kernels.lanes import LANES, any_lane, lane, largest, load, where
from fourply.kernels.memory import array_at, atomic_load, prefetch
from fourply.kernels.solver import sharing
from fourply.kernels.solver.children import children_of, follow_up
from fourply.kernels.solver.ordering import rank_children
from fourply.kernels.solver.searcher import MAX_EMPTIES, SEARCHER
from fourply.kernels.solver.table import (
    BUCKET_WORDS,
    NO_LOWER_BOUND,
    NO_UPPER_BOUND,
    bucket_of,
    code_of,
    codes_of,
    look_up,
    look_up_lanes,
    lower_bound,
    save,
    upper_bound,
)

FRESH_RANK = 1 << 30  # every rank is near this, until its move is put off to the end
# With fewer empty cells than this, waiting for the children's entries costs more than it saves.
_LOOK_AHEAD_EMPTIES = 19
_KNOWN_GOOD_RANK = 800  # for a move that has already proved some lower target
_POLL_EMPTIES = 12


@inline
def win_score(empties: int) -> int:
    """The score of a win by a move that is made with this many cells empty."""
    return (empties + 1) >> 1


@kernel(int64(numba.from_dtype(SEARCHER), int64, int64, int64, int64, int64, int64))
def prove(
    searcher: Record,
    mover: int,
    filled: int,
    opposing_threats: int,
    moves: int,
    empties: int,
    target: int,
) -> int:
    """Returns `r` with `target <= r <= score`, or else with `score <= r < target`.

    The mover cannot win at once, and `moves` are its safe moves, of which there is at least one.
    While `searcher.unwind_to` is set, results mean nothing and nothing is stored.
    """
    searcher.nodes += 1
    if empties <= 2:
        return 0  # neither this move nor the reply wins, and then the board is full
    # The mover wins with its second move at best, and the opponent with its second.
    quickest_win = upper = win_score(empties - 2)
    lower = -win_score(empties - 3)
    if upper < target:
        return upper
    if lower >= target:
        return lower

    opponent = mover ^ filled
    if not moves & (moves - 1):  # a forced move needs no table and no ordering
        searcher.path[empties, 1] = sharing.NO_TARGET
        filled |= moves
        made = threats(mover | moves, searcher.board & ~filled, searcher.stride)
        replies = safe_moves((filled + searcher.bottom) & searcher.board, made)
        if not replies:
            return quickest_win
        return -prove(searcher, opponent, filled, made, replies, empties - 1, 1 - target)

    if empties >= _POLL_EMPTIES and (
        searcher.nodes > searcher.node_limit or atomic_load(searcher.stop, 0)
    ):
        searcher.unwind_to = MAX_EMPTIES
        return 0
    table = array_at(searcher.table_address, searcher.buckets * BUCKET_WORDS, np.int64)
    code = code_of(searcher, mover, filled, empties)
    bucket = bucket_of(searcher, code)
    prefetch(table, bucket)
    nodes_before, best = searcher.nodes - 1, lower
    shared = sharing.is_sharing(searcher, empties)

    for first_column in range(0, searcher.width, LANES):
        move = load(searcher.column_masks, first_column) & moves
        children = children_of(searcher, mover, filled, opposing_threats, move)
        if any_lane(where(children.replies, 0, move)):
            return quickest_win  # the opponent is left without a safe move
        if target == quickest_win:
            best = quickest_win - 1  # and nothing else wins so soon
            if first_column + LANES >= searcher.width:
                return best
            continue
        sure, opposing_lines = follow_up(searcher, children, empties - 1)
        if any_lane(sure > target - 1):
            return int(largest(sure))

        entry = look_up(table, bucket, code)
        lower, upper = max(lower, lower_bound(entry)), min(upper, upper_bound(entry))
        if lower >= target or upper < target:
            return lower if lower >= target else upper

        codes = codes_of(searcher, opponent, filled | move, empties - 1)
        buckets = where(move, bucket_of(searcher, codes), bucket)
        for index in range(LANES):
            prefetch(table, lane(buckets, index))
        ranks = rank_children(
            searcher, children, opposing_threats, opposing_lines, empties, target, first_column
        )
        if empties >= _LOOK_AHEAD_EMPTIES:
            entries = where(move, look_up_lanes(table, buckets, codes), 0)
            at_least, at_most = 0 - upper_bound(entries), 0 - lower_bound(entries)
            if any_lane(at_least > target - 1):
                lower = int(largest(at_least))
                save(table, bucket, code, lower, upper, 1)
                return lower
            refuted = target > at_most
            best = max(best, largest(where(refuted, at_most, NO_LOWER_BOUND)))
            ranks = where(
                refuted, 0, ranks + where(at_least > -NO_UPPER_BOUND, _KNOWN_GOOD_RANK, 0)
            )
        ranks = where(move, ranks, 0)

        may_put_off = False  # all threads go down the first move, which usually settles the node
        while any_lane(ranks):
            rank = largest(ranks)
            index = rank & (LANES - 1)
            if (
                may_put_off
                and rank > FRESH_RANK // 2
                and sharing.is_busy(searcher, lane(codes, index))
            ):
                ranks = where(ranks == rank, rank >> 8 << 3 | index, ranks)
                continue
            ranks = where(ranks == rank, 0, ranks)
            after = filled | lane(move, index)
            made, replies = lane(children.threats, index), lane(children.replies, index)
            if shared:
                sharing.mark(searcher, lane(codes, index), True)
                searcher.path[empties, 0], searcher.path[empties, 1] = code, target
            score = -prove(searcher, opponent, after, made, replies, empties - 1, 1 - target)
            if shared:
                sharing.mark(searcher, lane(codes, index), False)
                may_put_off = True
                if score < target and not searcher.unwind_to:
                    sharing.look_back(searcher, table, empties)
            if searcher.unwind_to == empties:  # the table has the answer now
                searcher.unwind_to = 0
                return prove(searcher, mover, filled, opposing_threats, moves, empties, target)
            if searcher.unwind_to:
                return 0
            if score >= target:
                save(table, bucket, code, score, upper, searcher.nodes - nodes_before)
                return score
            best = max(best, score)

    save(table, bucket, code, lower, best, searcher.nodes - nodes_before)
    return best
