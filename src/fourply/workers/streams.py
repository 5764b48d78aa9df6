"""Keeping users' code away from the streams that carry a protocol."""

from __future__ import annotations

import os


def take_standard_streams() -> tuple[int, int]:
    """Private copies of standard input and output.

    From now on, all else in this process reads nothing and prints to standard error.
    """
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies
