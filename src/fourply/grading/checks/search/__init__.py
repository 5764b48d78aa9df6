"""Judging a search.

plan.py              which cases it is given
tree.py, values.py   a case's game tree, and the test values at its leaves
trial.py             running one case, and what the search did with it
symptoms.py          what is wrong in one trial, helped by pruning.py
shrinking.py         a smaller case with the same symptom
survey.py            which mistake lies behind a symptom, helped by departures.py
causes.py            the likely causes, in words
check.py             all of that in turn
"""
