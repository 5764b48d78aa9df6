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
from fourply.engine import book_building
from fourply.engine.book import SHIPPED_BOOK, Book, load_book, shipped_book
from fourply.engine.book_arrays import scores_of
from fourply.engine.book_building import BookBuild, first_plies, verify_book
from fourply.engine.book_counts import outcome_counts
from fourply.engine.book_file import HEADER, book_bytes, parse_book
from fourply.engine.book_slots import slots_at
from fourply.engine.book_tables import slots_of, table_of
from fourply.engine.masks import mask_array
from fourply.engine.openings import estimated_sizes, layers, step
from fourply.game.geometry import STANDARD, geometry_of
from fourply.support.executor import LocalExecutor

# For each ply, the positions that X wins, draws and loses, as published by Markus Böck.
PUBLISHED = [
    *[(1, 0, 0), (1, 2, 4), (27, 12, 10), (35, 58, 145), (690, 200, 230), (1080, 697, 2486)],
    *[(10889, 1943, 3590), (17507, 5944, 31408), (124624, 14676, 44975)],
    *[(197749, 42896, 317541), (1122696, 97532, 442395), (1734122, 255780, 2578781)],
    (8191645, 541825, 3502631),
]


def build(path, width, height, plies, advance=lambda _: None, connect=4):
    job = BookBuild(geometry_of(width, height, connect), plies, path)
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
    assert shipped_book().plies == 12
    assert SHIPPED_BOOK.stat().st_size <= 6_000_000


@pytest.mark.slow
def test_the_shipped_book_gives_the_published_counts_at_every_ply():
    assert list(outcome_counts(shipped_book(), layers(STANDARD, 12))) == PUBLISHED


@pytest.mark.long
def test_the_shipped_book_verifies():
    assert verify(shipped_book()) == 20


def test_the_first_plies_are_a_book_of_their_own():
    book = Book(parse_book(first_plies(shipped_book(), 6), "The cut"))
    assert list(outcome_counts(book, layers(STANDARD, 6))) == PUBLISHED[:7]


def test_every_way_to_look_up_agrees():
    solver, rng = fp.Solver(1), random.Random(2)
    plies = shipped_book().plies
    boards = [board for _ in range(40) for board in list(random_game(rng))[:plies]]
    for board, row in zip(boards, solver.analyse_many(boards).tolist(), strict=True):
        one_by_one = {column: -solver.solve(board.play(column)) for column in board.legal_moves}
        assert solver.analyse(board) == one_by_one
        assert row == [one_by_one.get(column, -99) for column in range(1, 8)]
    assert solver.nodes == 0


@pytest.mark.parametrize("rules", [(1, 6, 4), (2, 4, 3), (5, 2, 3), (4, 3, 4), (8, 15, 6)])
def test_only_mirror_images_share_a_slot(rules):
    geometry = geometry_of(*rules)
    boards = {fp.Board(width=rules[0], height=rules[1], connect=rules[2])}
    for ply in range(1, 7 if geometry.fits_int64 else 4):
        slots, found = slots_at(geometry, ply), {}
        for board in boards:
            after = {} if board.is_over else slots.after(board.mover_stones, board.filled)
            assert tuple(after) == board.legal_moves
            for column, slot in after.items():
                assert found.setdefault(board.play(column), slot) == slot
        boards = set(found)
        assert all(slots.of(b.mover_stones, b.filled) == found[b.mirrored()] for b in boards)
        assert len(set(found.values())) == len({frozenset([b, b.mirrored()]) for b in boards})
        assert all(0 <= slot < slots.count for slot in found.values())
        movers, filled = mask_array(geometry, [(b.mover_stones, b.filled) for b in found]).T
        assert slots_of(geometry, ply, movers, filled).tolist() == list(found.values())


def test_a_book_of_a_wide_board_holds_what_was_put_in():
    geometry, rng = geometry_of(16, 7, 5), np.random.default_rng(1)
    every = list(layers(geometry, 3))
    scores = [rng.integers(-56, 57, len(layer.mover), np.int8) for layer in every]
    tables = [table_of(geometry, *layer, scores[layer.ply]).tobytes() for layer in every]
    book = Book(parse_book(book_bytes(geometry, 0, tables), "The book"))
    assert (book.geometry, book.plies) == (geometry, 3)
    for ply, movers, filled in every:
        assert scores_of(book, movers, filled).tolist() == scores[ply].tolist()
        assert list(map(book.score, movers, filled)) == scores[ply].tolist()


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
        assert size == pytest.approx(len(layer.mover), rel=0.2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "height", "most"), [(7, 6, 13), (9, 6, 11), (20, 2, 7), (9, 7, 9)]
)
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
def test_batches_and_single_positions_give_the_same_book(tmp_path, monkeypatch, small):
    monkeypatch.setattr(book_building, "_FEWEST_FOR_BATCHES", 0)
    steps = []
    job = build(tmp_path / "b", 5, 4, 5, steps.append)
    assert (tmp_path / "b").read_bytes() == small.read_bytes()
    assert sum(steps) == job.total > 10 * len(steps)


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


def test_a_book_that_is_checked_as_it_is_read_never_gives_a_wrong_score():
    data, every = first_plies(shipped_book(), 2), list(layers(STANDARD, 2))
    flipped = (data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in range(len(data) - 32))
    for damaged in (*flipped, data[:-1], data[:20], b"", data + b"\n"):
        with pytest.raises(fp.BookError, match="It is damaged"):
            list(outcome_counts(Book(parse_book(damaged, "It")), every))


def test_a_newer_version_asks_for_an_upgrade(small, tmp_path):
    content = small.read_bytes()[:-32]
    magic, _, *rest = HEADER.unpack_from(content)
    content = HEADER.pack(magic, 3, *rest) + content[HEADER.size :]
    (tmp_path / "new").write_bytes(content + hashlib.sha256(content).digest())
    with pytest.raises(fp.BookError, match="version 3"):
        load_book(tmp_path / "new")


def test_verify_finds_what_a_checksum_cannot(small):
    book = load_book(small)
    assert verify(book) == 20
    geometry = book.geometry
    tables = [
        table_of(geometry, *layer, scores_of(book, layer.mover, layer.filled)).tobytes()
        for layer in layers(geometry, book.plies)
    ]
    for positions, scores, complaint in [
        (book.positions - 1, tables, "exactly the positions"),
        (book.positions, [*tables[:-1], tables[-1][:-1]], "does not match its header"),
        (book.positions, [b"\x01", *tables[1:]], "does not follow"),
        (book.positions, [bytes(len(table)) for table in tables], "the solver finds"),
    ]:
        with pytest.raises(fp.BookError, match=complaint):
            verify(Book(parse_book(book_bytes(geometry, positions, scores), "It")), sample=10_000)
