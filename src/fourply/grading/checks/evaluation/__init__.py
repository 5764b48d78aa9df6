"""Judging an evaluation.

samples.py     the boards that it is tried on
valuations.py  asking it for values
causes.py      the likely causes, in words
check.py       the rules that it must keep
advice.py      what it could do better, once it keeps them
"""
