"""Finding a leaf that every correct alpha-beta would have skipped.

The valid forms prune very differently. The course form (`alpha > beta`, returning alpha or beta)
never hears a value from outside its window except from a leaf, so it cuts off only among leaves,
and where another form would stop it carries on with its window shut to a point. A full-window root
passes no alpha down. A transposition table knows values that no call reveals, and may shut the
window at any of them. What they all share is this. A MAX node must stop after a leaf worth v if

  - some MIN node above it has finished a move worth less than v, and
  - every MAX node above that one is worth less than v, so no window can have shut higher.

A MIN node mirrors that, except that the root's moves do not count.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from fourply.grading.checks.search.trial import Trial
from fourply.grading.findings import Departure
from fourply.render.words import number_text


class _LeafVisit(NamedTuple):
    call: int
    path: list[int]  # from the root to a leaf at the full depth
    line: str


def needless_evaluation(trial: Trial) -> Departure | None:
    """The first call for a leaf that the values seen before it had already cut off."""
    faults = filter(None, (_first_fault(trial, walk) for walk in _walks(_visits(trial))))
    first = next(faults, None)
    # A cache can hand back a board that was reached by other moves, so that a call seems to be
    # where it is not. That is rare, and a real mistake shows again after another first move.
    return None if first and trial.remembers and not next(faults, None) else first


def skips_nothing(trial: Trial) -> bool:
    """Whether it evaluated the end of every line, as plain minimax does."""
    return len({visit.line for visit in _visits(trial)}) == _count_lines(trial)


def _first_fault(trial: Trial, walk: list[_LeafVisit]) -> Departure | None:
    # For each ply of the current path, the leaf visit that ended its node's best move so far.
    assured: dict[int, _LeafVisit] = {}
    for before, visit in pairwise(walk):
        fork = _fork(before, visit)
        assured = {ply: best for ply, best in assured.items() if ply <= fork}
        if fork < trial.case.depth - 1:
            rivals = before, assured.get(fork, before)
            pick = max if trial.tree.is_max(fork) else min
            assured[fork] = pick(rivals, key=lambda v: trial.values[v.path[fork + 1]])
        elif (ply := _cutting_ply(trial, before, assured)) is not None:
            return trial.departure(visit.call, _reason(trial, before, ply, assured[ply]))
    return None


def _cutting_ply(trial: Trial, visit: _LeafVisit, assured: dict[int, _LeafVisit]) -> int | None:
    """The ply of a node whose finished move rules out the rest of this leaf's siblings."""
    parent = trial.case.depth - 1
    is_max = trial.tree.is_max
    sign = 1 if is_max(parent) else -1
    value = sign * trial.values[visit.path[-1]]
    for ply in range(parent):
        if is_max(ply) == is_max(parent):
            if sign * trial.values[visit.path[ply]] >= value:
                break
        elif ply in assured and sign * trial.values[assured[ply].path[ply + 1]] < value:
            return ply
    return None


def _visits(trial: Trial) -> list[_LeafVisit]:
    """The calls at the full depth, without those that may only serve to put moves in order."""
    visits: list[_LeafVisit] = []
    orders = False
    for index, call in enumerate(trial.calls):
        line = trial.line_of(call)
        if len(line) < trial.case.depth:
            if visits and not orders and trial.is_inner(call):
                # To put moves in order, it must look at one right after another.
                before = trial.calls[index - 1]
                orders = trial.is_inner(before) and before.moves[:-1] == call.moves[:-1]
        elif path := trial.path_of(call):
            visits.append(_LeafVisit(index, path, line))
    if orders:
        visits = list(_without_first_looks(trial, visits))
    # A search that asks twice about some leaves still shows that it skipped none.
    first_visits = {visit.line: visit for visit in reversed(visits)}
    if len(first_visits) == _count_lines(trial):
        return sorted(first_visits.values())
    return [next(same) for _, same in groupby(visits, key=lambda visit: visit.line)]


def _without_first_looks(trial: Trial, visits: list[_LeafVisit]) -> Iterator[_LeafVisit]:
    known: set[int] = set()
    for _, group in groupby(visits, key=lambda visit: visit.line[:-1]):
        siblings = list(group)
        leaves = [visit.path[-1] for visit in siblings]
        known.update(leaves)
        looked_at_all = known.issuperset(trial.tree.children[siblings[0].path[-2]].values())
        yield from siblings[len(set(leaves)) if looked_at_all else 0 :]


def _count_lines(trial: Trial) -> int:
    tree = trial.tree
    lines = [int(ply == trial.case.depth) for ply in tree.plies]
    for node, children in reversed(tree.children.items()):
        lines[node] = sum(lines[child] for child in children.values())
    return lines[0]


def _walks(visits: list[_LeafVisit]) -> Iterator[list[_LeafVisit]]:
    """Each first move's visits, for as long as they are one depth-first walk.

    A search that comes back to a line is searching it again with a window that we cannot know.
    """
    entered: set[str] = set()
    for first, group in groupby(visits, key=lambda visit: visit.line[0]):
        if first in entered:
            continue
        walk: list[_LeafVisit] = []
        for visit in group:
            fork = _fork(walk[-1], visit) if walk else 0
            if visit.line[: fork + 1] in entered:
                break
            entered.update(visit.line[: end + 1] for end in range(fork, len(visit.line)))
            walk.append(visit)
        yield walk


def _fork(one: _LeafVisit, other: _LeafVisit) -> int:
    """The ply of the last inner node that two lines share."""
    ply, last = 0, len(one.line) - 1
    while ply < last and one.line[ply] == other.line[ply]:
        ply += 1
    return ply


def _reason(trial: Trial, cutter: _LeafVisit, ply: int, best: _LeafVisit) -> str:
    is_max = trial.tree.is_max(ply)
    side, other, bound = ("MAX", "MIN", "alpha") if is_max else ("MIN", "MAX", "beta")
    value, limit = (number_text(trial.values[n]) for n in (cutter.path[-1], best.path[ply + 1]))
    start = trial.case.moves
    return (
        f"At {start}{cutter.line[:-1]}, {other} had just found column {cutter.line[-1]} worth "
        f"{value}. But at {start}{best.line[:ply]}, {side} was already sure of {limit} ({bound}) "
        f"with column {best.line[ply]}, and would never let the game come here."
    )
