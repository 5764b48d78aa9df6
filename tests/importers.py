"""What Canvas and Moodle would make of an upload: their importers' rules, restated.

Canvas: lib/gradebook_importer.rb, and the re-upload in app/models/abstract_assignment.rb.
Moodle: importgradeslib.php and locallib.php in mod/assign/feedback/offline, and importziplib.php.
"""

import csv
import io
import re
import zipfile

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Notes,"
    "Quiz (11),Connect 4 (12),Final Score (2026)\n"
    ",,,,,,,Manual Posting,\n"
    "    Points Possible,,,,,(read only),10.00,100.00,(read only)\n"
    '"Lee, Ann",101,00731,alee,A,"said ""hi"",\ntwice",9.00,,90.00\n'
    '"Lee, Ann",102,00732,alee2,A,,EX,,\n'
    '"Müller, Zoë",103,00733,zoe@uni.example,A and B,,,,\n'
    '"O\'Neil, Bob",104,00734,bob,B,,7.50,,75.00\n'
    '"Student, Test",999,,5f1c,A,,,,\n'
)
MOODLE = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
    '"Feedback comments"\r\n'
    '"Participant 51","Ann Lee",ann@uni.example,Submitted,,100.00,Yes,"Monday, 5 October",-,\r\n'
    '"Participant 52","Zoë Müller",zoe@uni.example,Submitted,,100.00,Yes,-,-,"<p>a\nb</p>"\r\n'
    '"Participant 53","Bob O\'Neil",bob@uni.example,"No submission",,100.00,Yes,-,-,\r\n'
)


def _rows(content, delimiter):
    return list(
        csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    )


def canvas_marks(content, assignment):
    """The cells that are not blank in the column with this number, by the users' numbers."""
    semicolons, commas = (len(_rows(content, each)[0]) for each in ";,")
    headings, *rows = _rows(content, ";" if semicolons > commas else ",")
    id_at = 2 if headings[0] == "LastName" else 1
    assert "ID" in headings[id_at]
    assert "Section" in headings
    (at,) = (at for at, text in enumerate(headings) if text.endswith(f"({assignment})"))
    marks = {}
    for row in rows:
        is_posting = all(cell.strip() in ("", "Muted", "Manual Posting") for cell in row)
        if is_posting or "Points Possible" in row[0] or not row[at]:
            continue
        is_number = re.fullmatch(r"[\d.,]+", row[at])
        marks[int(row[id_at])] = float(row[at].replace(",", ".")) if is_number else row[at]
    return marks


def moodle_marks(content, words=("Identifier", "Grade", "Participant "), point=".", maximum=100):
    """It goes by the instructor's language, and skips a grade that is out of range."""
    headings, *rows = _rows(content, ",")
    id_at, at = headings.index(words[0]), headings.index(words[1])
    marks = {
        int(r[id_at][len(words[2]) :]): float(r[at].replace(point, ".")) for r in rows if r[at]
    }
    return {number: mark for number, mark in marks.items() if 0 <= mark <= maximum}


def canvas_feedback(content):
    """Each file, by the numbers of its user and of the attachment that it answers."""
    archive, files = zipfile.ZipFile(io.BytesIO(content)), {}
    for name in archive.namelist():
        words = [word for word in name.split("_") if word != "LATE"]
        numbers = words[1:3] if words[0] == "anon" else [w for w in words if w.isdigit()][:2]
        files[tuple(numbers)] = archive.read(name)
    return files


def moodle_feedback(content):
    """Each file, by its participant's number."""
    archive, files = zipfile.ZipFile(io.BytesIO(content)), {}
    for name in archive.namelist():
        _, number, kind, plugin, _ = name.split("/")[0].split("_", 4)
        assert (kind, plugin) == ("assignsubmission", "file")
        files[int(number)] = archive.read(name)
    return files
