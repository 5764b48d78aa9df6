"""Numbered lines, cleared of what editors and word processors add, with a bounded look-ahead."""

from __future__ import annotations

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

from fourply.formats.forms import Found
from fourply.support.errors import InputError
from fourply.support.files import MAX_TEXT_CHARACTERS

MAX_RECORD = MAX_TEXT_CHARACTERS  # characters in one JSON value, and so in any line
MAX_LINE = 20_000  # characters in a line that is not JSON
_SAMPLE_LINES = 100

_PLAIN = {
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\u20e3")),
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d"), '"'),
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # full-width ASCII
}
# A `#` starts a comment, unless it is a link's or that of a spreadsheet's error, such as #N/A.
_COMMENT = re.compile(r"#(?!pos=|v=1&|N/A|NAME\?|[A-Z/0]{3,5}!).*")
_BLANK = re.compile(rf'(?:[\s,;]|"")*+(?:{_COMMENT.pattern}|```\w*\s*)?')
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")
_BINARY = re.compile(r"\x00|^(?:PK\x03\x04|\x1f\u2039)")  # the last two start a zip and a gzip


class Line(NamedTuple):
    number: int
    raw: str  # with its spaces, which are cells in a course board

    @property
    def text(self) -> str:
        return without_comment(self.raw).strip()

    @property
    def is_blank(self) -> bool:
        return _BLANK.fullmatch(self.raw) is not None


class Lines:
    """An iterator that can look ahead. A `live` source, such as a pipe, is not sampled."""

    def __init__(self, source: Iterable[str], *, live: bool = False) -> None:
        self.live = live
        self.fault: Found | None = None  # what ended the reading early
        self._source = self._cleaned(source)
        self._ahead: deque[Line] = deque()

    def __iter__(self) -> Iterator[Line]:
        return self

    def __next__(self) -> Line:
        return self._ahead.popleft() if self._ahead else next(self._source)

    def peek(self, index: int = 0) -> Line | None:
        while len(self._ahead) <= index:
            if (line := next(self._source, None)) is None:
                return None
            self._ahead.append(line)
        return self._ahead[index]

    def put_back(self, lines: list[Line]) -> None:
        self._ahead.extendleft(reversed(lines))

    def filled(self) -> Iterator[Line]:
        return (line for line in self if not line.is_blank)

    def upcoming(self) -> Iterator[Line]:
        """The next lines that are not blank, left unread. On a pipe, each may mean a wait."""
        size = 0
        for index in range(_SAMPLE_LINES):
            if size > MAX_RECORD or (line := self.peek(index)) is None:
                return
            size += len(line.raw)
            if not line.is_blank and len(line.raw) <= MAX_LINE:
                yield line

    def sample(self) -> list[Line]:
        """As many upcoming lines as can be had without waiting."""
        if not self.live:
            return list(self.upcoming())
        return [line for line in self._ahead if not line.is_blank and len(line.raw) <= MAX_LINE]

    def _cleaned(self, source: Iterable[str]) -> Iterator[Line]:
        if isinstance(source, io.TextIOBase):  # whose own iteration would load any line whole
            source = iter(partial(source.readline, MAX_RECORD + 2), "")
        for number, raw in zip(count(1), source):
            text = _COLOUR_CODE.sub("", raw.rstrip("\r\n\x1a"))
            if _BINARY.search(text):
                cause = "This is not text. Unpack it, or save it as CSV, JSON or plain text."
            elif len(text) > MAX_RECORD:
                cause = f"The line has over {MAX_RECORD:,} characters. Put one position on a line."
            else:
                yield Line(number, text if text.isascii() else text.translate(_PLAIN))
                continue
            self.fault = number, InputError(f"{cause} Nothing after it was read.")
            return


def without_comment(text: str) -> str:
    return _COMMENT.sub("", text)


def require_short(text: str) -> str:
    if len(text) > MAX_LINE:
        raise InputError(f"The line has over {MAX_LINE:,} characters. Put one position on a line.")
    return text
