"""A hand-written game tree: nested lists, with the leaves' values as numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fourply.search.evaluation import is_number
from fourply.support.errors import InputError

MAX_NESTING = 100


class NumberTree:
    """A position whose moves 1, 2, 3... lead to the items of a list."""

    def __init__(self, item: Any, path: tuple[int, ...] = ()) -> None:
        self.value: float = 0
        self.children: list[NumberTree] = []
        if len(path) > MAX_NESTING:
            raise InputError(f"A tree may be nested at most {MAX_NESTING} deep.")
        if is_number(item):
            self.value = item
        elif isinstance(item, Sequence) and not isinstance(item, str | bytes) and item:
            self.children = [NumberTree(child, (*path, n)) for n, child in enumerate(item, 1)]
        else:
            place = f" at branch {'.'.join(map(str, path))}" if path else ""
            raise InputError(
                f"The tree has {item!r}{place}. Each item must be a number or a list of items, "
                "as in [[3, 12, 8], [2, 4, 6]]."
            )
        self.height: int = max((child.height + 1 for child in self.children), default=0)

    @property
    def is_over(self) -> bool:
        return not self.children

    @property
    def legal_moves(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.children) + 1))

    def play(self, move: int) -> NumberTree:
        return self.children[move - 1]
