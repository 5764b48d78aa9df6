"""Tasks for the cluster's tests, in a module that its workers can import."""

import os
import time
from pathlib import Path

from fourply.support.executor import raise_if_cancelled


def square_or_die_once(item):
    """Ends its worker if it is the first to remove the fuse."""
    number, fuse = item
    if fuse and Path(fuse).exists():
        Path(fuse).unlink()
        os._exit(1)
    return number * number


def run_until_cancelled(path):
    if path is None:
        return
    Path(path).write_text("running")
    try:
        while True:
            raise_if_cancelled()
            time.sleep(0.01)
    finally:
        Path(path).write_text("stopped")


def fail(error):
    raise error


def forget_landlock(forgotten):
    """Make this worker report an old kernel, or its own again."""
    from fourply.workers import confinement

    real = getattr(confinement.landlock_version, "real", confinement.landlock_version)

    def none():
        return 0

    none.real = real
    confinement.landlock_version = none if forgotten else real
