"""Writing a player as one Kaggle file.

`submission.py` writes the file, and `bundling.py` copies into it what it needs of the package.
`perfect_data.py` adds the book and the solver. The other modules run in the exported file.
"""
