"""A ready assignment.

writing.py     the kit's folder
link.py        the address of the class's site, which the handouts give
templates/     its documents, which state whatever the rubric does
packages.py    this copy of Fourply as a wheel, and the Gradescope zip that carries it
autograder.py  what runs on Gradescope
"""
