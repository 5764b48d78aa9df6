"""One search of a submission's beside a correct search, as far as the place where they part.

recording.py   running the search, and placing its calls in the tree
companion.py   the correct search, which follows the submission's order of moves
partings.py    where they part. Only what the checker calls a symptom can part them
wording.py     what each of the two does there
comparison.py  all of that in turn
"""
