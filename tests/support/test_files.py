import os

import pytest

from fourply import FourplyError
from fourply.support.files import MAX_TEXT_CHARACTERS, read_text, write_file


@pytest.fixture
def path(tmp_path):
    return tmp_path / "notes.txt"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_in_any_encoding(path, encoding):
    path.write_bytes("Zoë\r\n€5\rend\n".encode(encoding))
    assert read_text(path) == "Zoë\n€5\nend\n"


def test_an_empty_file_is_empty_text(path):
    path.touch()
    assert read_text(path) == ""


@pytest.mark.parametrize("name", ["missing.txt", ".", "nul\0byte", "~no-such-user.txt"])
def test_an_unreadable_path_is_named(name):
    with pytest.raises(FourplyError, match="Cannot read"):
        read_text(name)


def test_a_huge_file_is_refused(path):
    path.write_text("x" * (MAX_TEXT_CHARACTERS + 1))
    with pytest.raises(FourplyError, match="Is it the right file"):
        read_text(path)


def test_a_file_is_replaced_only_when_asked(path):
    write_file(path, "Zoë\n")
    with pytest.raises(FourplyError, match="already exists"):
        write_file(path, "new")
    assert path.read_bytes() == b"Zo\xc3\xab\n"
    write_file(path, b"new", overwrite=True)
    assert path.read_bytes() == b"new"


def test_a_failed_write_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(FourplyError, match="no space left"):
        write_file(path, "new", overwrite=True)
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("a/b.txt", "no folder")])
def test_an_unwritable_path_is_named(tmp_path, name, message):
    with pytest.raises(FourplyError, match=message):
        write_file(tmp_path / name, "text", overwrite=True)
