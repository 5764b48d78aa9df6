"""The solver's search. It answers one question: is the score at least `target`?"""

from __future__ import annotations

import numba
import numpy as np
from numba import int64

from fourply.kernels.bitboard import safe_moves, threats
from fourply.kernels.jit import inline, kernel
from fourply.kernels.lanes import Lanes, any_lane, lane, largest, load, where
from fourply.kernels.memory import array_at, prefetch
from fourply.kernels.records import LANES, Record
from fourply.kernels.solver import sharing, table
from fourply.kernels.solver.children import children_of, follow_up
from fourply.kernels.solver.ordering import rank_children
from fourply.kernels.solver.searcher import BUCKET_WORDS, SEARCHER

# With fewer empty cells than this, waiting for the children's entries costs more than it saves.
_LOOK_AHEAD_EMPTIES = 19
_KNOWN_GOOD_RANK = 800  # for a move that has already proved some lower target


@inline
def win_score(empties: int) -> int:
    """The score of a win by a move that is made with this many cells empty."""
    return (empties + 1) >> 1


@inline
def _look_ahead(entries: Lanes, ranks: Lanes, target: int) -> tuple[Lanes, int, Lanes]:
    """From the children's entries: each move's least score, the most that the moves known to fail
    can score, and the ranks without those moves."""
    at_least, at_most = 0 - table.upper_bound(entries), 0 - table.lower_bound(entries)
    fails = target > at_most
    ranks += where(at_least > -table.NO_UPPER_BOUND, _KNOWN_GOOD_RANK, 0)
    return at_least, largest(where(fails, at_most, table.NO_LOWER_BOUND)), where(fails, 0, ranks)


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

    # Step 1. Bound the score by the cells left: neither side wins before its second move.
    if empties <= 2:
        return 0
    quickest_win = upper = win_score(empties - 2)
    lower = -win_score(empties - 3)
    if upper < target:
        return upper
    if lower >= target:
        return lower

    # Step 2. Play a forced move, which needs no table and no ordering.
    opponent = mover ^ filled
    if not moves & (moves - 1):
        searcher.path[empties, 1] = sharing.NO_TARGET
        filled |= moves
        made = threats(mover | moves, searcher.board & ~filled, searcher.stride)
        replies = safe_moves((filled + searcher.bottom) & searcher.board, made)
        if not replies:
            return quickest_win
        return -prove(searcher, opponent, filled, made, replies, empties - 1, 1 - target)

    # Step 3. Stop if asked to. Otherwise start fetching the table's entry, for step 6.
    if sharing.must_stop(searcher, empties):
        return 0
    words = array_at(searcher.table_address, searcher.buckets * BUCKET_WORDS, np.int64)
    code = table.code_of(searcher, mover, filled, empties)
    bucket = table.bucket_of(searcher, code)
    prefetch(words, bucket)
    nodes_before, best = searcher.nodes - 1, lower
    shared = sharing.is_sharing(searcher, empties)

    for first_column in range(0, searcher.width, LANES):  # once, on a board of up to 8 columns
        # Step 4. Make every move at once. One that leaves no safe reply is the quickest win.
        move = load(searcher.column_masks, first_column) & moves
        children = children_of(searcher, mover, filled, opposing_threats, move)
        if any_lane(where(children.replies, 0, move)):
            return quickest_win
        if target == quickest_win:
            best = quickest_win - 1  # nothing else wins so soon
            if first_column + LANES >= searcher.width:
                return best
            continue

        # Step 5. Look for a move after which the mover need only answer in the same column.
        sure, opposing_lines = follow_up(searcher, children, empties - 1)
        if any_lane(sure > target - 1):
            return int(largest(sure))

        # Step 6. Use what the table knows of this position.
        entry = table.look_up(words, bucket, code)
        lower, upper = max(lower, table.lower_bound(entry)), min(upper, table.upper_bound(entry))
        if lower >= target or upper < target:
            return lower if lower >= target else upper

        # Step 7. Rank the moves while the children's entries are fetched.
        codes = table.codes_of(searcher, opponent, filled | move, empties - 1)
        buckets = where(move, table.bucket_of(searcher, codes), bucket)
        for index in range(LANES):
            prefetch(words, lane(buckets, index))
        ranks = rank_children(
            searcher, children, opposing_threats, opposing_lines, empties, target, first_column
        )

        # Step 8. Use what the table knows of the children.
        if empties >= _LOOK_AHEAD_EMPTIES:
            entries = where(move, table.look_up_lanes(words, buckets, codes), 0)
            at_least, best_failure, ranks = _look_ahead(entries, ranks, target)
            if any_lane(at_least > target - 1):
                lower = int(largest(at_least))
                table.save(words, bucket, code, lower, upper, 1)
                return lower
            best = max(best, best_failure)

        # Step 9. Search the moves, best first, until one reaches the target.
        ranks = where(move, ranks, 0)
        may_put_off = False  # all threads go down the first move, which usually settles the node
        while any_lane(ranks):
            rank = largest(ranks)
            index = rank & (LANES - 1)
            if may_put_off and sharing.should_put_off(searcher, rank, lane(codes, index)):
                ranks = where(ranks == rank, sharing.put_off(rank), ranks)
                continue
            ranks = where(ranks == rank, 0, ranks)
            after = filled | lane(move, index)
            made, replies = lane(children.threats, index), lane(children.replies, index)
            if shared:
                sharing.enter(searcher, lane(codes, index), code, empties, target)
            score = -prove(searcher, opponent, after, made, replies, empties - 1, 1 - target)
            if shared:
                sharing.leave(searcher, lane(codes, index), words, empties, score < target)
                may_put_off = True
            if searcher.unwind_to == empties:  # another thread has put the answer in the table
                searcher.unwind_to = 0
                return prove(searcher, mover, filled, opposing_threats, moves, empties, target)
            if searcher.unwind_to:
                return 0
            if score >= target:
                table.save(words, bucket, code, score, upper, searcher.nodes - nodes_before)
                return score
            best = max(best, score)

    # Step 10. No move reaches the target, so the best of them bounds the score from above.
    table.save(words, bucket, code, lower, best, searcher.nodes - nodes_before)
    return best
