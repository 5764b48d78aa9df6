"""The parts of the checker.

host.py              runs in the worker: calls the submission, and records what it does
submission.py        the caller's side of that, and failures.py what its breakdowns are called

cases.py             one question for a search; plan.py chooses them, from positions.py
tree.py, values.py   a case's game tree, and the test values at its leaves
trial.py             what a search did with a case
symptoms.py          what is wrong in one trial, helped by pruning.py and departures.py
naming.py            which mistake lies behind a wrong move
shrinking.py         a smaller case with the same symptom
search_check.py      all of that in turn

evaluation_check.py  the rules for an eval_fn, on boards from samples.py; then advice.py
causes.py            the likely causes, in words
"""
