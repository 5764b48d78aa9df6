"""Hand-written trees of numbers, such as `[[3, 12, 8], [2, 4, 6]]`."""

from __future__ import annotations

import io
import json
import re
from typing import Any

from fourply.formats.lines import Lines
from fourply.support.errors import InputError

_START = re.compile(r"\[\s*+[-+.\[0-9∞i]")
_TITLES = re.compile(r"(?:[\"']?[^\W\d][^{\n]*+\n?){0,10}")
_EXAMPLE = "Write lists of numbers, as in [[3, 12, 8], [2, 4, 6]]."


def tree_in(text: str) -> tuple[str, list[str]]:
    """A file's text from its first bracket, without comments, and the words that came before it.

    >>> tree_in("# Week 3\\ntree = [[3, 12],  # MIN\\n  [2, 4]]")
    ('[[3, 12],\\n[2, 4]]', ['tree ='])
    """
    lines = Lines(io.StringIO(text, newline=None))
    plain = "\n".join(line.text for line in lines.filled())
    start = _START.search(plain)
    if lines.fault or not start or not _TITLES.fullmatch(plain, 0, start.start()):
        return text, []
    return plain[start.start() :].rstrip(";"), plain[: start.start()].strip().splitlines()


def is_number_tree(text: str) -> bool:
    """Whether `text` has a list inside a list. A flat list is a position's moves."""
    return text.lstrip().startswith("[") and text.count("[") > 1


def parse_number_tree(text: str) -> list[Any]:
    """The nested lists, their items still unchecked."""
    # JSON, once it has been spared a typeset minus, Python's infinity, +3, .5 and a trailing comma.
    fixed = re.sub(r"\binf\b|∞", "Infinity", text.replace("−", "-"))
    fixed = re.sub(r"(?<=[\[,\s])\+(?=[\d.I])", "", fixed)
    fixed = re.sub(r"(?<!\d)\.(?=\d)", "0.", fixed)
    fixed = re.sub(r",(?=\s*\])", " ", fixed)
    try:
        tree = json.loads(fixed)
    except json.JSONDecodeError as error:
        rest = fixed[error.pos :][:20]
        place = f"at {rest!r}" if rest else "at its end, where a ] is missing"
        raise InputError(f"The tree cannot be read {place}. {_EXAMPLE}") from None
    except (ValueError, RecursionError):
        raise InputError(f"The tree is too deep, or a number too long. {_EXAMPLE}") from None
    if not isinstance(tree, list):
        raise InputError(f"The tree is not a list. {_EXAMPLE}")
    return tree
