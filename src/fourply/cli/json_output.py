"""What `--json` prints."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from math import inf
from numbers import Integral
from typing import Any

from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.search.result import SearchResult


def say_json(report: Mapping[str, object]) -> None:
    """Print one line of strict JSON, in ASCII. An infinity is the string "inf" or "-inf"."""
    print(json.dumps(_plain(report), allow_nan=False))


def result_fields(result: SearchResult) -> dict[str, object]:
    """What a search found, without its tree. A comparison that an eval_fn returned is 0 or 1."""
    names = ("move", "value", "line", "depth", "nodes", "leaves")
    return {**{name: getattr(result, name) for name in names}, "value": result.value + 0}


def position_fields(board: Board) -> dict[str, object]:
    """What every report on a position begins with."""
    return {"moves": move_string(board), "to_move": None if board.is_over else board.to_move}


def _plain(value: Any) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    # An eval_fn may return any real number: NumPy's, a Fraction or a Decimal.
    if isinstance(value, Integral):
        return int(value)
    return str(float(value)) if abs(value) == inf else float(value)
