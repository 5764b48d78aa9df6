"""Messages between a caller and its worker: one JSON array a line, and never a pickle.

A request is `[method, *arguments]`. A reply is `[value]`, or `[reason, message, traceback]`.
A worker's first line, sent before any user's code has run, is `[its process id]`.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


def encode(message: Sequence[object]) -> bytes:
    return (_encode(message) + "\n").encode()


def decode(line: bytes) -> list[Any]:
    """The message, or a `ValueError` for anything but one whole line that holds one."""
    try:
        message, end = _decode(line.decode("ascii"))
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if type(message) is not list or end != len(line) - 1:
        raise ValueError("not a message")
    return message
