import os
import struct
import tracemalloc
import zipfile

import pytest
from coursework import write_tree, zipped

from fourply import FourplyError
from fourply.submissions import neighbours
from fourply.submissions.owners import Origin, by_owner
from fourply.submissions.programs import Wanted, collect
from fourply.submissions.uploads import open_uploads

WANTED = Wanted("connect4.py", 2)
ANSWER = "def eval_fn(board, max_player, player_up): ..."
GRADESCOPE_INDEX = """---
submission_11:
  :submitters:
  - :name: "Zo\\xEB Park"
    :sid: '007'
    :email: zoe@example.edu
  :created_at: 2026-03-01 12:00:00.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    output: |-
      :name: nobody
submission_12:
  :submitters:
  - :name: Ann Lee
    :sid: 12
  - :name: 'No'
    :sid:
"""
LAYOUTS = {
    "files": (
        {"ann.py": "a", "j.smith.PY": "b", "cy.py.txt": "c", "ann.pdf": "", "team_1_2.py": "d"},
        {("ann", ""): b"a", ("j.smith", ""): b"b", ("cy", ""): b"c", ("team_1_2", ""): b"d"},
    ),
    "folders": (
        {"ann/connect4.py": "a", "bob/hw/src/Connect4.py": "b", "bob/hw/old/x/connect4.py": "x"},
        {("ann", ""): b"a", ("bob", ""): b"b"},
    ),
    "zips": (
        {"ann.zip": zipped({"connect4.py": "a"}), "bob/b.ZIP": zipped({"b/connect4.py": "b"})},
        {("ann", ""): b"a", ("bob", ""): b"b"},
    ),
    "canvas": (
        {
            "leeann_101_90001_connect4-2.py": "a",
            "leeann_101_90002_report.pdf": "",
            "leeann_102_90003_connect4 (1).py": "b",
            "de_la_cruzbo_LATE_103_90004_my_work.zip": zipped({"connect4.py": "c"}),
        },
        {("leeann", "101"): b"a", ("leeann", "102"): b"b", ("de_la_cruzbo", "103"): b"c"},
    ),
    "moodle": (
        {
            "Ann Lee_51_assignsubmission_file_/connect4.py": "a",
            "Ann Lee_51_assignsubmission_onlinetext_/onlinetext.html": "",
            "Zoe\u0308 Park_52_assignsubmission_file/connect4.py": "b",
            "Bo_Chen_53_assignsubmission_file_connect4.py": "c",
        },
        {("Ann Lee", "51"): b"a", ("Zoë Park", "52"): b"b", ("Bo_Chen", "53"): b"c"},
    ),
    "gradescope": (
        {
            "submission_metadata.yml": GRADESCOPE_INDEX,
            "submission_11/connect4.py": "a",
            "submission_12/connect4.py": "b",
        },
        {("Zoë Park", "007"): b"a", ("Ann Lee", "12"): b"b", ("No", ""): b"b"},
    ),
}


@pytest.fixture(params=["folder", "zip"])
def download(request, tmp_path):
    """A function that collects files, which it first saves as a folder or as a zip."""

    def collected(files):
        if request.param == "folder":
            return collect(write_tree(tmp_path / "class", files), WANTED)
        return collect(write_tree(tmp_path, {"class.zip": zipped(files)}) / "class.zip", WANTED)

    return collected


def by_name(collection):
    return {submission.student.name: submission for submission in collection.submissions}


@pytest.mark.parametrize("wrapper", ["", "assignment_7_export/", "term/week 3/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_gets_their_own_file(download, layout, wrapper):
    files, expected = LAYOUTS[layout]
    litter = {".DS_Store": "", "__MACOSX/._ann.py": "\0", f"{wrapper}._ann.py": "\0"}
    folders = {wrapper: ""} if wrapper else {}
    found = download({**folders, **litter, **{wrapper + name: v for name, v in files.items()}})
    assert {each.student[:2]: each.bundle.source.encode() for each in found.submissions} == expected
    assert not found.ignored
    assert not any(each.problem for each in found.submissions)


def test_canvas_marks_lateness_and_its_renaming_is_not_the_students_fault(download):
    late, first, second = download(LAYOUTS["canvas"][0]).submissions
    assert [each.late for each in (late, first, second)] == [True, False, False]
    assert {(each.bundle.name, each.notes) for each in (first, second)} == {("connect4.py", ())}


@pytest.mark.parametrize("inner", ["connect4.py", "hw/connect4.py", "mine.py"])
def test_a_class_of_one_keeps_its_students_name(download, inner):
    assert list(by_name(download({f"ann/{inner}": "a"}))) == ["ann"]


def test_a_starter_file_does_not_make_a_class_look_like_one_student(download):
    files = {"hw/connect4.py": "", "hw/ann/connect4.py": "a", "hw/bob/connect4.py": "b"}
    assert {"ann", "bob"} <= set(by_name(download(files)))


def test_a_wrong_file_name_is_graded_with_a_note(download):
    files = {"ann/final.py": ANSWER, "ann/play.py": "print()", "bob/connect4.py.txt": "b"}
    ann, bob = download(files).submissions
    assert (ann.bundle.name, bob.bundle.source.encode()) == ("final.py", b"b")
    assert "There is no connect4.py, so final.py was graded" in ann.notes[0]
    assert (ann.guessed, bob.guessed) == (True, False)


def understated(content, size):
    """A zip of one file, whose index gives a size that is too small."""
    data = bytearray(zipped({"connect4.py": content}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    return bytes(data)


def with_password():
    data = bytearray(zipped({"connect4.py": ANSWER}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


def link_entry():
    entry = zipfile.ZipInfo("connect4.py")
    entry.external_attr = 0o120777 << 16
    return zipped({entry: "../ann/connect4.py"})


BAD = {
    "Nothing was handed in": {"bob/": ""},
    "Nothing was handed in.": {"bob.zip": zipped({"__MACOSX/._connect4.py": "\0"})},
    "only connect4.docx. Save your code as text": {"bob/connect4.docx": "x"},
    "could be the answer: v1.py, v2.py": {"bob/v1.py": ANSWER, "bob/v2.py": ANSWER + " "},
    "leaves its folder: ../../x.py": {"bob.zip": zipped({"connect4.py": "b", "../../x.py": ""})},
    "leaves its folder: ../x.py": {"bob.zip": zipped({"..\\x.py": ""})},
    "leaves its folder: ../work/x.py": {"bob.zip": zipped({"/work/x.py": ""})},
    "leaves its folder: ../y.py": {"bob.zip": zipped({"C:/y.py": ""})},
    "limit of 2 MB": {"bob.zip": zipped({"connect4.py": "b", "table": bytes(2_000_001)})},
    "the limit of 2 MB": {
        "bob.zip": zipped({f"{n}.zip": zipped({"t": bytes(900_000)}) for n in "abc"})
    },
    "limit of 1 MB for a Python file": {"bob.py": "#" * 1_000_001},
    "bob.zip is damaged": {"bob.zip": zipped({"connect4.py": ANSWER})[:-30]},
    "connect4.py: it is damaged": {"bob.zip": understated(ANSWER, 5)},
    "has a password": {"bob.zip": with_password()},
    "unusual compression": {"bob.zip": zipped({"connect4.py": "b"}, zipfile.ZIP_BZIP2)},
    "is a link": {"bob.zip": link_entry()},
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_submission_affects_its_student_only(download, tmp_path, message):
    ann, bob = download({"ann/connect4.py": "a", **BAD[message]}).submissions
    assert (ann.bundle.source.encode(), ann.problem) == (b"a", "")
    assert message in bob.problem
    assert len(list(tmp_path.iterdir())) == 1


def test_paths_that_leave_the_classs_zip_take_nobodys_place(tmp_path):
    files = {"ann/connect4.py": "a", "bob/../ann/connect4.py": "b", "../cy.py": "c"}
    found = collect(write_tree(tmp_path, {"c.zip": zipped(files)}) / "c.zip", WANTED)
    ann, bob = found.submissions
    assert (ann.bundle.source.encode(), found.ignored) == (b"a", ["../cy.py"])
    assert "leaves its folder" in bob.problem


def test_a_zip_that_understates_its_size_is_not_unpacked_whole(tmp_path):
    write_tree(tmp_path, {"bob.zip": understated(bytes(30_000_000), 100)})
    tracemalloc.start()
    try:
        (bob,) = collect(tmp_path, WANTED).submissions
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "damaged" in bob.problem
    assert peak < 2_000_000


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_a_students_links_are_not_followed_and_the_instructors_are(tmp_path):
    folder = write_tree(tmp_path / "class", {"ann/connect4.py": "a", "bob/": "", "cy/": ""})
    (folder / "bob/connect4.py").symlink_to(folder / "ann/connect4.py")
    os.mkfifo(folder / "cy/connect4.py")
    (folder / "dee").symlink_to(write_tree(tmp_path / "elsewhere", {"connect4.py": "d"}))
    assert [each.bundle.source.encode() for each in collect(folder, WANTED).submissions] == [
        b"a",
        b"",
        b"",
        b"d",
    ]


def test_names_that_macos_does_not_mark_as_utf_8(tmp_path):
    data = zipped({"Zo??.py": "a", "ann.py": "b"}).replace(b"Zo??", "Zoë".encode())
    assert "Zoë" in by_name(collect(write_tree(tmp_path, {"c.zip": data}) / "c.zip", WANTED))


def test_the_instructors_files_are_listed_and_not_graded(download):
    found = download({"ann.py": "a", "README.txt": "", "rubric.toml": ""})
    assert (list(by_name(found)), found.ignored) == (["ann"], ["README.txt", "rubric.toml"])


def test_a_damaged_gradescope_index_costs_only_the_names(download, caplog):
    found = download({**LAYOUTS["gradescope"][0], "submission_metadata.yml": "a: [b"})
    assert list(by_name(found)) == ["submission_11", "submission_12"]
    assert "Export it again" in caplog.text


@pytest.mark.parametrize(
    ("name", "message"),
    [("missing", "Cannot read"), ("empty", "holds no submissions"), ("cut.zip", "a whole zip")],
)
def test_a_bad_download_is_the_instructors_to_mend(tmp_path, name, message):
    write_tree(tmp_path, {"empty/": "", "cut.zip": zipped({"a.py": "a"})[:40]})
    with pytest.raises(FourplyError, match=message):
        collect(tmp_path / name, WANTED)


def receipt(name, user, files=(), comment=""):
    listed = "".join(f"\tOriginal filename: {old}\n\tFilename: {new}\n\n" for old, new in files)
    return f"Name: {name} ({user})\nAssignment: HW_3\n\nComments:\n{comment}\n\nFiles:\n{listed}"


def sources(collection):
    return {each.student[:2]: each.bundle.source for each in collection.submissions}


FIRST, SECOND = "attempt_2026-09-30-23-59-59", "attempt_2026-10-01-08-00-00"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_blackboard_gives_the_latest_attempt_under_the_receipts_names(download, encoding):
    mangled = receipt("Zoë (Jo) Park", "z.park", [("connect4.py", "9f8e7d.py")])
    found = download(
        {
            f"HW_3_a_lee_{FIRST}.txt": receipt("Ann Lee", "a_lee"),
            f"HW_3_a_lee_{FIRST}_connect4.py": "old",
            f"HW_3_a_lee_{FIRST}_stale.py": "",
            f"HW_3_a_lee_{SECOND}_connect4.py": "new",
            f"HW_3_a_lee_{SECOND}_notes.txt": "mine",
            f"HW_3_z.park_{FIRST}.txt": mangled.replace("\n", "\r\n").encode(encoding),
            "9f8e7d.py": "z",
            f"HW_3_20231_{FIRST}_my_2024_10001_bot.py": "n",
            f"HW_3_cy_{FIRST}.txt": receipt("Cy", "cy"),
        }
    )
    assert sources(found) == {
        ("Ann Lee", "a_lee"): "new",
        ("Zoë (Jo) Park", "z.park"): "z",
        ("20231", "20231"): "n",
        ("Cy", "cy"): "",
    }
    assert by_name(found)["Ann Lee"].bundle.files == (("notes.txt", b"mine"),)
    assert "Nothing was handed in" in by_name(found)["Cy"].problem
    assert {each.origin.system for each in found.submissions} == {"blackboard"}


def test_blackboard_without_receipts(download):
    files = {f"HW_3_{user}_{FIRST}_connect4.py": user for user in ("a_lee", "ab.c")}
    assert sources(download(files)) == {("a_lee", "a_lee"): "a_lee", ("ab.c", "ab.c"): "ab.c"}


def test_a_comment_in_a_receipt_claims_nobody_elses_file(download):
    anns = f"HW_3_ann_{FIRST}_connect4.py"
    pasted = receipt("Bob", "bob", comment=f"Original filename: connect4.py\nFilename: {anns}")
    found = download({anns: "a", f"HW_3_bob_{FIRST}.txt": pasted})
    assert sources(found) == {("ann", "ann"): "a", ("Bob", "bob"): ""}


@pytest.mark.parametrize("join", ["/", " - "])
@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Sep 30, 2026 1159 PM", "Oct 1, 2026 1201 AM"),
        ("Oct 9, 2026 926 PM", "Oct 10, 2026 926 AM"),
        ("Oct 1, 2026 1230 PM", "Oct 1, 2026 105 PM"),
        ("Oct 1, 2026 1230 AM", "Oct 1, 2026 105\u202fAM"),
        ("Oct 1, 2026 926 AM", "Oct 1, 2026 1005 AM"),
        ("Dec 31, 2026 4_17 PM", "Jan 1, 2027 4_17 PM"),
        ("9 October 2026 2305", "10 October 2026 0905"),
    ],
)
def test_brightspace_gives_the_latest_resubmission(download, earlier, later, join):
    ann = "12-678 - Mary-Ann Lee - Smith - "
    found = download(
        {
            f"{ann}{earlier}{join}connect4.py": "old",
            f"{ann}{later}{join}connect4.py": "new",
            f"13-678 - Bo Li - {earlier}{join}connect4.py": "b",
            "index.html": "",
        }
    )
    assert sources(found) == {("Mary-Ann Lee - Smith", "12"): "new", ("Bo Li", "13"): "b"}
    assert found.submissions[1].origin.entries[0].startswith(ann + later)


def test_a_report_sent_afterwards_replaces_no_program(download):
    folder = "12-678 - Ann - Oct {}, 2026 926 PM/".format
    (ann,) = download({folder(1) + "connect4.py": "a", folder(2) + "report.pdf": ""}).submissions
    assert (ann.bundle.source, ann.guessed) == ("a", True)
    assert "latest attempt has no code" in ann.notes[0]


def test_dates_in_another_language_are_not_guessed_at(download):
    files = {f"12-678 - Ann - {day} okt 2026 0926/connect4.py": day for day in ("9", "10")}
    (ann,) = download(files).submissions
    assert "More than one file could be the answer" in ann.problem


def test_anonymous_canvas(download):
    names = (
        "anon_aB3xZ_9001_connect4.py",
        "anon_aB3xZ_9002_h.py",
        "LATE_anon_12345_9003_connect4.py",
    )
    late, other = download(dict.fromkeys(names, "a")).submissions
    assert [(each.student.id, each.late) for each in (late, other)] == [
        ("12345", True),
        ("aB3xZ", False),
    ]
    assert other.origin == Origin("canvas", True, names[:2])
    assert late.origin.anonymous


def test_canvas_files_get_their_names_back(download):
    names = "connect4-2.py", "helper-1.py", "util (1)-3.py", "book-8-1.txt"
    (ann,) = download({f"ann_101_900{n}_{name}": name for n, name in enumerate(names)}).submissions
    assert dict(ann.bundle.files) == {
        "helper.py": b"helper-1.py",
        "util.py": b"util (1)-3.py",
        "book-8.txt": b"book-8-1.txt",
        "book-8-1.txt": b"book-8-1.txt",
    }


def test_a_bundle_has_helpers_and_data_and_no_litter(download):
    kept = {"lib/__init__.py": "", "lib/x.py": "open('table.bin')", "table.bin": bytes(200_000)}
    litter = {
        "report.pdf": bytes(3_000_000),
        "screenshot.png": bytes(200_000),
        **dict.fromkeys((".venv/a.py", "env/lib/site-packages/b.py", "__pycache__/c.pyc"), ""),
        **dict.fromkeys((".ipynb_checkpoints/connect4-checkpoint.ipynb", "connect4.ipynb"), "{}"),
    }
    files = {f"hw/{name}": v for name, v in {"connect4.py": "a", **kept, **litter}.items()}
    (ann,) = download({"ann.zip": zipped(files)}).submissions
    assert (ann.bundle.source, ann.notes, set(dict(ann.bundle.files))) == ("a", (), set(kept))


def test_data_beyond_the_bundles_limit_is_named_and_left_out(download, monkeypatch):
    monkeypatch.setattr(neighbours, "MAX_BUNDLE_BYTES", 10)
    files = {"ann/connect4.py": "a", "ann/h.py": "123456", "ann/a.txt": "12345", "ann/b.txt": "1"}
    (ann,) = download(files).submissions
    assert set(dict(ann.bundle.files)) == {"h.py", "b.txt"}
    assert "ran without a.txt" in ann.notes[0]


def test_a_file_that_another_imports_is_not_the_main_one(download):
    files = {"ann/main.py": "from values import *", "ann/values.py": "x = 1"}
    assert download(files).submissions[0].bundle.name == "main.py"


def test_owners_are_found_for_any_kind_of_file(tmp_path):
    write_tree(tmp_path, {"ann.json": "", "bob_12_9001_sheet.json": "", "grades.csv": ""})
    with open_uploads(tmp_path) as uploads:
        owned, unowned = by_owner(uploads, "sheet.json")
    assert ([student.name for (student,) in owned], unowned) == (["ann", "bob"], ["grades.csv"])


def test_a_courses_own_file_is_never_the_answer(tmp_path):
    files = {
        "ann/board-1.py": "class Player: ...",
        "ann/mine.py": "class Player:",
        "ann/gui.py": "",
    }
    wanted = Wanted("ai.py", 2, ("Player",), ("board.py",))
    ann, _ = collect(write_tree(tmp_path, {**files, "bob/ai.py": ""}), wanted).submissions
    assert ann.bundle.name == "mine.py"
