"""Pressing Ctrl-C in the tests' own process."""

import gc
import signal
import threading
from contextlib import contextmanager

import pytest


@contextmanager
def stopped_by_ctrl_c():
    """The block must still be running after a moment, and must let the interrupt through."""
    # Python swallows an interrupt that lands in a collector's callback, and Hypothesis adds one.
    gc.disable()
    press = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            press.start()
            yield
    finally:
        press.cancel()
        gc.enable()
