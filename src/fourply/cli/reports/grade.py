"""What `fourply grade` prints."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from fourply.cli.json_output import say_json
from fourply.cli.output import note, say, say_table
from fourply.grading.classroom.grades import Grade, commonest_bugs, parts_of
from fourply.grading.classroom.reports import FEEDBACK, SPREADSHEET, SUMMARY, feedback_paths
from fourply.grading.classroom.rubric import Rubric
from fourply.render.words import count_text
from fourply.support.text import first_few

_MOST_IGNORED, _MOST_BUGS = 10, 5


def report_grades(
    grades: Sequence[Grade],
    rubric: Rubric,
    folder: Path,
    ignored: Sequence[str],
    resumed: int,
    *,
    as_json: bool,
) -> None:
    bugs = commonest_bugs(grades)
    if as_json:
        pages = (str(folder / path) for path in feedback_paths(g.submission for g in grades))
        say_json(
            {
                "out_of": rubric.points,
                "students": list(map(_fields, grades, pages)),
                "bugs": [{"code": code, "students": count} for code, count in bugs],
                "ignored": ignored,
                "resumed": resumed,
            }
        )
        return
    if ignored:
        note(f"Left out, as no student's: {first_few(ignored, _MOST_IGNORED)}.")
    if resumed:
        note(f"Reused the results of {count_text(resumed, 'unchanged file')}.")
    parts = [name.capitalize() for name, _ in parts_of(rubric)]
    say_table(
        ("Student", f"Total/{rubric.points:g}", *parts, "Findings"),
        (_row(grade, len(parts)) for grade in grades),
        numeric=range(1, len(parts) + 2),
        wrapping={0, len(parts) + 2},
    )
    if problems := [grade.submission for grade in grades if grade.submission.problem]:
        say("\n", ("Could not be graded", "bold"))
        for submission in problems:
            say(f"  {submission.student.name}: {submission.problem}")
    if bugs:
        say("\n", ("Commonest bugs", "bold"))
        for code, count in bugs[:_MOST_BUGS]:
            say(f"{count:>5}  {code}")
    say(f"\nGrades:    {folder / SPREADSHEET}")
    say(f"Summary:   {folder / SUMMARY}")
    say(f"Feedback:  {folder / FEEDBACK}, a page for each student")


def _row(grade: Grade, parts: int) -> tuple[str, ...]:
    points = [f"{mark.points:.2f}" for mark in grade.marks] or [""] * parts
    total = "" if grade.total is None else f"{grade.total:.2f}"
    findings = "see below" if grade.submission.problem else ", ".join(grade.codes)
    return grade.submission.student.name, total, *points, findings


def _fields(grade: Grade, feedback: str) -> dict[str, object]:
    submission = grade.submission
    return {
        **submission.student._asdict(),
        "total": grade.total,
        "points": {mark.part: mark.points for mark in grade.marks},
        "accuracy_percent": grade.strength.accuracy,
        "games_percent": grade.strength.score,
        "findings": grade.codes,
        "late": submission.late,
        "problem": submission.problem or None,
        "notes": submission.notes,
        "feedback": feedback,
    }
