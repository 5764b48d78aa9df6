import os
import struct
import tracemalloc
import zipfile

import pytest
from coursework import write_tree, zipped

from fourply import FourplyError
from fourply.submissions.programs import Wanted, collect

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
