import io
import json
from pathlib import Path

import numpy as np
import pytest
from samples import KAGGLE, OPENSPIEL, PETTINGZOO

from fourply import Board, parse_position
from fourply.formats.position_files import read_positions
from fourply.support.files import decode_stream, open_text

BOARD = Board("4453")
CELLS = np.reshape(KAGGLE, (6, 7))
SIGNED = np.choose(CELLS, [0, 1, -1])
RELEASED = Path(__file__).parents[1] / "released" / "v1"


def saved(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def entries(content):
    return read_positions(decode_stream(io.BufferedReader(io.BytesIO(content))))


def read(content):
    return [entry.board or entry.error for entry in entries(content)]


def test_the_first_releases_array_holds_the_games_of_its_table():
    with open_text(RELEASED / "data.npy") as array, open_text(RELEASED / "data.csv") as table:
        games = [[entry.board.moves for entry in read_positions(file)] for file in (array, table)]
    assert games[0] == games[1] != []


@pytest.mark.parametrize("one", [CELLS, KAGGLE, SIGNED, SIGNED.ravel(), PETTINGZOO, OPENSPIEL])
@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_plain_arrays_of_boards(one, count):
    many = np.array([one] * count)
    assert read(saved(np.int8(one))) == [BOARD]
    for array in (many, many.astype(">f4"), np.asfortranarray(many)):
        assert read(saved(array)) == [BOARD] * count
    listed = read_positions([json.dumps(many.tolist())])
    assert [entry.board for entry in listed] == [BOARD] * count


def test_other_arrays():
    assert read(saved(np.array(["4453", "4"]))) == [BOARD, Board("4")]
    assert read(saved(CELLS[None, None])) == read(saved(CELLS[None, ..., None])) == [BOARD]
    assert read(saved(np.array([PETTINGZOO], bool))) == [BOARD]
    assert read(saved(np.zeros((0, 6, 7)))) == []


def test_the_counts_show_which_sign_moved_first():
    cells = np.zeros((6, 7))
    cells[5, 2:5] = -1, 1, 1
    assert parse_position(str(cells)) == parse_position(str(-cells + 0)) == Board("435")
    assert parse_position(str(-SIGNED), first="2") == BOARD


def test_a_file_is_read_as_far_as_it_is_needed():
    file = io.BytesIO(saved(np.tile(np.int8(CELLS), (50_000, 1, 1))))
    found = read_positions(decode_stream(io.BufferedReader(file)))
    assert next(found).board == BOARD
    assert file.tell() < 100_000


def test_objects_are_never_unpickled(tmp_path):
    class Maker:
        def __reduce__(self):
            return Path.touch, (tmp_path / "made",)

    assert "not safe to load" in read(saved(np.array([Maker()])))[0]
    assert not (tmp_path / "made").exists()


def test_a_fault_spoils_no_other_board():
    first, bad, last = read(saved([CELLS, np.roll(CELLS, 3, axis=0), CELLS]))
    assert (first, last) == (BOARD, BOARD)
    assert "floating" in bad
    *whole, cut = read(saved([CELLS] * 5)[:-1])
    assert whole == [BOARD] * 4
    assert "cut short" in cut
    assert "damaged" in read(saved(CELLS)[:40])[0]
