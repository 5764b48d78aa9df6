"""Grading a class.

uploads.py        the files in a folder or a zip, none of which is ever unpacked to disk
owners.py         whose they are, by the names that learning systems give them
submissions.py    the one file of each student that is graded, or why there is none
rubric.py         what is measured and what it is worth, over the defaults in rubric.toml
strength.py       accuracy and games, played by candidate.py
assessment.py     what that and the checker find in one file
grades.py         the points for that
seeds.py          the private seed that picks the hidden cases
grades_folder.py  the output folder, which a run resumes from
class_run.py      assessing, in parallel, whatever that lacks
reports/          the spreadsheet, each student's feedback and the class's summary
"""
