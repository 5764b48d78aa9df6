"""Running a submission.

host.py      in the worker: calls the submission, and records what it does
watching.py  in the worker: the lines of its code that made each call
runner.py    the caller's side of that
failures.py  the finding for a submission that gives no answer
"""
