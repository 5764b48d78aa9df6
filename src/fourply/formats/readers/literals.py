"""JSON values in text, and the same as Python and NumPy print them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from fourply.formats.forms import quoted
from fourply.formats.lines import MAX_RECORD, Line, Lines
from fourply.support.errors import InputError

MAX_DEPTH = 32

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_BRACKETS = re.compile(rf"{_STRING}|#.*|[\[\]{{}}()]")
_TOKEN = re.compile(
    rf"(?P<string>{_STRING})|(?P<skip>#.*|dtype=[\w.]+|shape=\([\d, ]*\)|[\w.]++\(|[\s,()]+)"
    r"""|(?P<mark>[\[\]{}:])|(?P<word>[^\s,()\[\]{}:'"#]+)"""
)
_NUMBER = re.compile(r"(-?[0-9]{1,18})(?:\.0*)?")
_FLAT = re.compile(r"\[?(?:[\s,;]*+[012](?:\.0*+)?)++[\s,;]*+\]?")
_WORDS = {"none": "null", "null": "null", "true": "true", "false": "false"}


def depth_after(text: str, depth: int = 0) -> int:
    """How many brackets are open at the end of the text."""
    for token in _BRACKETS.finditer(text):
        depth += (token[0] in "[{(") - (token[0] in "]})")
        if depth > MAX_DEPTH:
            raise InputError(f"Brackets nest over {MAX_DEPTH} deep here. Is it the right file?")
    return depth


def flat_digits(text: str) -> list[int] | None:
    """The cells of a flat board, with or without its brackets and commas."""
    if not _FLAT.fullmatch(text) or text.startswith("[") != text.endswith("]"):
        return None
    return [int(digit) for digit in re.findall(r"([012])(?:\.0*)?", text)]


def values_in(lines: Lines) -> Iterator[tuple[int, Any]]:
    """Each value, or the error in its place. One may take a line, or run on over many."""
    one_a_line = False
    for line in lines.filled():
        try:
            parts = [line] if one_a_line else _whole(line, lines)
        except InputError as error:
            yield line.number, InputError(f"{error} Nothing after it was read.")
            return
        try:
            value = flat_digits(line.text) or parse_literal("\n".join(p.raw for p in parts))
        except _SyntaxError as error:
            value, line = error, parts[min(error.lines_before, len(parts) - 1)]
        except InputError as error:
            value = error
        else:
            # A pipe's next broken line is then answered, and not waited on.
            one_a_line |= lines.live and len(parts) == 1
        yield line.number, value


def parse_literal(text: str) -> Any:
    if text.count("[") + text.count("{") > MAX_DEPTH:
        depth_after(text)
    try:
        return json.loads(text)
    except ValueError as error:
        strict = error
    try:
        return json.loads(_as_json(text))
    except (ValueError, RecursionError):
        pass
    if depth_after(text) > 0 or not isinstance(strict, json.JSONDecodeError):
        raise _SyntaxError("A bracket is never closed. Is the text cut short?", 0)
    place = quoted(text[strict.pos :].partition("\n")[0])
    raise _SyntaxError(f"The JSON cannot be read at {place}. Fix it there.", strict.lineno - 1)


class _SyntaxError(InputError):
    def __init__(self, message: str, lines_before: int = 0) -> None:
        super().__init__(message)
        self.lines_before = lines_before


def _whole(first: Line, lines: Lines) -> list[Line]:
    parts, size, depth = [first], len(first.raw), depth_after(first.raw)
    while depth > 0 and (line := lines.peek()) is not None:
        is_next_value = line.raw.startswith(first.raw[:2]) and line.raw[0] in "[{"
        if len(parts) == 1 and is_next_value and not first.text.endswith(("[", "},", "],")):
            break
        parts.append(next(lines))
        size, depth = size + len(line.raw) + 1, depth_after(line.raw, depth)
        if size > MAX_RECORD:
            raise InputError(
                f"The value has over {MAX_RECORD:,} characters. Put one position on a line."
            )
    return parts


def _as_json(text: str) -> str:
    """With double quotes and every comma, and without `array(...)`. A bare word is a string."""
    pieces, follows_value = [], False
    for token in _TOKEN.finditer(text):
        kind, piece = token.lastgroup, token[0]
        if kind == "skip":
            continue
        if kind == "string" and piece[0] == "'":
            piece = json.dumps(piece[1:-1])
        elif kind == "word":
            number = _NUMBER.fullmatch(piece)
            piece = number[1] if number else _WORDS.get(piece.lower()) or json.dumps(piece)
        pieces.append(f",{piece}" if follows_value and piece not in "]}:" else piece)
        follows_value = piece not in "[{:"
    return "".join(pieces)
