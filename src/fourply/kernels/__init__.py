"""All the Numba code. Importing a kernel module compiles it or loads it from the cache.

Three files need no Numba, and so work in a browser too: `entry_points.py`, which loads a kernel for
Python to call, and `records.py` and `solver/searcher.py`, which lay out what it is given.
"""
