"""A student's calls, laid out as the tables that the Search view's tree draws."""

from __future__ import annotations

from collections import defaultdict
from itertools import count

from fourply.grading.checks.search.beside.companion import prefixes
from fourply.grading.checks.search.beside.comparison import Comparison
from fourply.grading.checks.search.beside.partings import Kind
from fourply.grading.checks.search.beside.recording import CodeLine, Place
from fourply.lab.schemas.calls import Stops
from fourply.lab.schemas.search import Nodes, StepKind, Steps
from fourply.lab.steps import Replay

_SAME = "A correct search evaluates this board too."
_OPTIONAL = "A cut-off was possible before this board, but some correct forms go on this far."
_AGAIN = "Your search has evaluated this board before. That is allowed."
_INNER = "This board is before the cut-off, so the correct search waits."


class CallTree:
    """The nodes that the calls show a search to have entered. Only a leaf's value is known."""

    def __init__(self, comparison: Comparison) -> None:
        self.nodes = Nodes(parent=[], move=[], value=[], bound=[], pruned=[])
        self.steps = Steps(kind=[], node=[], alpha=[], beta=[], sentence=[])
        self.values: dict[float | None, int] = defaultdict(count().__next__)
        self.stops: list[int] = []  # the step of each call that agrees, and then the last shown
        self._indexes: dict[str, int] = {}
        self._open: list[str] = []
        self._last_left: dict[str, int] = {}
        recording, parting = comparison.recording, comparison.parting
        self._trial = recording.trial
        shown = recording.lines[: parting.agreed + parting.is_a_call if parting else None]
        for line in shown:
            self._go_to(line)
            self.stops.append(self._add_step("leaf", line))
        if parting and parting.kind is Kind.CRASH:
            self._stop_at("enter", parting.line)
        elif parting and parting.kind is Kind.SKIP:
            above = parting.line[:-1]
            if any(line.startswith(above) for line in recording.lines[len(shown) :]):
                self._stop_at("enter", above)  # it went on to another move there
            else:
                entered = (line for line in prefixes(above) if line in self._indexes)
                self._stop_at("cut", max(entered, default=""))
        elif not (parting and parting.is_a_call):
            self._go_to("")
            self._add_step("cut", "")
            self.stops.append(len(self.steps.kind))
        for line in reversed(self._open):
            self._add_step("return", line)
        self._complete(set(shown))
        self.depth = max(self._trial.case.depth, *map(len, self._indexes))

    def _stop_at(self, kind: StepKind, line: str) -> None:
        self._go_to(line)
        self.stops.append(self._add_step(kind, line))

    def _go_to(self, line: str) -> None:
        while self._open and not line.startswith(self._open[-1]):
            left = self._open.pop()
            self._last_left[left] = self._add_step("return", left)
        for prefix in list(prefixes(line))[len(self._open) :]:
            self._indexes.setdefault(prefix, len(self._indexes))
            self._open.append(prefix)
            self._last_left.pop(prefix, None)
            if prefix != line:
                self._add_step("enter", prefix)

    def _complete(self, evaluated: set[str]) -> None:
        tree, nodes = self._trial.tree, self.nodes
        for line in self._indexes:
            path = tree.path(line)
            columns = tree.children.get(path[-1], {}) if path else {}
            untried = [column for column in columns if f"{line}{column}" not in self._indexes]
            is_valued = not columns and line in evaluated
            value = self._trial.values[path[-1]] if path and is_valued else None
            nodes.parent.append(self._indexes[line[:-1]] if line else -1)
            nodes.move.append(int(line[-1:] or 0))
            nodes.value.append(self.values[value])
            nodes.bound.append("exact")
            nodes.pruned.append(untried)
            # Until it leaves a node for the last time, it may still come back for the other moves.
            if untried and line in self._last_left:
                self.steps.kind[self._last_left[line]] = "cut"

    def _add_step(self, kind: StepKind, line: str) -> int:
        steps, unknown = self.steps, self.values[None]
        steps.kind.append(kind)
        steps.node.append(self._indexes[line])
        steps.alpha.append(unknown)
        steps.beta.append(unknown)
        return len(steps.kind) - 1


class Timeline:
    """Each call that agrees and then the parting, as a step of each of the two searches."""

    def __init__(self, comparison: Comparison, yours: CallTree, correct: Replay) -> None:
        self.stops = Stops(yours=yours.stops, correct=[], remark=[], code_line=[], window=[])
        self.remarks: dict[str, int] = defaultdict(count().__next__)
        self.code_lines: dict[CodeLine, int] = defaultdict(count().__next__)
        self._comparison, self._kinds = comparison, correct.steps.kind
        lines = list(comparison.companion.nodes)  # in the order visited, as the replay's are
        self._steps_of: dict[str, list[int]] = defaultdict(list)
        for step, node in enumerate(correct.steps.node):
            self._steps_of[lines[node]].append(step)
        self._add_calls(len(yours.stops) - 1)
        self._add_stop(self._last_step(), "", self._last_place())

    def _add_calls(self, agreed: int) -> None:
        recording, companion = self._comparison.recording, self._comparison.companion
        step, seen = 0, set[str]()
        for line, place in zip(recording.lines[:agreed], recording.places, strict=False):
            node = companion.nodes.get(line)
            if not node or node.children:
                remark = _INNER
            else:
                step = self._steps_of[line][0]
                remark = (
                    _AGAIN if line in seen else _OPTIONAL if line in companion.optional else _SAME
                )
            seen.add(line)
            self._add_stop(step, remark, place)

    def _last_step(self) -> int:
        parting, trial = self._comparison.parting, self._comparison.recording.trial
        if not parting or parting.kind is Kind.MOVE:
            return len(self._kinds) - 1
        if parting.kind is Kind.MISSED_CUT:
            steps = self._steps_of[parting.line[:-1]]
            return next((step for step in steps if self._kinds[step] == "cut"), steps[-1])
        steps = self._steps_of[parting.line[: trial.case.depth]]
        latest = self.stops.correct[-1] if parting.kind is Kind.CRASH and parting.agreed else -1
        return next((step for step in steps if step > latest), steps[-1])

    def _last_place(self) -> Place | None:
        recording, parting = self._comparison.recording, self._comparison.parting
        if not parting or parting.kind is Kind.MOVE:
            return None
        if parting.kind is Kind.CRASH:
            return recording.crash
        if parting.kind is Kind.SKIP:  # the call that came before it
            return recording.places[parting.agreed - 1] if parting.agreed else None
        return recording.places[parting.agreed]

    def _add_stop(self, step: int, remark: str, place: Place | None) -> None:
        self.stops.correct.append(step)
        self.stops.remark.append(self.remarks[remark])
        self.stops.code_line.append(self.code_lines[place.line] if place else -1)
        self.stops.window.append(place.window if place else "")
