"""An output never destroys a file, and never passes for something that it is not."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from fourply.cli import app

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")
SOLVE = [sys.executable, "-m", "fourply", "solve", "-j", "1", "-f"]
IN_PLACE = ["convert", "mine.csv", "--to", "moves", "-o", "mine.csv", "--force"]


def contents():
    return {file.name: file.read_text() for file in Path().iterdir()}


@pytest.mark.parametrize(
    ("text", "kept"),
    [("moves\n67\n76\n", {}), ("moves\n12\n76\n", {"mine.csv.partial": "12\n"}), ("# mine\n", {})],
)
def test_a_result_with_rows_missing_replaces_nothing(fourply, text, kept):
    Path("mine.csv").write_text(text)
    status, _, err = fourply(*IN_PLACE, "--width", "4")
    assert (status, contents()) == (2, {"mine.csv": text, **kept})
    assert "mine.csv is left as it was" in err


def test_the_good_rows_replace_an_earlier_result(fourply):
    Path("in.txt").write_text("12\n99\n")
    Path("out.txt").write_text("old")
    assert fourply("convert", "in.txt", "--to", "moves", "-o", "out.txt", "--force").status == 2
    assert contents() == {"in.txt": "12\n99\n", "out.txt": "12\n"}


def test_a_whole_result_may_replace_its_input(fourply):
    Path("mine.csv").write_text("moves\n1 2\n")
    assert (fourply(*IN_PLACE).status, contents()) == (0, {"mine.csv": "12\n"})


def test_an_earlier_partial_file_is_kept(fourply):
    before = {"mine.csv": "12\n9\n", "mine.csv.partial": "hours of work"}
    for name, text in before.items():
        Path(name).write_text(text)
    assert "mine.csv.2.partial" in fourply(*IN_PLACE).err
    assert contents() == {**before, "mine.csv.2.partial": "12\n"}


def test_no_good_row_makes_no_file(fourply):
    Path("in").write_text("9\n")
    assert (fourply("solve", "-f", "in", "-o", "a.npy").status, contents()) == (2, {"in": "9\n"})


def rows_in(file, kind):
    if kind == "npy":
        return np.load(file)["moves"].astype(str).tolist()
    text = file.read_text()
    assert text.endswith("\n")
    return [line.split(",")[0].replace(" ", "") for line in text.splitlines()[1:]]


@posix
@pytest.mark.slow
@pytest.mark.parametrize("kind", ["csv", "npy"])
def test_a_full_disk_leaves_whole_rows(tmp_path, kind):
    import resource

    subprocess.run([*SOLVE, "-"], input=b"1212121\n", check=True)  # compile, with room to do so
    done = subprocess.run(
        [*SOLVE, "-", "-o", tmp_path / f"a.{kind}"],
        input=b"1212121\n" * 100,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    (left,) = tmp_path.iterdir()
    assert (done.returncode, left.name) == (2, f"a.{kind}.partial")
    assert set(rows_in(left, kind)) == {"1212121"}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["csv", "npy"])
def test_a_kill_leaves_whole_rows_under_another_name(tmp_path, kind):
    with subprocess.Popen(
        [*SOLVE, "-", "-o", tmp_path / f"a.{kind}"], stdin=subprocess.PIPE
    ) as run:
        run.stdin.write(b"1212121\n" * 3)
        run.stdin.flush()
        while run.poll() is None and not any(
            file.read_bytes().replace(b" ", b"").count(b"1212121") == 3
            for file in tmp_path.iterdir()
        ):
            time.sleep(0.05)
        run.kill()
    (left,) = tmp_path.iterdir()
    assert left.suffix == ".tmp"
    assert rows_in(left, kind) in (["1212121"] * 2, ["1212121"] * 3)


@pytest.mark.skipif(not Path("/proc/version").exists(), reason="needs a folder closed even to root")
def test_fit_finds_out_before_the_work_that_it_cannot_write(fourply, monkeypatch):
    monkeypatch.setattr("fourply.cli.commands.fit.play_games", lambda *_: pytest.fail("It played."))
    assert "Cannot write /proc/w.toml" in fourply("fit", "-o", "/proc/w.toml").err


def test_windows_expands_wildcards_but_not_moves_in_brackets(fourply, monkeypatch):
    monkeypatch.setattr(app, "WINDOWS", True)
    Path("game[1].txt").write_text("4453")
    Path("4").write_text("1")
    assert fourply("convert", "game[1].*", "--to", "moves").out == "4453\n"
    assert fourply("convert", "[44]", "--to", "moves").out == "44\n"
    assert fourply("convert", "https://example.org/?pos=45", "--to", "moves").out == "45\n"


@pytest.mark.parametrize(("windows", "status"), [(True, 141), (False, 2)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(
    fourply, monkeypatch, windows, status
):
    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(app, "WINDOWS", windows)
    monkeypatch.setattr(app, "say", closed)
    outcome = fourply("--version")
    assert (outcome.status, bool(outcome.err)) == (status, not windows)
