"""A ready assignment.

writing.py     the kit's folder
handouts.py    the documents in templates/, filled in from the rubric
packages.py    this copy of Fourply as a wheel, and the Gradescope zip that carries it
autograder.py  what runs on Gradescope
"""
