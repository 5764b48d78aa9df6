"""What `match`, `accuracy` and `review` work out, for the command and the function alike.

functions.py    `fp.match`, `fp.accuracy` and `fp.review`
arguments.py    their arguments, as players, boards and games
batch.py        a player that is given every position at once
match.py        each of these three has a result, and the one function that makes it
accuracy.py
review.py
report.py       what the three results share
"""
