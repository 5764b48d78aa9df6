"""A worker that runs in this very process, for a browser, which can start no other.

worker.py     calls the handler, within its limits of time and output
interior.py   what a process would have to itself, and is swapped in for each call
snapshot.py   undoing what code did to the modules that it shares with everyone

The clock and the limit on memory are JavaScript's: see lab/static/js/code/limits.js. The page ends
the whole of Python if a call cannot be interrupted.
"""
