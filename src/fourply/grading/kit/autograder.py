"""What `run_autograder` runs: `python -m fourply.grading.kit.autograder SOURCE_FOLDER`.

Gradescope puts the `submission` and `results` folders beside that one.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from fourply.grading.adapting.errors import AdapterError
from fourply.grading.classroom.assessment import Assess
from fourply.grading.classroom.grades import Grade, grade_of
from fourply.grading.classroom.reports.feedback import mark_text
from fourply.grading.classroom.rubric import RUBRIC_FILE, Rubric, load_rubric
from fourply.grading.classroom.seeds import SEED_FILE, seed_in
from fourply.render.words import printable
from fourply.submissions.owners import Handed, Student
from fourply.submissions.programs import submission_of
from fourply.submissions.uploads import open_uploads
from fourply.support.errors import InputError
from fourply.support.files import write_file


def autograde(source: Path) -> None:
    rubric, seed = load_rubric(source / RUBRIC_FILE), seed_in(source)
    if seed is None:
        raise InputError(f"The zip has no {SEED_FILE}. Make it again with `fourply kit`.")
    with open_uploads(source.parent / "submission", trust_top=False) as uploads:
        submission = submission_of(Student(""), Handed(uploads), rubric.wanted)
    file = source.parent / "results" / "results.json"
    try:
        assessment = None if submission.problem else Assess(rubric, seed)(submission)
    except AdapterError as error:
        file.unlink(missing_ok=True)  # with none, Gradescope reports a failure and not a zero
        sys.exit(str(error))
    results = results_of(grade_of(submission, assessment, rubric), rubric)
    write_file(file, json.dumps(results), overwrite=True)


def results_of(grade: Grade, rubric: Rubric) -> dict[str, Any]:
    """Gradescope's results.json."""
    submission, strength = grade.submission, grade.strength
    tests = [
        {
            "name": mark.part.capitalize(),
            "score": mark.points,
            "max_score": mark.out_of,
            "output": mark_text(mark, grade),
            "visibility": rubric.visibility,
        }
        for mark in grade.marks
    ]
    measures = {"Accuracy": strength.accuracy, "Games": strength.score}
    shown = measures if rubric.visibility == "visible" else {}
    return {
        "score": grade.total,
        "output": printable(submission.problem or "\n".join(submission.notes)),
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
        "leaderboard": [{"name": name, "value": round(v or 0, 1)} for name, v in shown.items()],
    }


if __name__ == "__main__":
    autograde(Path(sys.argv[1]).resolve())
