"""Sources for Python entries, and ways to watch their processes."""

from contextlib import suppress

import psutil

from fourply.players.spec import PlayerSpec

PLAYER = "import os, random, subprocess, sys, time\ndef player(board, player):\n    "
ANY_MOVE = "return random.choice(board.legal_moves)"
RANDOM = PLAYER + ANY_MOVE


def python_spec(source, name="mine.py"):
    return PlayerSpec("python", name, source=source, filename=name)


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False
