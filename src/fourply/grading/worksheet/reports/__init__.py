"""The pages for a class of worksheets: feedback, a summary, and the written answers to mark."""

from __future__ import annotations

from collections.abc import Sequence

from fourply.formats.moves import move_string
from fourply.grading.cards import wrapped
from fourply.grading.classroom.reports import SUMMARY, ClassReports
from fourply.grading.classroom.reports.review import reasons_by_page
from fourply.grading.classroom.reports.spreadsheet import Measures
from fourply.grading.gradebook.feedback_zip import Feedback
from fourply.grading.gradebook.filling import NO_MARK, Filling
from fourply.grading.worksheet.marking import WorksheetGrade
from fourply.grading.worksheet.marks import worth_of
from fourply.grading.worksheet.settings import Worksheet
from fourply.grading.worksheet.written import KEY, WRITTEN_FILE
from fourply.render.page import filled
from fourply.render.spreadsheet import text_cell
from fourply.render.words import printable

ANSWERS = "answers.html"

_FOLDER = "grading/worksheet/reports"


class WorksheetReports(ClassReports[WorksheetGrade]):
    def __init__(
        self, grades: Sequence[WorksheetGrade], worksheet: Worksheet, filling: Filling | None = None
    ) -> None:
        super().__init__(grades, list(worth_of(worksheet)), worksheet.points, filling)
        self.worksheet, self.unmarked = worksheet, sum(grade.unmarked for grade in grades)
        # That rows wait for the written marks is said once, and not for each student.
        waiting = {path for path, grade in self.pages.items() if grade.unmarked}
        self.reviews = [r for r in self.reviews if r.kind != NO_MARK or r.page not in waiting]

    def _feedback(self, grade: WorksheetGrade) -> Feedback:
        moves = move_string(grade.tree.board) if grade.tree else ""
        page = filled(
            f"{_FOLDER}/feedback.html", grade=grade, worksheet=self.worksheet, moves=moves
        )
        return Feedback(page, self._feedback_text(grade))

    def _feedback_text(self, grade: WorksheetGrade) -> str:
        submission = grade.submission
        total = "Not marked" if grade.so_far is None else f"{grade.so_far:g} / {self.out_of:g}"
        heading = f"{self.worksheet.title}: {total}{' so far' if grade.unmarked else ''}"
        notes = map(wrapped, filter(None, (submission.problem, *submission.notes)))
        parts = (
            f"{mark.part.upper()}: {mark.points:g} / {mark.out_of:g}\n{wrapped(mark.reason)}"
            for mark in grade.marks
        )
        return printable("\n\n".join((heading, *notes, *parts))) + "\n"

    def _measures(self, grade: WorksheetGrade) -> Measures:
        flags = " ".join(flag.kind for flag in grade.flags)
        return {"games_percent": grade.percentage, "unmarked": grade.unmarked, "flags": flags}

    def _overviews(self) -> dict[str, str]:
        grades, questions = self.pages.values(), self.worksheet.questions
        facts = {"pages": self.pages, "worksheet": self.worksheet, "unmarked": self.unmarked}
        summary = filled(
            f"{_FOLDER}/summary.html",
            **facts,
            parts=self.parts,
            at_goal=sum((g.percentage or 0) >= self.worksheet.tuning.goal for g in grades),
            to_review=reasons_by_page(self.reviews),
            absent=[review.student for review in self.reviews if not review.page],
            gradebook=self.gradebook,
        )
        data = {
            "file": WRITTEN_FILE,
            "headings": ["student", KEY],
            "questions": [question.id for question in questions if question.points],
            "rows": [[text_cell(g.submission.student.name), g.key] for g in grades if g.answers],
        }
        return {SUMMARY: summary, ANSWERS: filled(f"{_FOLDER}/{ANSWERS}", **facts, data=data)}
