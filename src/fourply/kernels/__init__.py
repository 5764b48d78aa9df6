"""All the Numba code. Importing a kernel module compiles it or loads it from the cache."""
