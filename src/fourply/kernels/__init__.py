"""All the Numba code. Importing a kernel module compiles it or loads it from the cache.

The kernels are written once and compiled for each kind of board: `variants.py` says how. One rule
follows from it. A module that depends on `shape.py` is imported *relatively*, so that each variant
gets its own copy. All others are imported by their full names, and shared.

Four files need no Numba, and so work in a browser too: `entry_points.py` and `variants.py`, which
load a kernel for Python to call, and `records.py` and `solver/searcher.py`, which lay out what it
is given.
"""
