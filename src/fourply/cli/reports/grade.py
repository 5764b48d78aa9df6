"""What `fourply grade` prints."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from fourply.cli.json_output import say_json
from fourply.cli.output import note, say, say_table
from fourply.grading.classroom.grades import Grade, commonest_bugs
from fourply.grading.classroom.reports import (
    FEEDBACK,
    FEEDBACK_ZIP,
    SPREADSHEET,
    SUMMARY,
    ClassReports,
    Reports,
)
from fourply.grading.classroom.reports.spreadsheet import AnyGrade
from fourply.grading.gradebook.filling import Filled
from fourply.grading.worksheet.marking import WorksheetGrade
from fourply.grading.worksheet.reports import ANSWERS, WorksheetReports
from fourply.grading.worksheet.written import WRITTEN_FILE
from fourply.render.words import count_text
from fourply.support.text import first_few

_MOST_IGNORED, _MOST_BUGS = 10, 5


def report_grades(
    reports: Reports, folder: Path, ignored: Sequence[str], resumed: int, *, as_json: bool
) -> None:
    grades = reports.pages.values()
    bugs = commonest_bugs(grades)
    if as_json:
        say_json(
            {
                **_class_fields(reports, folder, _program_fields, ignored, resumed),
                "bugs": [{"code": code, "students": count} for code, count in bugs],
                "same_code": [[student._asdict() for student in same] for same in reports.alike],
            }
        )
        return
    _show_table(reports, ignored, resumed, "Findings", lambda grade: grade.codes)
    if bugs:
        say("\n", ("Commonest bugs", "bold"))
        for code, count in bugs[:_MOST_BUGS]:
            say(f"{count:>5}  {code}")
    if reports.alike:
        say("\n", ("The same code", "bold"), " (it costs no points)")
        for students in reports.alike:
            say("  " + "; ".join(student.name for student in students))
    _show_reviews(reports, folder)
    _show_files(reports, folder)


def report_worksheets(
    reports: WorksheetReports, folder: Path, ignored: Sequence[str], resumed: int, *, as_json: bool
) -> None:
    if as_json:
        fields = _class_fields(reports, folder, _worksheet_fields, ignored, resumed)
        say_json({**fields, "answers": str(folder / ANSWERS), "unmarked": reports.unmarked})
        return
    _show_table(reports, ignored, resumed, "Flags", lambda grade: [f.kind for f in grade.flags])
    _show_reviews(reports, folder)
    _show_files(reports, folder)
    say(f"Answers:   {folder / ANSWERS}")
    if reports.unmarked:
        say(
            f"\n{count_text(reports.unmarked, 'written answer')} to mark, and until then those "
            f"students have no total. Mark them in {ANSWERS}, save the marks, and run this again "
            f"with --written {WRITTEN_FILE}."
        )


def _show_table(
    reports: ClassReports[AnyGrade],
    ignored: Sequence[str],
    resumed: int,
    heading: str,
    labels: Callable[[AnyGrade], Sequence[str]],
) -> None:
    if ignored:
        note(f"Left out, as no student's: {first_few(ignored, _MOST_IGNORED)}.")
    if resumed:
        note(f"Reused the results of {count_text(resumed, 'unchanged file')}.")
    parts = [name.capitalize() for name in reports.parts]
    say_table(
        ("Student", f"Total/{reports.out_of:g}", *parts, heading),
        (_row(grade, len(parts), labels(grade)) for grade in reports.pages.values()),
        numeric=range(1, len(parts) + 2),
        wrapping={0, len(parts) + 2},
    )


def _show_reviews(reports: ClassReports[AnyGrade], folder: Path) -> None:
    """After the table, which in a large class scrolls out of sight."""
    if not reports.reviews:
        say("\nNo mark needs a second look.")
        return
    say("\n", ("To look at before posting", "bold"))
    for page, reviews in groupby(reports.reviews, key=lambda review: review.page):
        if page is None:
            names = "; ".join(review.student.name for review in reviews)
            say(f"  Left blank, as no submission matches: {names}")
            continue
        say(f"  {reports.pages[page].submission.student.name}  ", (str(folder / page), "dim"))
        for review in reviews:
            say(f"    {review.reason}")


def _show_files(reports: ClassReports[AnyGrade], folder: Path) -> None:
    say(f"\nGrades:    {folder / SPREADSHEET}")
    say(f"Summary:   {folder / SUMMARY}")
    say(f"Feedback:  {folder / FEEDBACK}, a page for each student")
    if reports.has_zip:
        say(f"           {folder / FEEDBACK_ZIP}, to upload")
    if filled := reports.gradebook:
        marks = count_text(filled.count, "new mark")
        say(f'Gradebook: {folder / filled.name}, with {marks} in "{filled.book.column.heading}"')
        for text in filled.notes:
            say(f"           {text}")


def _row(grade: Grade, parts: int, labels: Sequence[str]) -> tuple[str, ...]:
    points = [f"{mark.points:.2f}" for mark in grade.marks] or [""] * parts
    total = "" if grade.total is None else f"{grade.total:.2f}"
    findings = "see below" if grade.submission.problem else ", ".join(labels)
    return grade.submission.student.name, total, *points, findings


def _class_fields(
    reports: ClassReports[AnyGrade],
    folder: Path,
    own_fields: Callable[[AnyGrade], dict[str, object]],
    ignored: Sequence[str],
    resumed: int,
) -> dict[str, object]:
    pages, filled = reports.pages, reports.gradebook
    return {
        "out_of": reports.out_of,
        "review": [
            {
                **student._asdict(),
                "kind": kind,
                "reason": reason,
                "feedback": page and str(folder / page),
            }
            for student, kind, reason, page in reports.reviews
        ],
        "students": [
            _fields(grade, own_fields(grade), str(folder / path)) for path, grade in pages.items()
        ],
        "gradebook": _gradebook_fields(filled, folder) if filled else None,
        "feedback_zip": str(folder / FEEDBACK_ZIP) if reports.has_zip else None,
        "ignored": ignored,
        "resumed": resumed,
    }


def _gradebook_fields(filled: Filled, folder: Path) -> dict[str, object]:
    return {
        "file": str(folder / filled.name),
        "system": filled.book.system,
        "column": filled.book.column.heading,
        "out_of": filled.book.points,
        "filled": filled.count,
        "notes": filled.notes,
    }


def _fields(grade: Grade, own: dict[str, object], feedback: str) -> dict[str, object]:
    submission = grade.submission
    return {
        **submission.student._asdict(),
        "total": grade.total,
        "points": {mark.part: mark.points for mark in grade.marks},
        **own,
        "late": submission.late,
        "problem": submission.problem or None,
        "notes": submission.notes,
        "feedback": feedback,
    }


def _program_fields(grade: Grade) -> dict[str, object]:
    return {
        "accuracy_percent": grade.strength.accuracy,
        "games_percent": grade.strength.score,
        "findings": grade.codes,
    }


def _worksheet_fields(grade: WorksheetGrade) -> dict[str, object]:
    return {
        "games_percent": grade.percentage,
        "flags": [flag.kind for flag in grade.flags],
        "unmarked": grade.unmarked,
    }
