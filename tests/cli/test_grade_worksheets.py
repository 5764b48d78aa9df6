import copy
import csv
import json
import random
from pathlib import Path

import pytest
from coursework import CORRECT, write_tree, zipped
from importers import canvas_feedback, canvas_marks
from worksheets import BASIC, GAP, SETTINGS, hand_in, logged_game, logged_test, right_tree

TUNED = {"threat": 10, "middle-column": 5, "winnable-two": 1}
WEIGHTS = [{"middle-column": 1}, BASIC, TUNED, {"threat": 2.5, "split-three": 0.1}]


def grade(fourply, files, *flags):
    contents = {name: json.dumps(f) if isinstance(f, dict) else f for name, f in files.items()}
    write_tree(".", {"worksheet.toml": SETTINGS, "class.zip": zipped(contents)})
    return fourply("grade", "class.zip", "--rubric", "worksheet.toml", "--json", *flags)


def by_name(outcome):
    return {student["name"]: student for student in outcome.json["students"]}


def raise_the_score(log):
    match = log["tests"][-1]["match"]
    match |= {"wins": 24, "draws": 0, "losses": 0, "points": {"share": 1}, "lost_game": None}
    log["tests"][-1]["outcomes"]["pairs"] = "4" * 12


EDITS = [
    raise_the_score,
    lambda log: log["tests"][-1]["match"]["points"].update(share=0.99),
    lambda log: log["tests"][-1].update(weights={"two-in-a-row-1-end": -7}),
    lambda log: log["games"][0]["stretches"][0].update(weights={"middle-column": -9}),
    lambda log: log["games"][0].update(moves=log["games"][0]["moves"][:-1]),
]


def generated(number):
    """A worksheet, and the points that its making says it has earned."""
    chance = random.Random(number)
    name = f"Student {chr(97 + number % 26)}{'xy'[number // 26]}z"
    tree, leaf_steps, tree_steps = right_tree(name), 6, 9
    if number % 3 == 1:  # one miscount, carried into the leaf's value
        tree["frequencies"]["three-in-a-row-2-ends"] += 1
        tree["leaf"] += 20
        leaf_steps -= 1
    if number % 4 == 1:  # one column too large, carried into the root and the move
        column = tree["move"] % 7
        tree["columns"][column] = tree["root"] = 99
        tree["move"] = column + 1
        tree_steps -= 1
    elif number % 4 == 2:
        tree["root"] = None
        tree_steps -= 1
    final = chance.choice(WEIGHTS)
    # Only the last is in the terms of the goal, and each student's are at another time.
    tests = [logged_test(final)]
    has_pattern, is_compared = number % 2, number % 4 == 3
    if is_compared:
        tests[:0] = [logged_test({"gap": 1}, GAP, depth=1), logged_test({}, depth=1)]
    tests = [test | {"time": number} for test in tests]
    file = hand_in(name, weights=final, tree=tree, tests=tests, games=[logged_game(final, number)])
    if has_pattern:
        file["pattern"] = {"name": "gap", "heuristic": {"weights": {"gap": 1}, "features": GAP}}
    match = tests[-1]["match"]
    score = 100 * (match["wins"] + match["draws"] / 2) / 24
    sets, games, is_edited = 1 + is_compared, 1, number % 3 == 2
    if is_edited:
        edit = number // 3 % len(EDITS)
        EDITS[edit](file["log"])
        games -= edit >= 3
    points = {
        "leaf": 5 * leaf_steps / 6,
        "tree": 15 * tree_steps / 9,
        "tuning": min(30, max(0, score - 40)),
        "log": 10 * (sets + games) / 4,
        "pattern": 5 * has_pattern + 5 * is_compared,
        "written": 0,
    }
    return file, points, is_edited


@pytest.mark.slow
def test_thirty_worksheets_are_marked_rightly_and_only_the_edited_are_flagged(fourply):
    made = [generated(number) for number in range(30)]
    files = {f"{f['name']}_{n}_assignsubmission_file_/w.json": f for n, (f, *_) in enumerate(made)}
    outcome = grade(fourply, files)
    students = by_name(outcome)
    for file, points, is_edited in made:
        student = students[file["name"]]
        assert student["points"] == pytest.approx(points, abs=0.006), file["name"]
        assert student["flags"] == ["edited-log"] * is_edited, file["name"]
    assert [review["kind"] for review in outcome.json["review"]] == ["edited-log"] * 10
    again = grade(fourply, files).json
    assert (again["resumed"], again["students"]) == (30, outcome.json["students"])


def test_written_marks_enter_the_total_and_the_gradebook_only_once_given(fourply):
    answers = {"tuning": "<script>Threats</script>", "pattern": " "}
    files = {"leeann_101_9001_worksheet (1).json": hand_in("Ann Lee", answers=answers)}
    book = 'Student,ID,Section,Sheet (7)\n Points Possible,,,100\n"Lee, Ann",101,A,\n'
    write_tree(".", {"book.csv": book})
    first = grade(fourply, files, "--gradebook", "book.csv").json
    assert (first["students"][0]["total"], first["unmarked"], first["review"]) == (None, 1, [])
    assert canvas_marks(Path("grades/gradebook.csv").read_bytes(), 7) == {}
    page = Path("grades/answers.html").read_text("utf-8")
    assert "&lt;script&gt;Threats" in page
    key = page.split('data-key="')[1].split('"')[0]
    write_tree(".", {"w.csv": f"answers_key;tuning;lost-game;pattern\n{key};7,5;;\n"})
    flags = "--gradebook", "book.csv", "--written", "w.csv"
    assert grade(fourply, files, *flags).json["students"][0]["total"] == 7.5
    assert canvas_marks(Path("grades/gradebook.csv").read_bytes(), 7) == {101: 7.5}
    (feedback,) = canvas_feedback(Path("grades/feedback.zip").read_bytes()).values()
    assert "7.5 / 100" in json.loads(feedback)["feedback"][0]
    answers["tuning"] = "Other words"
    changed = grade(fourply, files, "--written", "w.csv")
    assert changed.json["students"][0]["total"] is None
    assert "Left out 1 row" in changed.err and "gradebook.csv" in changed.err
    write_tree(".", {"w.csv": f"answers_key,tuning,lost-game,pattern\n{key},11,,\n"})
    assert "row 2: the mark for 'tuning' must be from 0 to 10" in grade(fourply, files, *flags).err


def test_bad_files_stop_nobody(fourply):
    good = json.dumps(hand_in("Ann", tree=right_tree("Ann")))
    odd = {"games": [None, {"moves": "9"}, {"moves": "1", "width": 10**9}], "tests": 3}
    huge = {"weights": {"threat": 10**400}, "features": {"a": 1}}
    files = {
        "ann/worksheet (2).json.txt": good.encode("utf-16"),
        "cut/worksheet.json": good[:80],
        "deep/worksheet.json": '{"a":' * 50_000,
        "large/worksheet.json": " " * 10_000_001,
        "later/worksheet.json": hand_in("Later", version=2),
        "list/worksheet.json": "[]",
        "odd/worksheet.json": hand_in(7, log=odd, tree=[1], tuning={"heuristic": huge}, answers=1),
        "pdf/worksheet.pdf": "%PDF",
    }
    students = by_name(grade(fourply, files))
    assert students.pop("ann")["total"] == 20
    assert (students["odd"]["total"], students.pop("odd")["flags"]) == (0, ["edited-log"])
    assert all(each["problem"] and each["total"] is None for each in students.values())
    assert "Upgrade" in students["later"]["problem"]


@pytest.mark.slow
def test_a_released_log_by_itself_gets_what_can_be_marked(fourply):
    log = (Path(__file__).parents[1] / "released/v1/fourply-log.json").read_bytes()
    (student,) = grade(fourply, {"bob/fourply-log.json": log}).json["students"]
    assert (student["points"]["log"], student["flags"]) == (7.5, [])
    assert student["games_percent"] == pytest.approx(
        100 * logged_test(BASIC)["match"]["points"]["share"]
    )
    assert "only the lab's log" in student["notes"][0]


@pytest.mark.slow
def test_the_goal_counts_under_any_terms_that_showed_it_but_not_with_other_detectors(fourply):
    seen = logged_test(TUNED, seed=5, pairs=14)
    files = {
        "ann/worksheet.json": hand_in("Ann", weights={}, tests=[seen]),
        "bob/worksheet.json": hand_in("Bob", weights={"winning-move": 9, "odd-threat": 4}),
    }
    scores = [student["games_percent"] for student in grade(fourply, files).json["students"]]
    shares = (test["match"]["points"]["share"] for test in (seen, logged_test({})))
    assert scores == pytest.approx([100 * share for share in shares])


def test_copies_and_other_names_are_flagged_and_nicknames_are_not(fourply):
    ann = hand_in("Ann Lee", tree=right_tree("Ann Lee"))
    files = {
        "leeann_101_9001_worksheet.json": ann,
        "wuann_102_9002_worksheet.json": ann,
        "smithrobert_103_9003_worksheet.json": hand_in("Bob J. Smith"),
        "limin_104_9004_worksheet.json": hand_in("李敏"),
        "diazjos_105_9005_worksheet.json": hand_in("José Díaz"),
        "kimjo_106_9006_worksheet.json": hand_in("Nobody Known", tree=copy.copy(ann["tree"])),
    }
    flags = {name: each["flags"] for name, each in by_name(grade(fourply, files)).items()}
    assert {name: raised for name, raised in flags.items() if raised} == {
        "leeann": ["same-file"],
        "wuann": ["other-name", "same-file"],
        "kimjo": ["other-position", "other-name"],
    }
    assert "same file" not in Path("grades/feedback/leeann-101.html").read_text("utf-8")


def test_saved_attachments_are_told_from_programs_and_named_from_inside(fourply):
    names = {"mail/worksheet.json": "Bob Ray", "mail/worksheet (1).json": "=Ann Lee"}
    files = {path: json.dumps(hand_in(name)) for path, name in names.items()}
    write_tree(".", {"class.zip": zipped(files), "rubric.toml": "version = 1"})
    assert list(by_name(fourply("grade", "class.zip", "--json"))) == ["=Ann Lee", "Bob Ray"]
    rows = csv.DictReader(Path("grades/grades.csv").read_text("utf-8").splitlines())
    assert next(rows)["student"] == "'=Ann Lee"
    assert "is for programs" in fourply("grade", "class.zip", "--rubric", "rubric.toml").err
    write_tree(".", {"no-code/worksheet.toml": 'edition = "2"'})
    assert "of edition '1'" in fourply("grade", "class.zip", "--rubric", "rubric.toml").err
    write_tree("code", {"ann/connect4.py": CORRECT, "ann/log.json": files["mail/worksheet.json"]})
    assert "--written is for worksheets" in fourply("grade", "code", "--written", "w.csv").err


def test_the_latest_of_a_students_downloads_is_marked(fourply):
    files = {
        "ann/worksheet (9).json": hand_in("Ann", answers={"tuning": "An early, longer try. " * 40}),
        "ann/worksheet (10).json": hand_in("Ann", tree=right_tree("Ann")),
        "bob/worksheet.json": hand_in("Bob"),
    }
    outcome = grade(fourply, files).json
    assert outcome["students"][0]["total"] == 20
    assert "worksheet (10).json was marked" in outcome["review"][0]["reason"]
