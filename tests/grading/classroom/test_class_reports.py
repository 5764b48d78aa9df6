import csv
import io
import shutil

import pytest
from coursework import write_tree

from fourply.grading.classroom.assessment import Assessment
from fourply.grading.classroom.grades import commonest_bugs, grade_of
from fourply.grading.classroom.owners import Student
from fourply.grading.classroom.reports import feedback_paths, report_files
from fourply.grading.classroom.reports.feedback_text import mark_text
from fourply.grading.classroom.rubric import parse_rubric
from fourply.grading.classroom.strength import Mistake, Record, Strength
from fourply.grading.classroom.submissions import Submission
from fourply.grading.findings import Advice, AdviceCode, Code, Departure, Finding, Part, Report

MARKUP = '"></title><img src=x onerror=alert(1)>'
RUBRIC = parse_rubric("""
[search]
points = 40
deductions = { no-pruning = 50, wrong-player-up = 10, wrong-move = 70 }
[evaluation]
points = 30
[strength]
accuracy = { points = 20, zero-at = 50, full-at = 70 }
games = { points = 10, zero-at = 0, full-at = 100 }
""")
STRENGTH = Strength(200, 110, (Mistake("445", 1, (3, 6), True),), (Record(1, 5, 2, 3),), MARKUP)


def finding(code):
    texts = dict.fromkeys(("cause", "expected", "happened", "evidence", "rerun"), MARKUP)
    departure = Departure(3, "44", MARKUP)
    return Finding(code, (Part.SEARCH,), MARKUP, moves="", depth=2, departure=departure, **texts)


def graded(name, *codes, number=""):
    report = Report(
        "a.py", tuple(map(finding, codes)), (Advice(AdviceCode.WEAK_PLAY, MARKUP, "4"),)
    )
    submission = Submission(Student(name, number), MARKUP, notes=(f"={MARKUP}",))
    return grade_of(submission, Assessment(report, STRENGTH), RUBRIC)


GRADES = [
    graded(MARKUP, Code.WRONG_PLAYER_UP, Code.NO_PRUNING, number="007"),
    graded("=1+1", Code.NO_PRUNING, Code.WRONG_MOVE, number="123"),
    graded("Zoë #1", Code.NO_PRUNING, Code.NO_PRUNING),
    grade_of(Submission(Student("dee"), problem=MARKUP), None, RUBRIC),
]


def test_deductions_add_up_once_each_and_stop_at_nothing():
    points = [[mark.points for mark in grade.marks] for grade in GRADES]
    assert points == [[16, 30, 5, 6], [0, 30, 5, 6], [20, 30, 5, 6], [0, 0, 0, 0]]
    assert commonest_bugs(GRADES) == [("no-pruning", 3), ("wrong-move", 1), ("wrong-player-up", 1)]


def test_the_spreadsheet_keeps_text_as_text():
    text = report_files(GRADES, RUBRIC)["grades.csv"].removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["student"], row["id"], row["total"]) for row in rows] == [
        (MARKUP, "'007", "57"),
        ("'=1+1", "123", "41"),
        ("Zoë #1", "", "61"),
        ("dee", "", "0"),
    ]
    assert (rows[0]["notes"], rows[0]["accuracy_percent"]) == (f"'={MARKUP}", "55")


def test_every_student_has_a_page_of_their_own_on_any_system():
    names = ["Ann", "ann", "ann 2", "../..", "CON", "李明", "😀" * 300, "x" * 300]
    assert feedback_paths(list(map(graded, names))) == [
        f"feedback/{stem}.html"
        for stem in ("ann", "ann-2", "ann-2-2", "student", "con-", "李明", "student-2", "x" * 50)
    ]


def test_the_plain_text_says_what_the_page_does():
    search, evaluation, accuracy, games = (mark_text(m, GRADES[2]) for m in GRADES[2].marks)
    assert "no-pruning costs 50%" in search
    assert "Call 3 of eval_fn, on 44." in search
    assert "weak-play" in evaluation
    assert ". . . X X . .\n1 2 3 4 5 6 7\nIt played 1, and only 3 or 6 wins." in accuracy
    assert "level-1: won 5, drew 2, lost 3" in games


def test_in_a_browser_text_stays_text_and_the_summary_leads_to_each_page(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    summary = write_tree(tmp_path, report_files(GRADES, RUBRIC)) / "summary.html"
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--no-sandbox"])
        page = browser.new_page(viewport={"width": 380, "height": 700})
        for grade in GRADES:
            page.goto(summary.as_uri())
            assert page.locator("summary").first.inner_text().split() == [
                "no-pruning",
                "3",
                "(75%)",
            ]
            assert page.locator("img").count() == 0
            name = grade.submission.student.name
            page.get_by_role("link", name=name, exact=True).last.click()
            page.wait_for_url("**/feedback/*")
            assert page.inner_text("h1") == name
            assert MARKUP in page.inner_text(".finding")
            assert page.locator("img").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= 380
