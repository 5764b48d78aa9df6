"""Grading a course's own assignment, through a short file that its instructor writes.

adapter.py   reading that file, and making a submission look like one of ours
errors.py    what can go wrong, and whose fault it is
wording.py   findings in the course's own terms

In the worker:

program.py   a submission behind `eval_fn` and `create_ab_minimax_player`
loading.py   running its file without starting its game
windows.py   stand-ins for pygame and the like
grids.py     between a course's grid and a `Board`
lines.py     the order of the moves that led to each grid
"""
