import csv
import html
import io
import json
import shutil
from pathlib import Path

import pytest
from coursework import (
    CORRECT,
    EVALUATION,
    QUICK_RUBRIC,
    SEARCH,
    UNPRUNED,
    WRAPPER,
    write_tree,
    zipped,
)
from importers import CANVAS, MOODLE, canvas_feedback, canvas_marks, moodle_feedback, moodle_marks

import fourply as package
from fourply.grading.classroom import assessment
from fourply.grading.classroom.grades_folder import GradesFolder
from fourply.grading.classroom.strength import Mistake, Record, Strength
from fourply.grading.findings import Code, Departure, Finding, Part, Report
from fourply.support import identity
from fourply.workers import class_executor

GRADE = ("grade", "class", "--rubric", "rubric.toml")
SEED = "918273645546372819"


def prepare(files, rubric=QUICK_RUBRIC):
    write_tree(".", {"rubric.toml": rubric, **{f"class/{name}": v for name, v in files.items()}})


def students(outcome):
    return {student["name"]: student for student in outcome.json["students"]}


def spreadsheet():
    text = Path("grades/grades.csv").read_text("utf-8-sig")
    return {row["student"]: row for row in csv.DictReader(io.StringIO(text))}


def reports(folder="grades"):
    paths = (path for path in Path(folder).rglob("*") if path.suffix in (".csv", ".html"))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


@pytest.fixture
def checked(monkeypatch):
    """Stands in for the checker, where only the bookkeeping matters. Lists what it was asked."""
    calls = []

    def check(bundle, *, seed, conventions, adapter=None):
        name, source = bundle.name, bundle.source.encode()
        calls.append((name, seed, conventions.allow_inner_nodes))
        if b"# interrupts" in source and len(calls) == 2:
            raise KeyboardInterrupt
        if b"# trips" in source:
            raise ZeroDivisionError
        return Report(name)

    monkeypatch.setattr(assessment, "check", check)
    return calls


@pytest.mark.slow
def test_a_class_from_canvas(fourply):
    files = {
        "ann_101_9001_connect4.py": CORRECT,
        "bob_LATE_102_9002_connect4-1.py": UNPRUNED,
        "cy_103_9003_connect4.py": EVALUATION + "def broken(:",
        "dee_104_9004_connect4.py": EVALUATION,
        "eve_105_9005_connect4.py": "input()",
        "fay_106_9006_connect4.py": "",
        "gus_107_9007_work.zip": zipped({"../../connect4.py": CORRECT}),
        "__MACOSX/._ann_101_9001_connect4.py": "\0",
    }
    write_tree(".", {"class.zip": zipped(files), "rubric.toml": QUICK_RUBRIC})
    outcome = fourply("grade", "class.zip", "--rubric", "rubric.toml", "--seed", SEED, "--json")
    rows = spreadsheet()
    assert {name: (row["total"], row["findings"]) for name, row in rows.items()} == {
        "ann": ("100", ""),
        "bob": ("75", "no-pruning"),
        "cy": ("0", "load-error"),
        "dee": ("50", "missing-function"),
        "eve": ("0", "load-error"),
        "fay": ("0", "missing-function"),
        "gus": ("0", ""),
    }
    assert [rows["bob"][key] for key in ("id", "late", "search")] == ["102", "late", "25"]
    assert "leaves its folder" in rows["gus"]["notes"]
    assert students(outcome)["bob"]["points"]["search"] == 25
    counts = [bug["students"] for bug in outcome.json["bugs"]]
    assert (sum(counts), counts) == (5, sorted(counts, reverse=True))
    written = reports()
    assert len(written) == 2 + len(rows)
    assert "no-pruning" in written[rows["bob"]["feedback"]]
    assert "no-pruning" not in written[rows["ann"]["feedback"]]
    assert not any(SEED in text for text in (outcome.out, outcome.err, *written.values()))


@pytest.mark.slow
def test_code_that_never_loads_or_is_not_utf_8_affects_its_student_only(fourply):
    prepare({"ann.py": f"# café\n{CORRECT}".encode("cp1252"), "bob.py": "while True: pass"})
    found = students(fourply(*GRADE, "--json"))
    assert (found["bob"]["total"], len(found["bob"]["findings"])) == (0, 1)
    assert (found["ann"]["total"], found["ann"]["findings"]) == (100, [])


def test_a_second_run_checks_only_what_changed(fourply, checked):
    prepare({"ann.py": CORRECT, "bob.py": CORRECT, "cy.py": CORRECT})
    assert fourply(*GRADE).status == 0
    prepare({"bob.py": UNPRUNED}, QUICK_RUBRIC + "[search]\npoints = 10")
    Path("class/cy.py").unlink()
    second = fourply(*GRADE, "--json")
    assert [name for name, *_ in checked[3:]] == ["bob.py"]
    assert len({seed for _, seed, _ in checked}) == 1
    assert (second.json["resumed"], students(second)["ann"]["total"]) == (1, 60)
    assert sorted(path.name for path in Path("grades/feedback").iterdir()) == [
        "ann.html",
        "bob.html",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "addition"),
    [
        (["--afresh"], ""),
        (["--seed", "2"], ""),
        ([], "[search]\nallow-inner-nodes = true"),
        ([], "[strength]\ndepth = 1"),
    ],
)
def test_what_could_change_a_result_has_it_found_again(fourply, checked, option, addition):
    prepare({"ann.py": CORRECT})
    fourply(*GRADE, "--seed", "1")
    prepare({}, QUICK_RUBRIC + addition)
    assert fourply(*GRADE, *option, "--json").json["resumed"] == 0
    assert checked[1:] == [("ann.py", 2 if "--seed" in option else 1, "inner" in addition)]


@pytest.mark.slow
def test_an_interrupted_run_resumes_to_the_same_reports(fourply, checked):
    prepare({"ann.py": CORRECT, "bob.py": CORRECT + "# interrupts", "cy.py": CORRECT})
    assert fourply(*GRADE, "-j", "1", "--seed", "5").status == 130
    assert fourply(*GRADE, "--json").json["resumed"] == 1
    assert fourply(*GRADE, "-j", "2", "--seed", "5", "--out", "whole").status == 0
    assert reports() == reports("whole")


def test_a_changed_checker_assesses_again(fourply, checked, monkeypatch):
    copy = shutil.copytree(Path(package.__file__).parent / "grading", Path("copy/grading"))
    monkeypatch.setattr(identity, "_PACKAGE", Path("copy"))
    monkeypatch.setattr(assessment, "source_digest", identity.source_digest.__wrapped__)
    prepare({"ann.py": CORRECT})
    assert [fourply(*GRADE, "--json").json["resumed"] for _ in range(2)] == [0, 1]
    with (copy / "checks/search/symptoms.py").open("a") as file:
        file.write("PRUNING_DEPTHS = (5,)\n")
    assert fourply(*GRADE, "--json").json["resumed"] == 0
    assert checked[0] == checked[1]


def damaged(data):
    """Copies of some JSON data, each with one value changed or taken out."""
    yield from (other for other in (None, "Y", -1, 10**9, [], {}) if other != data)
    if isinstance(data, int):
        yield data - 1
    if isinstance(data, dict):
        for key, value in data.items():
            yield {k: v for k, v in data.items() if k != key}
            yield from ({**data, key: other} for other in damaged(value))
    if isinstance(data, list):
        for at, value in enumerate(data):
            yield from ([*data[:at], other, *data[at + 1 :]] for other in damaged(value))


def test_no_damaged_result_is_ever_used(tmp_path):
    finding = Finding(Code.NO_PRUNING, (Part.SEARCH,), "No.", departure=Departure(3, "44", "So."))
    strength = Strength(20, 11, (Mistake("445", 1, (3, 6), True),), (Record(1, 5, 2, 3),))
    result = assessment.Assessment(Report("a.py", (finding,)), strength)
    folder = GradesFolder(tmp_path)
    folder.begin(1, [])
    folder.keep("ann", result)
    assert folder.recall("ann", assessment.Assessment) == result
    (kept,) = tmp_path.rglob("ann.json")
    whole = kept.read_text()
    kept.with_name("bob.json").write_text(whole)
    assert folder.recall("bob", assessment.Assessment) is None
    cut = [whole[:end] for end in range(0, len(whole), 20)]
    for text in *map(json.dumps, damaged(json.loads(whole))), *cut, "[" * 10**5, "\0" * 99:
        kept.write_text(text)
        assert folder.recall("ann", assessment.Assessment) is None, text


def test_a_damaged_result_is_found_again(fourply, checked):
    prepare({"ann.py": CORRECT})
    fourply(*GRADE)
    (kept,) = (path for path in Path("grades").rglob("*.json") if path.name != "reports.json")
    kept.write_text(kept.read_text()[:20])
    assert students(fourply(*GRADE, "--json"))["ann"]["total"] == 100
    assert len(checked) == 2


def test_a_damaged_list_of_reports_is_named_and_removes_nothing(fourply, checked):
    prepare({"ann.py": CORRECT})
    fourply(*GRADE)
    (index,), before = Path("grades").rglob("reports.json"), reports()
    Path("mine.csv").write_text("my own marks")
    for text in '{"gra', "[]", '{"grades.csv": 7}', '{"grades.csv": [7]}', '{"../mine.csv": []}':
        index.write_text(text)
        refusal = fourply(*GRADE)
        assert (refusal.status, "reports.json is damaged" in refusal.err) == (2, True)
        assert fourply(*GRADE, "--force").status == 0
    assert (reports(), Path("mine.csv").exists(), len(checked)) == (before, True, 1)


def test_a_seed_that_has_changed_is_pointed_out(fourply, checked):
    prepare({"ann.py": CORRECT})
    fourply(*GRADE, "--seed", SEED)
    assert "another seed" not in fourply(*GRADE).err
    seed = Path("grades/private-seed.txt")
    seed.write_text(seed.read_text()[:-5])
    assert "another seed" in fourply(*GRADE).err


@pytest.mark.parametrize("obstacle", ["grades.csv/", "feedback/ann.html/", "feedback"])
def test_a_report_that_cannot_be_written_is_found_before_the_work(fourply, checked, obstacle):
    prepare({"ann.py": CORRECT})
    write_tree("grades", {obstacle: ""})
    refusal = fourply(*GRADE, "--force")
    assert (refusal.status, checked) == (2, [])
    assert str(Path("grades", obstacle)) in refusal.err


@pytest.mark.slow
def test_the_seed_is_the_kits_or_else_a_new_one(fourply, checked):
    prepare({"ann.py": CORRECT})
    fourply(*GRADE, "--out", "first")
    fourply(*GRADE, "--out", "second")
    fourply("kit", ".", "--seed", "77")
    fourply(*GRADE, "--out", "second")
    first, second, third = (seed for _, seed, _ in checked)
    assert first != second != third == 77


def test_a_file_that_trips_the_grader_gets_no_grade_and_stops_nobody(fourply, checked):
    prepare({"ann.py": "# trips", "bob.py": CORRECT})
    assert "Grade it by hand" in fourply(*GRADE).out
    assert [row["total"] for row in spreadsheet().values()] == ["", "100"]


def test_an_edited_report_is_replaced_only_by_force(fourply, checked):
    prepare({"ann.py": CORRECT})
    fourply(*GRADE)
    Path("grades/grades.csv").write_text("my own marks")
    refusal = fourply(*GRADE)
    assert (refusal.status, Path("grades/grades.csv").read_text()) == (2, "my own marks")
    assert "--force" in refusal.err
    assert fourply(*GRADE, "--force").status == 0
    assert "ann" in spreadsheet()


@pytest.mark.parametrize(
    ("out", "message"),
    [("class", "holds the submissions"), ("rubric.toml", "is a file"), (".", "has other files")],
)
def test_the_output_needs_a_folder_of_its_own(fourply, out, message):
    prepare({"ann.py": CORRECT})
    refusal = fourply(*GRADE, "--out", out)
    assert refusal.status == 2
    assert message in refusal.err


def test_grades_among_the_submissions_are_not_a_student(fourply, checked):
    prepare({"ann.py": CORRECT})
    for _ in range(2):
        assert list(students(fourply(*GRADE, "--out", "class/grades", "--json"))) == ["ann"]


@pytest.mark.slow
def test_the_grades_on_a_cluster_are_the_same(fourply, cluster):
    prepare({"ann.py": EVALUATION, "bob.py": SEARCH[:40] + WRAPPER})
    assert fourply(*GRADE, "--seed", "1").status == 0
    assert fourply(*GRADE, "--seed", "1", "--out", "far", "--cluster", cluster.address).status == 0
    assert reports() == reports("far")


CANVAS_CLASS = {
    "leeann_101_9001_connect4.py": CORRECT,
    "leeann_102_9002_essay.pdf": "%PDF",
    "mullerzoe_LATE_103_9003_connect4.py": "# trips",
    "raycy_105_9005_connect4.py": CORRECT + "# also",
}
FILL = (*GRADE, "--gradebook", "export.csv", "--column", "connect 4")


def test_a_canvas_class_goes_back_with_one_list_of_what_to_look_at(fourply, checked):
    prepare(CANVAS_CLASS)
    write_tree(".", {"export.csv": CANVAS})
    result = fourply(*FILL, "--json").json
    assert Path("export.csv").read_bytes() == CANVAS.encode()
    assert canvas_marks(Path(result["gradebook"]["file"]).read_bytes(), 12) == {101: 100}
    feedback = canvas_feedback(Path(result["feedback_zip"]).read_bytes())
    assert sorted(user for user, _ in feedback) == ["101", "102", "103", "105"]
    assert b"100 / 100" in feedback["101", "9001"]
    assert [(each["id"], each["kind"]) for each in result["review"]] == [
        ("102", "grading"),
        ("102", "no-mark"),
        ("103", "grading"),
        ("103", "no-mark"),
        ("105", "no-row"),
        ("104", "no-submission"),
    ]
    terminal, written = fourply(*FILL).out, reports()
    summary = html.unescape(written["summary.html"].partition("Commonest bugs")[0])
    for *_, reason, page in (each.values() for each in result["review"][:-1]):
        assert all(reason in text for text in (terminal, summary, written["grades.csv"]))
        assert page in terminal
        assert Path(page).name in summary
    assert all("O'Neil, Bob" in text for text in (terminal, summary))


def test_a_moodle_class_goes_back(fourply, checked):
    prepare({"Zoë Müller_52_assignsubmission_file/connect4.py": CORRECT})
    write_tree(".", {"export.csv": MOODLE})
    assert fourply(*GRADE, "--gradebook", "export.csv").status == 0
    assert moodle_marks(Path("grades/gradebook.csv").read_bytes()) == {52: 100}
    (page,) = Path("grades/feedback").iterdir()
    assert moodle_feedback(Path("grades/feedback.zip").read_bytes()) == {52: page.read_bytes()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--gradebook", "export.csv"], "Connect 4 (12)"),
        (["--gradebook", "rubric.toml"], "not a gradebook"),
        (["--gradebook", "nowhere.csv"], "Cannot read"),
        (["--gradebook", "grades/gradebook.csv"], "in the output folder"),
        (["--column", "Quiz"], "Add --gradebook"),
    ],
)
def test_a_gradebook_is_refused_before_the_work(fourply, checked, options, message):
    prepare(CANVAS_CLASS)
    write_tree(".", {"export.csv": CANVAS})
    refusal = fourply(*GRADE, *options)
    assert (refusal.status, checked, Path("grades").exists()) == (2, [], False)
    assert message in refusal.err


def test_the_same_code_is_a_note_for_the_instructor_alone(fourply, checked):
    prepare({"ann.py": CORRECT, "bob.py": CORRECT.replace("child", "reply"), "cy.py": UNPRUNED})
    result, written = fourply(*GRADE, "--json").json, reports()
    assert [[student["name"] for student in same] for same in result["same_code"]] == [
        ["ann", "bob"]
    ]
    assert ({student["total"] for student in result["students"]}, result["review"]) == ({100}, [])
    assert [path for path, text in written.items() if "The same code" in text] == ["summary.html"]
    assert "bob" not in written["feedback/ann.html"]
    assert fourply(*GRADE, "--starter", "class/ann.py", "--json").json["same_code"] == []


def test_confinement_can_be_required(fourply, checked, monkeypatch):
    monkeypatch.setattr(class_executor, "shortfall", lambda: "read your files")
    prepare({"ann.py": CORRECT})
    refusal = fourply(*GRADE, "--require-confinement")
    assert (refusal.status, checked, Path("grades").exists()) == (2, [], False)
    assert fourply(*GRADE).err.count("read your files") == 1
