"""Judging a search.

plan.py              which cases it is given
tree.py, values.py   a case's game tree, and the test values at its leaves
trial.py             running one case, and what the search did with it
symptoms.py          what is wrong in one trial, helped by pruning.py
shrinking.py         a smaller case with the same symptom
habits.py            measuring the mistakes that it makes everywhere
allowances.py        changing a case to make up for those, so that the rest can be judged
naming.py            which mistake lies behind a symptom, helped by survey.py and departures.py
causes.py            the likely causes, in words
check.py             all of that in turn
beside/              one search beside a correct one, for the lab to draw
"""
