import csv
import io
import json
import random
import re
import zipfile

import pytest
from importers import CANVAS, MOODLE, canvas_feedback, canvas_marks, moodle_feedback, moodle_marks

from fourply.grading.gradebook.exports import read_gradebook
from fourply.grading.gradebook.feedback_zip import Feedback, feedback_zip
from fourply.grading.gradebook.filling import Filling
from fourply.grading.gradebook.matching import Author
from fourply.grading.gradebook.sheet import Sheet
from fourply.submissions.owners import Origin, Student
from fourply.support.errors import InputError


def by(name, number="", system="", *entries, email="", anonymous=False):
    return Author(Student(name, number, email), Origin(system, anonymous, entries))


ANN, OTHER_ANN = by("leeann", "101", "canvas"), by("leeann", "102", "canvas")
ZOE, BOB = by("mullerzoe", "103", "canvas"), by("oneilbob", "104", "canvas")
MOODLE_ANN, MOODLE_ZOE = by("Ann Lee", "51", "moodle"), by("Zoë Müller", "52", "moodle")


@pytest.fixture
def fill(tmp_path):
    def fill(content, totals, *, column=None, title="connect 4", replace=False):
        path = tmp_path / "export.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        book = read_gradebook(path, column=column, title=title)
        return Filling(book, list(totals), replace=replace).filled(list(totals.values()), 100)

    return fill


def kinds(filled):
    return [(remark.author, remark.kind) for remark in filled.remarks]


def saved_again(text, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(csv.reader(io.StringIO(text)))
    return stream.getvalue()


def test_canvas_takes_the_marks_and_everyone_who_did_not_match_is_listed(fill):
    filled = fill(CANVAS, {OTHER_ANN: 87.5, ANN: 0, ZOE: None, by("leeann", "7", "canvas"): 50})
    assert canvas_marks(filled.content, 12) == {101: 0, 102: 87.5}
    assert canvas_marks(filled.content, 11) == {101: 9, 102: "EX", 104: 7.5}
    assert kinds(filled) == [(2, "no-mark"), (3, "no-row")]
    assert [person.name for person in filled.absent] == ["O'Neil, Bob"]
    assert (filled.count, filled.notes) == (2, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "mac-roman", "utf-16"])
@pytest.mark.parametrize(
    "dialect",
    [
        {},
        {"delimiter": ";"},
        {"delimiter": "\t", "lineterminator": "\r"},
        {"quoting": csv.QUOTE_ALL},
    ],
)
def test_no_other_byte_changes(fill, encoding, dialect):
    text = saved_again(CANVAS.replace("7.50,,", "7.50,HERE,"), **dialect).rstrip()
    filled = fill(text.replace("HERE", "").encode(encoding), {BOB: 61.25})
    assert filled.content == text.replace("HERE", "61.25").encode(encoding)
    is_importable = encoding.startswith("utf-8") and dialect.get("delimiter") != "\t"
    assert any("CSV UTF-8" in note for note in filled.notes) != is_importable


def test_the_sheet_reads_and_writes_as_the_csv_module_reads():
    draw = random.Random(11)
    for _ in range(200):
        rows = [
            ["x" + "".join(draw.choices('a,;"\r\n é', k=draw.randrange(4))) + "x" for _ in range(3)]
            for _ in range(3)
        ]
        stream, delimiter = io.StringIO(), draw.choice(",;")
        csv.writer(stream, delimiter=delimiter).writerows(rows)
        sheet = Sheet(stream.getvalue().encode(), delimiter)
        assert [row.texts for row in sheet.rows] == rows
        row, column = draw.randrange(3), draw.randrange(5)
        changed = sheet.with_cells(column, {sheet.rows[row]: "1,5"}).decode()
        rows[row] += [""] * (column - 2)
        rows[row][column] = "1,5"
        assert list(csv.reader(io.StringIO(changed, newline=""), delimiter=delimiter)) == rows


def test_marks_are_scaled_and_spelled_as_the_column_is(fill):
    german = re.sub(r"(\d)\.(\d)", r"\1,\2", saved_again(CANVAS, delimiter=";"))
    filled = fill(german, {ZOE: 87.5}, column="quiz")
    assert ";8,75;" in filled.content.decode()
    assert canvas_marks(filled.content, 11)[103] == 8.75
    assert filled.notes == ["The column is out of 10, so totals out of 100 were scaled."]


def test_a_mark_that_is_there_is_replaced_only_when_asked_and_an_excuse_never(fill):
    totals = {ANN: 90, OTHER_ANN: 50, BOB: 20}
    kept = fill(CANVAS, totals, column="11")
    assert (kept.content, kinds(kept)) == (CANVAS.encode(), [(1, "locked"), (2, "kept")])
    replaced = fill(CANVAS, totals, column="Quiz (11)", replace=True)
    assert canvas_marks(replaced.content, 11) == {101: 9, 102: "EX", 104: 2}
    assert replaced.remarks[1].reason == "Gradebook row 7 had 7.50, and now has 2.00."
    assert (
        canvas_marks(fill(CANVAS, {BOB: None}, column="11", replace=True).content, 11)[104] == 7.5
    )


def test_canvas_with_first_and_last_names_apart_and_one_assignment(fill):
    text = "LastName,FirstName,ID,Section,HW (12)\n Points Possible,,,,100\nLee,Ann,101,A\n"
    assert canvas_marks(fill(text, {by("Ann Lee"): 5}).content, 12) == {101: 5}


def test_without_the_systems_ids_only_a_sure_match_counts(fill):
    totals = {by("Ann Lee"): 1, by("bob_oneil"): 2, by("alee2"): 3, by("Z", "733", "gradescope"): 4}
    filled = fill(CANVAS, totals | {by("Bob"): 5, by("101"): 6})
    assert canvas_marks(filled.content, 12) == {102: 3, 103: 4}
    assert [remark.reason.partition(" Enter")[0] for remark in filled.remarks] == [
        "More than one row could be theirs: 4, 5.",
        "More than one submission fits row 7.",
        "More than one submission fits row 7.",
        "The gradebook has no row for them.",
    ]
    assert canvas_marks(fill(CANVAS, {by("zoe muller"): 9}).content, 12) == {103: 9}


def test_moodle_takes_the_marks_but_for_a_locked_one(fill):
    filled = fill(MOODLE.replace('Yes,-,-,"', 'No,-,-,"'), {MOODLE_ANN: 100, MOODLE_ZOE: 40})
    assert (moodle_marks(filled.content), kinds(filled)) == ({51: 100}, [(1, "locked")])
    assert [person.id for person in filled.absent] == ["53"]


def test_rows_that_a_person_added_stay_and_a_title_is_pointed_out(fill):
    text = f"Marks (autumn),,,\n{MOODLE[1:]}Total,,,,0\n"
    filled = fill(text, {MOODLE_ANN: 5})
    assert filled.content.decode() == text.replace("Submitted,,", "Submitted,5.00,", 1)
    assert "Delete the rows above" in filled.notes[0]


def test_moodle_in_german_with_anonymous_marking(fill):
    text = (
        "ID,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
        "Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in51,Abgegeben,,"15,00",Ja,-\nTeilnehmer/in52,Abgegeben,,"15,00",Nein,-\n'
    )
    totals = {by("Teilnehmerin", "51", "moodle"): 85, by("Teilnehmerin", "52", "moodle"): 1}
    words = "ID", "Bewertung", "Teilnehmer/in"
    assert moodle_marks(fill(text, totals).content, words, ",", 15) == {51: 12.75}


def test_a_moodle_groups_number_is_not_taken_for_a_students(fill):
    text = MOODLE.replace("Status,", "Status,Group,").replace("Submitted,", "Submitted,Team 1,")
    text = text.replace('submission",', 'submission",Team 2,')
    filled = fill(text, {by("Team 1", "53", "moodle"): 70})
    assert moodle_marks(filled.content) == {51: 70, 52: 70}
    filled = fill(text, {by("Team 2", "8", "moodle"): 9, by("Team 3", "51", "moodle"): 1})
    assert (moodle_marks(filled.content), kinds(filled)) == ({53: 9}, [(1, "no-row")])


def test_blackboard_goes_by_user_name_and_brightspace_by_name(fill):
    text = (
        '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 20 Score] |1"\t'
        '"HW3 [Total Pts: 20 Score] |2"\n"Lee"\t"Ann"\t"alee"\t""\t"Needs Grading"\n'
    )
    filled = fill(text.encode("utf-16"), {by("Ann Lee", "alee", "blackboard"): 50})
    assert filled.content.decode("utf-16") == text.replace("Needs Grading", "10.00")
    text = (
        "OrgDefinedId,Last Name,First Name,HW3 Points Grade <Numeric MaxPoints:10 Weight:5>,"
        "End-of-Line Indicator\n#7,Lee,Ann,{},#\n#12345,Ray,Bob,,#\n"
    )
    filled = fill(text.format(""), {by("Ann Lee", "12345", "brightspace"): 50})
    assert filled.content.decode() == text.format("5.00")
    assert "not been checked against Brightspace" in filled.notes[-1]


@pytest.mark.parametrize(
    ("content", "author", "options", "message"),
    [
        (CANVAS, ANN, {"title": "HW"}, r"--column:\n  Quiz \(11\)\n  Connect 4 \(12\)$"),
        (CANVAS, ANN, {"column": "Final Score"}, 'no column called "Final Score"'),
        (CANVAS.replace("Quiz", "Connect 4"), ANN, {}, "more than one column"),
        (CANVAS.replace("100.00", "0.00"), ANN, {}, "not marked out of"),
        (CANVAS.replace(",104,", ",1.04E+13,"), ANN, {}, "row 7: a spreadsheet"),
        (CANVAS[: CANVAS.index("twice")], ANN, {}, "row 4: a quotation mark"),
        (
            CANVAS.replace('"Müller, Zoë"', "Müller, Zoë, Z").replace("B,,,,", "B,,,,1"),
            ANN,
            {},
            "row 6 has more",
        ),
        (CANVAS[: CANVAS.index("9.00")] + ",N/A,", ANN, {}, "can take no marks"),
        (CANVAS, by("anon_aB3", "aB3", "canvas", anonymous=True), {}, "turn off anonymous"),
        (CANVAS, MOODLE_ANN, {}, "from Canvas, and the submissions are from Moodle"),
        (MOODLE, by("Ann Lee", "61", "moodle"), {}, "No submission has a row"),
        (MOODLE.replace("100.00", '"1\n2"'), MOODLE_ANN, {}, "not a scale"),
        (MOODLE.replace("100.00", "7", 1), MOODLE_ANN, {}, "one number of points"),
        (MOODLE, MOODLE_ANN, {"column": "Status"}, "no column called"),
        ("student,id,total\nann1,101,5\n", ANN, {}, "not a gradebook"),
        ("", ANN, {}, "not a gradebook"),
        (bytes(range(256)), ANN, {}, "not a gradebook"),
        (b"PK\x03\x04", ANN, {}, "workbook"),
        (CANVAS.encode("utf-16")[:-1], ANN, {}, "middle of a character"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_file_that_does_not_fit_is_refused(fill, content, author, options, message):
    with pytest.raises(InputError, match=message):
        fill(content, {author: 1}, **options)


FEEDBACK = Feedback("<p>Good</p>", "Good\n\nwork ''' é\n")


def test_canvas_gets_feedback_that_opens_under_the_name_of_the_students_own_file():
    authors = [
        by("a", "101", "canvas", "a_101_text.html", "a_101_8_x.pdf", "a_LATE_101_9_c_4.py"),
        by("b", "102", "canvas", "b_102_10_work.zip"),
        by("anon_aB3", "aB3", "canvas", "LATE_anon_aB3_11_c.ipynb", anonymous=True),
        by("d", "104", "canvas", "d_104_link.html"),
        by("e"),
    ]
    files = canvas_feedback(feedback_zip((author, FEEDBACK) for author in authors))
    assert list(files) == [("101", "9"), ("102", "10"), ("aB3", "11")]
    script, archive, notebook = files.values()
    assert script.decode() == "# Good\n#\n# work ''' é\n"
    assert zipfile.ZipFile(io.BytesIO(archive)).read("feedback.html") == b"<p>Good</p>"
    assert json.loads(notebook)["cells"][0]["source"] == FEEDBACK.text


def test_moodle_gets_a_page_in_each_students_folder():
    authors = MOODLE_ZOE, by("ann_7_lee", "51", "moodle")
    files = moodle_feedback(feedback_zip((author, FEEDBACK) for author in authors))
    assert files == {52: b"<p>Good</p>", 51: b"<p>Good</p>"}
