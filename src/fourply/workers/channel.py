"""Messages between a caller and its worker: one JSON array a line, and never a pickle.

A request is `[method, *arguments]`. A reply is `[value]`, or `[reason, message, traceback]`.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

READY = b"[null]\n"  # a worker's first line, sent before any user's code has run
LONGEST_MESSAGE = 16 << 20

_SHORT_LINE = 32  # bytes. It bounds the memory of the cache of requests.

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


def encode(message: Sequence[object]) -> bytes:
    return (_encode(message) + "\n").encode()


def decode(line: bytes | bytearray) -> list[Any]:
    """The message, or a `ValueError` for anything but one whole line that holds one."""
    try:
        message, end = _decode(line.decode("ascii"))
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if type(message) is not list or end != len(line) - 1:
        raise ValueError("not a message")
    return message


def encode_value(value: object) -> bytes:
    return b"[%d]\n" % value if type(value) is int else encode([value])


def decode_request(line: bytes) -> Sequence[Any]:
    """A caller tends to repeat a few short requests, and those are parsed only once."""
    return (len(line) <= _SHORT_LINE and _flat_request(line)) or decode(line)


@lru_cache(maxsize=1024)
def _flat_request(line: bytes) -> tuple[Any, ...] | None:
    """None if it holds something that a handler could change, which must not be shared."""
    request = decode(line)
    return None if any(isinstance(item, list | dict) for item in request) else tuple(request)


# The usual replies, which a caller can look up in far less time than it can parse them.
COMMON_VALUES = {encode([value]): value for value in (None, False, True, *range(64))}
