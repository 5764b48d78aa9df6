"""Giving a search one case, and what it did with it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import inf
from time import monotonic
from typing import NamedTuple

from fourply.grading.checks.cases import Case
from fourply.grading.checks.running.failures import Failure
from fourply.grading.checks.running.host import Request
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search.tree import ROOT, CaseTree
from fourply.grading.checks.search.values import valued_tree
from fourply.grading.findings import Code, Departure, Finding, Part
from fourply.render.words import number_text
from fourply.workers.faults import FaultReason

_SEARCHES_IN_ALL = 12  # times the limit for one


class Call(NamedTuple):
    moves: str
    key: int
    max_player: str  # "X", "O", or the repr of anything else
    player_up: str

    def __str__(self) -> str:
        sides = (f'"{side}"' if side in ("X", "O") else side for side in self[2:])
        return f'eval_fn(Board("{self.moves}"), {", ".join(sides)})'


@dataclass(frozen=True)
class Trial:
    case: Case
    tree: CaseTree
    values: list[float]
    calls: list[Call]
    move: int | None  # None for anything but a whole number
    answer: str  # as it was returned, or "" if the search did not finish
    failure: Failure | None

    @cached_property
    def seen(self) -> set[int]:
        """The leaves that it evaluated."""
        node_of = self.tree.node_of
        nodes = {node_of[call.key] for call in self.calls if call.key in node_of}
        return nodes - self.tree.children.keys()

    @cached_property
    def best_moves(self) -> list[int]:
        return self.tree.best_moves(self.values)

    @cached_property
    def proven_moves(self) -> list[int]:
        return self.tree.proven_moves(self.values, self.seen)

    @property
    def is_legal(self) -> bool:
        return self.move in self.tree.children[ROOT]

    @property
    def remembers(self) -> bool:
        """Whether it relied on values that it had found by another order of the same moves."""
        lines = {self.line_of(call) for call in self.calls}
        entered = {line[:end] for line in lines for end in range(len(line) + 1)}

        def bound(node: int, line: str, unknown: float) -> float:
            if line not in entered:
                return unknown
            children = self.tree.children.get(node, {}).items()
            below = [bound(child, f"{line}{column}", unknown) for column, child in children]
            return (min if len(line) % 2 else max)(below, default=self.values[node])

        return bound(ROOT, "", -inf) < bound(ROOT, "", inf)

    def line_of(self, call: Call) -> str:
        return call.moves[len(self.case.moves) :]

    def path_of(self, call: Call) -> list[int] | None:
        return (
            self.tree.path(self.line_of(call)) if call.moves.startswith(self.case.moves) else None
        )

    def is_inner(self, call: Call) -> bool:
        return self.tree.node_of.get(call.key) in self.tree.children

    def worth(self, column: int) -> str:
        return number_text(self.values[self.tree.children[ROOT][column]])

    def departure(self, index: int, reason: str) -> Departure:
        return Departure(index + 1, self.calls[index].moves, reason)

    def finding(
        self,
        code: Code,
        message: str,
        cause: str,
        *,
        expected: str,
        happened: str,
        departure: Departure | None = None,
    ) -> Finding:
        return Finding(
            code,
            (Part.SEARCH,),
            message,
            cause,
            self.case.moves,
            self.case.depth,
            expected,
            happened,
            departure,
            rerun=str(self.case),
        )


class Trials:
    """Runs cases on one search, within one allowance of time for them all."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._spent = runner, 0.0

    def run(self, case: Case, depth_cutoff: int | None = None) -> Trial:
        """`depth_cutoff` makes up for a search that is known to miscount the case's depth."""
        tree, values = valued_tree(case)
        if self._spent > (allowance := _SEARCHES_IN_ALL * self._runner.seconds):
            overdue = Failure(
                FaultReason.TIMEOUT, f"Its cases took over {allowance:g} s in all.", ""
            )
            return Trial(case, tree, values, [], None, "", overdue)
        started = monotonic()
        reply, failure = self._runner.call("search", _request(case, depth_cutoff or case.depth))
        self._spent += min(monotonic() - started, self._runner.seconds)
        calls = list(map(Call._make, zip(*reply.get("calls", ()), strict=True)))
        return Trial(case, tree, values, calls, reply.get("move"), reply.get("answer", ""), failure)

    def printed_during(self, case: Case) -> str:
        """The test values are the checker's, so a student's own `print` is how to see them."""
        reply, _ = self._runner.call("printed_during", _request(case, case.depth))
        return str(reply.get("printed", "")).rstrip()


def _request(case: Case, depth_cutoff: int) -> Request:
    tree, values = valued_tree(case)
    return Request(
        moves=case.moves,
        depth=case.depth,
        depth_cutoff=depth_cutoff,
        keys=[tree.keys[leaf] for leaf in tree.leaves],
        values=[values[leaf] for leaf in tree.leaves],
        primer=case.primer,
        salt=case.salt,
    )
