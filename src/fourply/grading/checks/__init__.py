"""The parts of the checker. Each row imports only from those below it.

search/, evaluation/     judging each half of a submission. Neither knows of the other.
running/                 running a submission in a worker. It knows no right answers.
cases.py, positions.py   the questions and their names for `--case`; random positions
"""
