"""Running one search under watch, and placing its calls in the tree."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fourply.grading.checks.cases import Case
from fourply.grading.checks.running.failures import FUNCTIONS, Failure
from fourply.grading.checks.running.host import Request
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search.allowances import Allowances
from fourply.grading.checks.search.tree import tree_of
from fourply.grading.checks.search.trial import Call, Trial, request_for
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Part
from fourply.workers.faults import FaultReason

_ENDLESS_SHOWN = 1000  # calls of a search that never ends
_SECOND_RUN_SHARE = 0.2  # of the time limit


class CodeLine(NamedTuple):
    file: str
    number: int
    function: str
    text: str


class Place(NamedTuple):
    """Where the submission's code was."""

    line: CodeLine
    window: str  # its own variables, such as "alpha = 3, beta = ∞", if they have those names


@dataclass(frozen=True)
class Recording:
    trial: Trial
    calls: list[Call]  # those of the search itself, and not of its primer
    lines: list[str]  # for each of those, the moves from the root
    places: list[Place | None]
    known: set[int]  # the leaves whose values it may have had before the first of them
    crash: Place | None
    crash_line: str | None  # the node that it crashed at, if its variables tell


def own_values(runner: Runner, case: Case) -> list[float] | None:
    """Every node's value by the submission's own evaluation, if that has one for each leaf."""
    if FUNCTIONS[Part.EVALUATION] not in runner.functions:
        return None
    tree = tree_of(case.moves, case.depth)
    lines, side = tree.lines(), str(tree.board.to_move)
    questions = [[case.moves + lines[leaf], side] for leaf in tree.leaves]
    reply, failure = runner.call("evaluate", questions)
    if failure or any(isinstance(value, str) for value in reply["values"]):
        return None
    values: list[float] = [0] * len(lines)
    for leaf, value in zip(tree.leaves, reply["values"], strict=True):
        values[leaf] = value
    return tree.backed_up(values)


def record(
    runner: Runner, case: Case, conventions: Conventions, values: list[float] | None
) -> Recording:
    """Without `values`, the leaves have the case's test values."""
    allowances = Allowances(own_wins=conventions.own_win_values)
    recording = _record(runner, case, allowances, values)
    if conventions.negamax_leaves and _is_for_mover(recording):
        return _record(runner, case, replace(allowances, for_mover=True), values)
    return recording


def _is_for_mover(recording: Recording) -> bool:
    root = recording.trial.tree.board.to_move
    sides = {(call.max_player, call.mover) for call in recording.calls}
    return all(side == mover for side, mover in sides) and any(side != root for side, _ in sides)


def _record(
    runner: Runner, case: Case, allowances: Allowances, values: list[float] | None
) -> Recording:
    tree, test_values = allowances.valued_tree(case)
    values = values or test_values
    reply, failure = _watch(runner, request_for(case, tree, values, allowances))
    trial = Trial(case, tree, values, [], None, "", failure, allowances).answered(reply)
    first = reply.get("primed", len(trial.calls))
    is_endless = not trial.answer and not failure and (trial.reach or 0) <= case.depth
    last = first + _ENDLESS_SHOWN if is_endless else len(trial.calls)
    calls, watched = trial.calls[first:last], reply.get("watched", {})
    places = [_place(watched, each) for each in watched.get("calls", [])[first:last]]
    primed = replace(trial, calls=trial.calls[:first])
    crash_moves = watched.get("crash_moves") if failure else None
    is_below = crash_moves is not None and crash_moves.startswith(case.moves)
    return Recording(
        trial,
        calls,
        _lines(trial, calls),
        places + [None] * (len(calls) - len(places)),
        primed.seen,
        _place(watched, watched["crash"]) if failure and watched else None,
        crash_moves[len(case.moves) :] if crash_moves is not None and is_below else None,
    )


def _watch(runner: Runner, request: Request) -> tuple[dict[str, Any], Failure | None]:
    """A search that runs out of time is lost with its worker, so its start is run again."""
    reply, failure = runner.call("watched_search", request)
    if failure and failure.kind is FaultReason.TIMEOUT:
        start, _ = runner.call("watched_search", request, _SECOND_RUN_SHARE * runner.seconds)
        if "answer" not in start:  # or else it caught the interrupt, and these are other calls
            reply = start
    return reply, failure


def _place(watched: dict[str, Any], place: list[Any]) -> Place | None:
    index, window = place
    return Place(CodeLine(*watched["lines"][index]), window) if index >= 0 else None


def _lines(trial: Trial, calls: list[Call]) -> list[str]:
    """A cache may hand back a board that was first reached from some other root."""
    tree, start = trial.tree, trial.case.moves
    usual = dict(zip(tree.keys, tree.lines(), strict=True))
    return [
        trial.line_of(call) if call.moves.startswith(start) else usual.get(call.key, "")
        for call in calls
    ]
