"""Where in its own code a search is at each call, and when it crashes. This runs in the worker."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import count
from time import monotonic
from traceback import walk_stack, walk_tb
from types import FrameType, TracebackType
from typing import Any

from fourply.game.board import Board
from fourply.grading.adapting.adapter import MARK
from fourply.render.words import number_text
from fourply.search.evaluation import is_number
from fourply.support.text import shortened

_MOST_WATCHED = 40_000  # calls: twice the largest tree, and still within a message's size
_LONGEST_LINE, _LONGEST_NUMBER = 200, 24

Frames = Iterable[tuple[FrameType, int]]  # each with its line, the innermost first


class EnoughSeen(BaseException):
    """Ends a search that has gone too far, past any `except Exception` of its own."""


class Watcher:
    """`sources` has the submission's code, by its files' names. Search inside `with`.

    With `seconds`, the search is ended at its first line after that time. That slows it down.
    """

    def __init__(self, sources: Mapping[str, str], seconds: float | None = None) -> None:
        self._sources, self._seconds = sources, seconds
        self._lines: dict[tuple[str, int, str], int] = defaultdict(count().__next__)
        self._calls: list[tuple[int, str]] = []
        self._crash: tuple[int, str] = (-1, "")
        self._crash_moves: str | None = None

    def note_call(self) -> None:
        if len(self._calls) < _MOST_WATCHED:
            self._calls.append(self._place(walk_stack(sys._getframe())))

    def __enter__(self) -> None:
        if self._seconds is not None:
            self._deadline = monotonic() + self._seconds
            sys.settrace(self._trace)

    def __exit__(self, _kind: object, _error: object, trace: TracebackType | None) -> None:
        if self._seconds is not None:
            sys.settrace(None)
        frames = self._own(list(walk_tb(trace))[::-1])
        self._crash = self._place(frames)
        # A function's arguments come first, so this is the node and not one of its children.
        boards = (it for frame, _ in frames for it in frame.f_locals.values() if type(it) is Board)
        if board := next(boards, None):
            self._crash_moves = "".join(map(str, board.moves))

    def report(self) -> dict[str, Any]:
        """A place is an index into `lines`, or -1, and the code's own alpha and beta there."""
        texts = {name: self._sources[name].split("\n") for name, _, _ in self._lines}
        lines = [
            [name, number, function, _line_text(texts[name], number)]
            for name, number, function in self._lines
        ]
        return {
            "lines": lines,
            "calls": self._calls,
            "crash": self._crash,
            "crash_moves": self._crash_moves,
        }

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and monotonic() > self._deadline:
            raise EnoughSeen
        return self._trace if frame.f_code.co_filename in self._sources else None

    def _own(self, frames: Frames) -> list[tuple[FrameType, int]]:
        return [
            (frame, line)
            for frame, line in frames
            if (name := frame.f_code.co_filename) in self._sources and not name.endswith(MARK)
        ]

    def _place(self, frames: Frames) -> tuple[int, str]:
        if not (own := self._own(frames)):
            return -1, ""
        code, number = own[0][0].f_code, own[0][1]
        window = next(filter(None, (_window(frame) for frame, _ in own)), "")
        return self._lines[code.co_filename, number, code.co_name], window


def _window(frame: FrameType) -> str:
    """Its variables, if they have the usual names."""
    variables = frame.f_locals
    bounds = {name: variables.get(name) for name in ("alpha", "beta")}
    if not all(map(is_number, bounds.values())):
        return ""
    return ", ".join(f"{name} = {_number(value)}" for name, value in bounds.items())


def _number(value: Any) -> str:
    is_too_long = isinstance(value, int) and abs(value) > 10**_LONGEST_NUMBER
    return f"{Decimal(value):.9e}" if is_too_long else number_text(value)


def _line_text(lines: list[str], number: int) -> str:
    return shortened("".join(lines[number - 1 : number]).strip(), _LONGEST_LINE)
