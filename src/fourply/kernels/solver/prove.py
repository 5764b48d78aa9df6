"""The solver's search. It answers one question: is the score at least `target`?

The question is settled within a known number of plies, its *depth*. Most positions are met with
little depth left, where thought costs more than it saves, so they skip some of the steps.
"""

from __future__ import annotations

import numba
from numba import int64

from fourply.kernels.jit import inline, kernel
from fourply.kernels.lanes import Lanes, any_lane, lane, largest, loader, where, zeros_like
from fourply.kernels.records import Record
from fourply.kernels.solver.searcher import LANE_BITS, MAX_EMPTIES, SEARCHER
from fourply.kernels.stopping import is_time_to_stop

from ..bitboard import playable_cells, safe_moves, threats
from ..shape import CELLS, LANES, WORDS, Cells, shape_of
from . import history, ordering, sharing, table
from .children import children_of, follow_up

_TABLE_DEPTH, _FOLLOW_UP_DEPTH, _CAREFUL_DEPTH = 5, 6, 8  # the least at which each pays
_load_columns = loader(LANES, WORDS)


@inline
def win_score(empties: int) -> int:
    """The score of a win by a move that is made with this many cells empty."""
    return (empties + 1) >> 1


@inline
def _look_ahead(facts: Lanes, move: Lanes, target: int) -> tuple[Lanes, int, Lanes]:
    """From the children's facts: each move's least score, the most that the moves known to fail
    can score, and the other moves."""
    at_least, at_most = 0 - table.upper_bound(facts), 0 - table.lower_bound(facts)
    fails = target > at_most
    return at_least, largest(where(fails, at_most, table.NO_LOWER_BOUND)), move & ~fails


@kernel(int64(numba.from_dtype(SEARCHER), CELLS, CELLS, CELLS, CELLS, int64, int64))
def prove(
    searcher: Record,
    mover: Cells,
    filled: Cells,
    opposing_threats: Cells,
    moves: Cells,
    empties: int,
    target: int,
) -> int:
    """Returns `r` with `target <= r <= score`, or else with `score <= r < target`.

    The mover cannot win at once, and `moves` are its safe moves, of which there is at least one.
    While `searcher.unwind_to` is set, results mean nothing and nothing is stored.
    """
    searcher.nodes += 1
    shape, opponent = shape_of(searcher), mover ^ filled

    # Step 1. Bound the score by the cells left: neither side wins before its second move.
    if empties <= 2:
        return 0
    quickest_win = upper = win_score(empties - 2)
    lower = best = -win_score(empties - 3)
    if upper < target:
        return upper
    if lower >= target:
        return lower

    # Step 2. Play a forced move, which needs no table and no ordering.
    if not moves & (moves - 1):
        searcher.path_targets[empties] = sharing.NO_TARGET
        filled |= moves
        made = threats(mover | moves, shape.board & ~filled, shape)
        replies = safe_moves(playable_cells(filled, shape), made)
        if not replies:
            return quickest_win
        history.note_move(searcher, empties, moves)
        return -prove(searcher, opponent, filled, made, replies, empties - 1, 1 - target)

    # Step 3. Make every move at once. One that leaves no safe reply is the quickest win.
    move = _load_columns(searcher.column_masks, 0) & moves
    children = children_of(mover, filled, opposing_threats, move, shape)
    if any_lane(where(children.replies, 0, move)):
        return quickest_win
    if target == quickest_win:
        return quickest_win - 1

    # Step 4. Stop if asked to. Otherwise start fetching the children's facts, for step 7.
    depth = empties - 2 * max(target - 1, -target)
    if depth >= _CAREFUL_DEPTH and is_time_to_stop(searcher):
        searcher.unwind_to = MAX_EMPTIES
        return 0
    table.start_fetching(searcher, opponent, filled, moves, empties - 1, depth - 1)
    nodes_before, context = searcher.nodes - 1, ordering.context(depth, target)

    # Step 5. Look for a move after which the mover need only answer in the same column.
    ranks = zeros_like(move)
    if depth >= _FOLLOW_UP_DEPTH:
        sure, opposing_lines = follow_up(children, empties - 1, shape)
        if sure >= target:
            return sure
        if depth >= _CAREFUL_DEPTH:
            ranks = ordering.careful_ranks(searcher, children, opposing_lines, empties, context)

    # Step 6. Use what the table knows of this position.
    if depth >= _TABLE_DEPTH:
        facts = table.look_up(searcher, mover, filled, empties, depth)
        lower, upper = max(lower, table.lower_bound(facts)), min(upper, table.upper_bound(facts))
        if lower >= target or upper < target:
            return lower if lower >= target else upper

    # Step 7. Use what the table knows of the children.
    hopeful, proved = move, zeros_like(move)
    if depth > _TABLE_DEPTH:
        known = table.look_up_each(searcher, opponent, filled, moves, move, empties - 1, depth - 1)
        at_least, best_failure, hopeful = _look_ahead(known, move, target)
        if any_lane(at_least > target - 1):
            table.save(searcher, mover, filled, empties, depth, largest(at_least), upper, 1)
            return int(largest(at_least))
        best, proved = max(best, best_failure), at_least > -table.NO_UPPER_BOUND

    # Step 8. Search the moves, best first, until one reaches the target.
    ranks += ordering.quick_ranks(searcher, children, proved, empties, context)
    ranks = where(hopeful, ranks, 0)
    shared = sharing.is_sharing(searcher, depth)
    may_put_off = False  # all threads go down the first move, which usually settles the node
    while any_lane(ranks):
        rank = largest(ranks)
        index = rank & ((1 << LANE_BITS) - 1)
        after = filled | lane(move, index)
        if may_put_off and sharing.should_put_off(searcher, rank, opponent, after):
            ranks = where(ranks == rank, sharing.put_off(rank), ranks)
            continue
        ranks = where(ranks == rank, 0, ranks)
        made, replies = lane(children.threats, index), lane(children.replies, index)
        history.note_move(searcher, empties, after ^ filled)
        if shared:
            sharing.enter(searcher, mover, filled, after, empties, target)
        score = -prove(searcher, opponent, after, made, replies, empties - 1, 1 - target)
        if shared:
            sharing.leave(searcher, opponent, after, empties, score < target)
            may_put_off = True
        if searcher.unwind_to == empties:  # another thread has put the answer in the table
            searcher.unwind_to = 0
            return prove(searcher, mover, filled, opposing_threats, moves, empties, target)
        if searcher.unwind_to:
            return 0
        if score >= target:
            history.note_success(searcher, empties, moves, after ^ filled)
            if depth >= _TABLE_DEPTH:
                work = searcher.nodes - nodes_before
                table.save(searcher, mover, filled, empties, depth, score, upper, work)
            return score
        best = max(best, score)

    # Step 9. No move reaches the target, so the best of them bounds the score from above.
    table.save(searcher, mover, filled, empties, depth, lower, best, searcher.nodes - nodes_before)
    return best
