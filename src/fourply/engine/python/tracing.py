"""Recording bit arithmetic, to replay it as straight-line code for both players at once.

Python charges by the operation and hardly by the bit. So a `Pair` stands for one int with two sets
of cells, as if on two boards side by side. An empty column lies between them, which no line spans.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from fourply.game.geometry import Geometry

_LONGEST_EXPRESSION = 200  # characters; Python's parser limits how deep brackets may nest


class Pair:
    """A value still to be computed. Where it meets a plain int, that goes for both players."""

    def __init__(self, trace: Trace, form: str, operands: tuple[Pair, ...]) -> None:
        self.trace, self.form, self.operands = trace, form, operands
        self.name = f"v{len(trace.steps)}"

    def _with(self, operator: str, other: Pair | int) -> Pair:
        return self.trace.step(f"{{}} {operator} {{}}", self, self.trace.pair(other))

    def __and__(self, other: Pair | int) -> Pair | int:
        return 0 if other == 0 else self if other == -1 else self._with("&", other)

    def __or__(self, other: Pair | int) -> Pair:
        return self if other == 0 else self._with("|", other)

    def __xor__(self, other: Pair | int) -> Pair:
        return self._with("^", other)

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> Pair:
        return self ^ self.trace.every_cell  # unlike ~, never negative, which would be slower

    def __add__(self, other: Pair | int) -> Pair:
        return self._with("+", other)

    def __sub__(self, other: Pair | int) -> Pair:
        return self._with("-", other)

    def __rsub__(self, other: int) -> Pair:
        # Each half borrows from a bit of its own, in the empty column.
        return self.trace.pair(other + self.trace.every_cell + 1) - self

    def __lshift__(self, shift: int) -> Pair:
        return self.trace.step(f"{{}} << {shift}", self) if shift else self

    def __rshift__(self, shift: int) -> Pair:
        return self.trace.step(f"{{}} >> {shift}", self) if shift else self

    def __ne__(self, other: Any) -> Any:
        # The lowest bit of each half answers. Any difference carries into the empty column.
        difference = self if other == 0 else self ^ other
        return (difference + self.trace.every_cell) >> self.trace.every_cell.bit_length()


class Trace:
    """The steps of a function of two players' stones. A step that repeats is taken once."""

    def __init__(self, geometry: Geometry) -> None:
        self.every_cell = (1 << geometry.width * geometry.stride) - 1
        self.offset = (geometry.width + 1) * geometry.stride  # of the opponent's half
        self.steps: dict[tuple[str, tuple[Pair, ...]], Pair] = {}
        self.own = self.step(f"mover | opponent << {self.offset}")
        self.opposing = self.step(f"opponent | mover << {self.offset}")

    def step(self, form: str, *operands: Pair) -> Pair:
        if (form, operands) not in self.steps:
            self.steps[form, operands] = Pair(self, form, operands)
        return self.steps[form, operands]

    def constant(self, mover: int, opponent: int) -> Pair:
        return self.step(hex(mover | opponent << self.offset))

    def pair(self, value: Pair | int) -> Pair:
        return self.constant(value, value) if isinstance(value, int) else value

    def swapped(self, value: Pair) -> Pair:
        form = f"{{}} >> {self.offset} | ({{}} & {self.every_cell:#x}) << {self.offset}"
        return self.step(form, value, value)

    def function(self, results: Iterable[Pair], ending: Sequence[str]) -> Callable[[int, int], Any]:
        """Compile the steps that `results` need, followed by lines that use their names."""
        uses = Counter(dict.fromkeys(results, 2))
        for step in reversed(self.steps.values()):
            if uses[step]:
                uses.update(step.operands)
        lines, written = [], dict[Pair, str]()
        for step in filter(uses.get, self.steps.values()):
            text = step.form.format(*(written[operand] for operand in step.operands))
            if uses[step] == 1 and len(text) < _LONGEST_EXPRESSION:
                written[step] = f"({text})"
            else:
                written[step] = text if text.isalnum() else step.name
                lines.append(f"{step.name} = {text}")
        names: dict[str, Any] = {}
        exec("\n    ".join(["def traced(mover, opponent):", *lines, *ending]), names)
        traced: Callable[[int, int], Any] = names["traced"]
        return traced
