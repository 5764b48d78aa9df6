"""What `match`, `accuracy` and `review` work out, for the command and the function alike.

functions.py    `fp.match`, `fp.accuracy` and `fp.review`
match.py        each of these three has a result, and the one function that makes it
accuracy.py
review.py
report.py       what the three results share
"""
