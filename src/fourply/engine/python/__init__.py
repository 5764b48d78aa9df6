"""The engine's back end in plain Python, which is also the search in an exported file.

Whatever it uses is copied into that file, so it may use only the standard library and those parts
of the package that do the same. Its own names are imported with `from`, and no two may be alike.
"""
