"""Grading a class.

rubric.py         what is measured and what it is worth, over the defaults in rubric.toml
strength.py       accuracy and games, played by candidate.py
assessment.py     what that and the checker find in one file
deductions.py     what its mistakes cost together
grades.py         the points for that
seeds.py          the private seed that picks the hidden cases
grades_folder.py  the output folder, which a run resumes from
class_run.py      assessing, in parallel, whatever that lacks
similarity.py     submissions that are the same but for names, by way of syntax.py
reports/          the spreadsheet, the feedback, the summary and the marks to look at
"""
