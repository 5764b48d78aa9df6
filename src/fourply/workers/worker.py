"""Calling a Python object that runs users' code, on any system."""

import sys

if sys.platform == "emscripten":  # a browser has no processes
    from fourply.workers.inline.worker import InlineWorker as Worker
else:
    from fourply.workers.process_worker import ProcessWorker as Worker

__all__ = ["Worker"]
