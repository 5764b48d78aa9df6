"""Giving a search one case, and what it did with it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from fourply.grading.checks.cases import Case
from fourply.grading.checks.running.failures import Failure
from fourply.grading.checks.running.host import Request
from fourply.grading.checks.running.runner import Runner
from fourply.grading.checks.search.allowances import Allowances
from fourply.grading.checks.search.tree import ROOT, CaseTree
from fourply.grading.findings import Code, Departure, Finding, Part
from fourply.render.words import number_text
from fourply.workers.faults import FaultReason

_SEARCHES_IN_ALL = 12  # times the limit for one
_NONE = Allowances()


class Call(NamedTuple):
    moves: str
    key: int
    max_player: str  # "X", "O", or the repr of anything else
    player_up: str

    @property
    def mover(self) -> str:
        return "XO"[len(self.moves) % 2]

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
    allowances: Allowances = _NONE

    def answered(self, reply: dict[str, Any]) -> Trial:
        """With the calls and the move in the worker's reply."""
        calls = list(map(Call._make, zip(*reply.get("calls", ()), strict=True)))
        move = self.allowances.column(reply.get("move"), self.tree.board.legal_moves)
        return replace(self, calls=calls, move=move, answer=reply.get("answer", ""))

    @property
    def valued_unasked(self) -> Collection[int]:
        """The leaves whose values it may know without a call."""
        return self.tree.endings.keys() if self.allowances.own_wins else ()

    @cached_property
    def reach(self) -> int | None:
        """How many plies ahead it looked."""
        return max((len(self.line_of(call)) for call in self.calls), default=None)

    @cached_property
    def seen(self) -> set[int]:
        """The leaves that it evaluated."""
        node_of = self.tree.node_of
        nodes = {node_of[call.key] for call in self.calls if call.key in node_of}
        return nodes.union(self.valued_unasked) - self.tree.children.keys()

    @cached_property
    def best_moves(self) -> list[int]:
        return self.tree.best_moves(self.values)

    @cached_property
    def proven_moves(self) -> list[int]:
        return self.tree.proven_moves(self.values, self.seen)

    @property
    def is_legal(self) -> bool:
        return self.move in self.tree.children[ROOT]

    @cached_property
    def fits_tie(self) -> bool:
        """Whether it had proved a best move, and then chose one that it searched later."""
        order = list(dict.fromkeys(self.line_of(call)[:1] for call in reversed(self.calls)))
        if self.case.depth == 1 or not self.is_legal:
            return False
        if self.valued_unasked:  # a move may have been searched without any call
            return bool(self.proven_moves)
        earlier = order[order.index(str(self.move)) :] if str(self.move) in order else []
        return any(str(best) in earlier for best in self.proven_moves)

    @property
    def remembers(self) -> bool:
        """Whether it relied on values that it had found by another order of the same moves."""
        lines = {self.line_of(call) for call in self.calls}
        entered = {line[:end] for line in lines for end in range(len(line) + 1)}
        known = self.valued_unasked

        def bound(node: int, line: str, unknown: float) -> float:
            if node in known:
                return self.values[node]
            if line not in entered and not (known and node in self._decided):
                return unknown
            children = self.tree.children.get(node, {}).items()
            below = [bound(child, f"{line}{column}", unknown) for column, child in children]
            return (max if self.tree.is_max(len(line)) else min)(below, default=self.values[node])

        return bound(ROOT, "", -inf) < bound(ROOT, "", inf)

    @cached_property
    def _decided(self) -> set[int]:
        """The nodes whose values follow from finished games alone."""
        least, most = self.tree.bounds(self.values, self.valued_unasked)
        return {node for node in self.tree.children if least[node] == most[node]}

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

    def run(self, case: Case, allowances: Allowances) -> Trial:
        """A case at a depth that the search cannot reach gives a trial with nothing in it."""
        tree, values = allowances.valued_tree(case)
        if not allowances.reaches(case.depth):
            return Trial(case, tree, values, [], None, "", None, allowances)
        if self._spent > (limit := _SEARCHES_IN_ALL * self._runner.seconds):
            overdue = Failure(FaultReason.TIMEOUT, f"Its cases took over {limit:g} s in all.", "")
            return Trial(case, tree, values, [], None, "", overdue, allowances)
        before = self._runner.seconds_used
        reply, failure = self._runner.call("search", request_for(case, tree, values, allowances))
        self._spent += min(self._runner.seconds_used - before, self._runner.seconds)
        return Trial(case, tree, values, [], None, "", failure, allowances).answered(reply)

    def printed_during(self, case: Case) -> str:
        """The test values are the checker's, so a student's own `print` is how to see them."""
        request = request_for(case, *_NONE.valued_tree(case), _NONE)
        reply, _ = self._runner.call("printed_during", request)
        return str(reply.get("printed", "")).rstrip()


def request_for(case: Case, tree: CaseTree, values: list[float], allowances: Allowances) -> Request:
    depth_cutoff = allowances.cutoff_for(case.depth)
    assert depth_cutoff is not None
    return Request(
        moves=case.moves,
        depth=case.depth,
        depth_cutoff=depth_cutoff,
        keys=[tree.keys[leaf] for leaf in tree.leaves],
        values=allowances.leaf_values(tree, values),
        primer=case.primer,
        salt=case.salt,
    )
