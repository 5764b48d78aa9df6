import csv
import html
import io
import re
import shutil
from dataclasses import replace

import pytest
from coursework import write_tree

from fourply.cli.reports.check import show_report
from fourply.grading.classroom.assessment import Assessment
from fourply.grading.classroom.grades import commonest_bugs, grade_of
from fourply.grading.classroom.reports import Reports, feedback_paths
from fourply.grading.classroom.reports.feedback import mark_text
from fourply.grading.classroom.rubric import parse_rubric
from fourply.grading.classroom.strength import Mistake, Record, Strength
from fourply.grading.findings import Advice, AdviceCode, Code, Departure, Finding, Part, Report
from fourply.players.bundle import Bundle
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission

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
    submission = Submission(Student(name, number), Bundle(MARKUP, ""), notes=(f"={MARKUP}",))
    return grade_of(submission, Assessment(report, STRENGTH), RUBRIC)


GRADES = [
    graded(MARKUP, Code.WRONG_PLAYER_UP, Code.NO_PRUNING, number="007"),
    graded("=1+1", Code.NO_PRUNING, Code.WRONG_MOVE, number="123"),
    graded("Zoë #1", Code.NO_PRUNING, Code.NO_PRUNING),
    grade_of(Submission(Student("dee"), problem=MARKUP), None, RUBRIC),
]


def test_deductions_add_up_once_each_but_for_those_that_another_can_hide():
    points = [[mark.points for mark in grade.marks] for grade in GRADES]
    assert points == [[16, 30, 5, 6], [12, 30, 5, 6], [20, 30, 5, 6], [0, 0, 0, 0]]
    assert commonest_bugs(GRADES) == [("no-pruning", 3), ("wrong-move", 1), ("wrong-player-up", 1)]


def test_the_spreadsheet_keeps_text_as_text():
    text = Reports(GRADES, RUBRIC).files()["grades.csv"].removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["student"], row["id"], row["total"]) for row in rows] == [
        (MARKUP, "'007", "57"),
        ("'=1+1", "123", "53"),
        ("Zoë #1", "", "61"),
        ("dee", "", "0"),
    ]
    assert (rows[0]["notes"], rows[0]["accuracy_percent"]) == (f"'={MARKUP}", "55")


def test_every_student_has_a_page_of_their_own_on_any_system():
    names = ["Ann", "ann", "ann 2", "../..", "CON", "李明", "😀" * 300, "x" * 300]
    assert feedback_paths(Submission(Student(name)) for name in names) == [
        f"feedback/{stem}.html"
        for stem in ("ann", "ann-2", "ann-2-2", "student", "con-", "李明", "student-2", "x" * 50)
    ]


def test_the_plain_text_says_what_the_page_does():
    search, evaluation, accuracy, games = (mark_text(m, GRADES[2]) for m in GRADES[2].marks)
    assert "no-pruning costs 50%" in search
    assert "Call 3 of the evaluation, on 44." in search
    assert "weak-play" in evaluation
    assert ". . . X X . .\n1 2 3 4 5 6 7\nIt played 1, and only 3 or 6 wins." in accuracy
    assert "level-1: won 5, drew 2, lost 3" in games


def test_a_measurement_that_was_cut_short_is_listed_without_its_traceback():
    strength = replace(STRENGTH, trouble="Out of time.\n\nTraceback", cut_short=True)
    grade = grade_of(Submission(Student("ann")), Assessment(Report("a.py"), strength), RUBRIC)
    reports = Reports([grade], RUBRIC)
    (review,) = reports.reviews
    assert review.reason.endswith("Out of time.")
    page = reports.files()[review.page]
    assert "was stopped before" in page
    assert "counts as lost" not in page


def test_a_guessed_file_is_listed():
    submission = Submission(Student("ann"), notes=("b.py was graded.",), guessed=True)
    grade = grade_of(submission, Assessment(Report("b.py"), Strength()), RUBRIC)
    assert [review.reason for review in Reports([grade], RUBRIC).reviews] == ["b.py was graded."]


def test_the_terminal_the_pages_and_gradescope_say_the_same_in_the_same_order(capsys):
    texts = {name: f"<{name}>" for name in ("message", "cause", "expected", "happened", "evidence")}
    departure = Departure(1234, "44", "<reason>")
    mistake = replace(finding(Code.NO_PRUNING), departure=departure, rerun="fourply <a>", **texts)
    report = Report("a.py", (mistake,), (Advice(AdviceCode.WEAK_PLAY, "<advice>", "4"),))
    grade = grade_of(Submission(Student("ann")), Assessment(report, Strength()), RUBRIC)
    show_report(report, one_case=False)
    shown = [capsys.readouterr().out, "\n".join(mark_text(mark, grade) for mark in grade.marks)]
    for path in "feedback/ann.html", "summary.html":
        page = Reports([grade], RUBRIC).files()[path]
        shown.append(html.unescape(re.sub(r"<.*?>", " ", page.replace("</dt>", ":"))))
    shown = [" ".join(text.split()) for text in shown]
    for text in shown:
        assert re.search("no-pruning:? <message> .*<evidence>", text)
        assert "The empty board: X to move, searched 2 plies deep" in text
        assert (
            "<evidence> Expected: <expected> Happened: <happened> First wrong call: Call 1,234 of "
            "the evaluation, on 44. <reason> Likely cause: <cause> Rerun: fourply <a>"
        ) in text
    for text in shown[:3]:
        assert re.search(r"weak-play \(advice\):? <advice> .*4: O to move", text)


def test_no_page_holds_a_students_markup_or_control_characters():
    grades = [*GRADES, graded("\u202eann\x1b\ud800", Code.CRASH)]
    pages = [
        text for path, text in Reports(grades, RUBRIC).files().items() if path.endswith(".html")
    ]
    assert len(pages) == 6
    for page in pages:
        assert "&lt;img src=x" in page
        assert not re.search("<img|<script|[\u202e\x1b\ud800]", page)
        assert "default-src 'none'" in page


@pytest.mark.slow
def test_in_a_browser_text_stays_text_and_the_summary_leads_to_each_page(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    summary = write_tree(tmp_path, Reports(GRADES, RUBRIC).files()) / "summary.html"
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
