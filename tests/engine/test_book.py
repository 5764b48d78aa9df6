import dataclasses
import hashlib
import random
import subprocess
import sys
import time

import numpy as np
import pytest
from exhaustive import exhaustive_score
from strategies import random_game

import fourply as fp
from fourply.engine.book import HEADER, SHIPPED_BOOK, load_book, shipped_book
from fourply.engine.book_building import BookBuild, verify_book
from fourply.engine.openings import estimated_sizes, layers, step
from fourply.game.geometry import STANDARD, geometry_of
from fourply.support.executor import LocalExecutor

# For each ply, the positions that X wins, draws and loses, as published by Markus Böck.
PUBLISHED = [
    *[(1, 0, 0), (1, 2, 4), (27, 12, 10), (35, 58, 145), (690, 200, 230), (1080, 697, 2486)],
    *[(10889, 1943, 3590), (17507, 5944, 31408), (124624, 14676, 44975)],
]


def build(path, width, height, plies, advance=lambda _: None):
    job = BookBuild(geometry_of(width, height), plies, path)
    job.run(fp.Solver(book=False), LocalExecutor(2), advance)
    return job


def verify(book, sample=20):
    return verify_book(book, fp.Solver(book=False), LocalExecutor(2), sample, 1, lambda _: None)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "5x4.book"
    build(path, 5, 4, 5)
    return path


def test_the_shipped_book_gives_the_published_first_moves():
    assert list(fp.Solver().analyse(fp.Board()).values()) == [-2, -1, 0, 1, 0, -1, -2]
    assert SHIPPED_BOOK.stat().st_size <= 2_000_000


@pytest.mark.slow
def test_the_shipped_book_gives_the_published_counts_at_every_ply():
    book, solver, boards = shipped_book(), fp.Solver(), {fp.Board()}
    for ply, wanted in enumerate(PUBLISHED):
        for_x = np.sign([solver.solve(board) for board in boards]) * (-1) ** ply
        assert tuple(int((for_x == outcome).sum()) for outcome in (1, 0, -1)) == wanted
        if ply < book.plies:
            boards = {board.play(column) for board in boards for column in board.legal_moves}
    assert solver.nodes == 0


def test_the_shipped_book_verifies():
    assert verify(shipped_book(), sample=6) == 6


def test_layers_leave_out_finished_games():
    *_, sixth = layers(STANDARD, 6)
    after = step(STANDARD, 6, sixth.mover, sixth.filled)
    assert after.wins.any()
    assert not (after.wins & after.goes_on).any()


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height", "plies"), [(7, 6, 8), (4, 4, 13), (2, 20, 16)])
def test_estimated_sizes_are_near_the_true_ones(width, height, plies):
    geometry = geometry_of(width, height)
    pairs = list(zip(layers(geometry, plies), estimated_sizes(geometry), strict=False))
    assert len(pairs) == plies + 1
    for layer, size in pairs[4:]:
        assert size == pytest.approx(len(layer.keys), rel=0.2)


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height", "most"), [(7, 6, 13), (9, 6, 11), (20, 2, 7)])
def test_too_many_plies_are_refused_before_any_are_listed(width, height, most):
    with pytest.raises(fp.FourplyError, match=f"at most {most} plies"):
        next(layers(geometry_of(width, height), 20))


@pytest.mark.slow
@pytest.mark.parametrize("output", ["nowhere/b", "."])
def test_a_book_that_cannot_be_written_is_refused_before_the_work(tmp_path, output):
    command = [sys.executable, "-m", "fourply", "book", "build", "--plies", "12", "-o", output]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=30, check=False)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize(
    ("width", "height", "plies"), [(4, 3, 11), (3, 5, 6), (4, 4, 0), (1, 5, 4)]
)
@pytest.mark.slow
def test_a_built_book_matches_exhaustive_search(tmp_path, width, height, plies):
    build(tmp_path / "b", width, height, plies)
    solver, rng = fp.Solver(book=tmp_path / "b"), random.Random(1)
    for _ in range(30):
        for board in list(random_game(rng, width, height))[: plies + 1]:
            assert solver.solve(board) == exhaustive_score(board)
    assert solver.nodes == 0
    assert [path.name for path in tmp_path.iterdir()] == ["b"]


@pytest.mark.slow
def test_a_killed_build_resumes_to_the_same_bytes(tmp_path):
    path, journal = tmp_path / "killed.book", tmp_path / "killed.book.partial"
    options = ["--width", "6", "--height", "5", "--plies", "5", "--table-mb", "16", "-j", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "fourply", "book", "build", "-o", path, *options]
    ) as run:
        while run.poll() is None and not (journal.exists() and journal.stat().st_size > 500):
            time.sleep(0.002)
        run.kill()
    damaged = bytearray(journal.read_bytes()[:-5])  # the last record torn, and one score wrong
    damaged[11] ^= 1
    journal.write_bytes(damaged)
    job = build(path, 6, 5, 5)
    assert job.resumed == len(damaged) // 16 - 1
    build(tmp_path / "whole.book", 6, 5, 5)
    assert path.read_bytes() == (tmp_path / "whole.book").read_bytes()


@pytest.mark.slow
def test_a_damaged_journal_never_gives_a_wrong_book(tmp_path):
    path, journal, seen = tmp_path / "b", tmp_path / "b.partial", []
    build(path, 5, 4, 2, lambda _: seen.append(journal.read_bytes()))
    book, data = path.read_bytes(), seen[-1]
    build(path, 5, 5, 2, lambda _: seen.append(journal.read_bytes()))
    flipped = (data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in range(16, 32))
    for damaged in (*flipped, data[1:], data[:-3], data + data, bytes(len(data)), seen[-1]):
        journal.write_bytes(damaged)
        build(path, 5, 4, 2)
        assert path.read_bytes() == book


@pytest.mark.slow
def test_any_damage_is_detected_and_named(small, tmp_path):
    data, path = small.read_bytes(), tmp_path / "hurt.book"
    flipped = (data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in range(len(data)))
    for damaged in (*flipped, data[:-1], data[:20], b"", data + b"\n"):
        path.write_bytes(damaged)
        with pytest.raises(fp.BookError, match=r"hurt\.book is damaged"):
            fp.Solver(book=path)


def test_a_newer_version_asks_for_an_upgrade(small, tmp_path):
    content = small.read_bytes()[:-32]
    magic, _, *rest = HEADER.unpack_from(content)
    content = HEADER.pack(magic, 2, *rest) + content[HEADER.size :]
    (tmp_path / "new").write_bytes(content + hashlib.sha256(content).digest())
    with pytest.raises(fp.BookError, match="version 2"):
        load_book(tmp_path / "new")


def test_verify_finds_what_a_checksum_cannot(small):
    book = load_book(small)
    assert verify(book) == 20
    wrong_root = book.scores.copy()
    wrong_root[0] += 1
    for changes, complaint in [
        ({"keys": book.keys[:-1]}, "exactly the positions"),
        ({"scores": wrong_root}, "does not follow"),
        ({"scores": book.scores * 0}, "the solver finds"),
    ]:
        with pytest.raises(fp.BookError, match=complaint):
            verify(dataclasses.replace(book, **changes), sample=10_000)
