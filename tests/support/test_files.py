import errno
import os
import stat
from pathlib import Path

import pytest

from fourply import FourplyError
from fourply.support import files
from fourply.support.files import (
    MAX_TEXT_CHARACTERS,
    check_writable,
    open_output,
    read_text,
    write_file,
)

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")


def refuse(*_, **__):
    raise PermissionError(errno.EACCES, "Access is denied")


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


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


@pytest.mark.skipif(not Path("/proc/version").exists(), reason="needs a folder closed even to root")
def test_the_check_finds_a_folder_that_takes_no_files():
    with pytest.raises(FourplyError, match="Cannot write"):
        check_writable("/proc/weights.toml", overwrite=False)


def test_the_check_leaves_nothing_behind(path):
    check_writable(path, overwrite=False)
    assert contents(path.parent) == {}


def test_the_longest_name_works_and_a_longer_one_is_refused_early(tmp_path):
    write_file(tmp_path / ("n" * 255), "text")
    assert contents(tmp_path) == {"n" * 255: "text"}
    with pytest.raises(FourplyError, match="Cannot write"):
        check_writable(tmp_path / ("n" * 256), overwrite=False)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_result(path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with (
        pytest.raises(FourplyError, match=r"already exists.*result is in .*notes\.2\.txt"),
        open_output(path, overwrite=False) as stream,
    ):
        stream.write(b"ours")
        path.write_text("theirs")
    assert contents(path.parent) == {"notes.txt": "theirs", "notes.2.txt": "ours"}


def test_two_writers_at_once_each_publish_a_whole_file(path):
    with open_output(path, overwrite=True) as slow:
        slow.write(b"slow ")
        write_file(path, "quick and much longer", overwrite=True)
        assert path.read_text() == "quick and much longer"
        slow.write(b"one")
    assert contents(path.parent) == {"notes.txt": "slow one"}


@posix
def test_a_replaced_file_keeps_its_permissions_and_its_links(path):
    path.touch(0o600)
    (link := path.with_name("link")).symlink_to(path)
    write_file(link, "new", overwrite=True)
    assert (link.is_symlink(), path.read_text()) == (True, "new")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(path):
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_file(path, "text", overwrite=True)
        assert (reader.read(), path.is_fifo()) == ("text", True)


@posix
def test_standard_output_is_added_to(capfd):
    os.write(1, b"before ")
    write_file("/dev/stdout", "text")
    assert capfd.readouterr().out == "before text"


def test_a_file_open_in_excel_is_found_early_or_costs_no_work(path, monkeypatch):
    path.write_text("old")
    monkeypatch.setattr(files, "WINDOWS", True)
    with monkeypatch.context() as already_open:
        already_open.setattr(Path, "open", refuse)
        with pytest.raises(FourplyError, match=r"Excel.*close it"):
            check_writable(path, overwrite=True)
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(FourplyError, match=r"Excel.*close it.*notes\.2\.txt"):
        write_file(path, "new", overwrite=True)
    assert contents(path.parent) == {"notes.txt": "old", "notes.2.txt": "new"}
