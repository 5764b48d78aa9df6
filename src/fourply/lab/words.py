"""Phrases that the lab's sentences share."""

from __future__ import annotations

from collections.abc import Sequence

from fourply.game.board import Board
from fourply.render.words import forced_win_text, number_text


def listed(noun: str, numbers: Sequence[int]) -> str:
    """Some columns or branches.

    >>> listed("column", [4]), listed("column", [5, 6, 7]), listed("branch", range(2, 30))
    ('column 4', 'columns 5, 6 and 7', '28 branches')
    """
    *others, last = numbers
    plural = noun + ("es" if noun.endswith("ch") else "s")
    if len(others) > 7:
        return f"{len(numbers):,} {plural}"
    return f"{plural} {', '.join(map(str, others))} and {last}" if others else f"{noun} {last}"


def value_in_sentence(value: float, root: Board | None) -> str:
    forced = root and forced_win_text(value, root)
    return f"“{forced}”" if forced else number_text(value)
