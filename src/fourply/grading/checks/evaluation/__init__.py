"""Judging an evaluation.

samples.py     the boards that it is tried on
valuations.py  asking it for values
check.py       the order in which it is judged
gaps.py        the boards for which it has no value
viewpoint.py   whether it scores for max_player
dominance.py   whether a win outweighs everything else, on the boards that extremes.py finds
causes.py      the likely causes, in words
advice.py      what it could do better, once it keeps the rules
"""
