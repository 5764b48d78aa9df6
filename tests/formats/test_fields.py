"""No column of a table or key of a record is dropped or guessed in silence."""

import json

import pytest
from samples import KAGGLE

from fourply import Board, FourplyError, parse_position
from fourply.formats.position_files import read_positions
from fourply.formats.positions import read_position

GAME = "666117711666"


def as_table_and_json(fields):
    return f"{','.join(fields)}\n{','.join(map(str, fields.values()))}", json.dumps(fields)


@pytest.mark.parametrize(
    "size", [{"rows": 7, "columns": 8}, {"Height": 7, "Width": 8}, {"numRows": 7, "n_cols": 8}]
)
def test_a_size_means_the_same_in_a_table_and_in_json(size):
    for text in as_table_and_json({"moves": GAME, **size, "in_a_row": 5}):
        assert read_position(text)[::3] == (Board(GAME, width=8, height=7, connect=5), ())


def test_a_size_beside_a_list_holds_for_each_position():
    assert parse_position('{"width": 8, "positions": ["88"]}') == Board("88", width=8)
    assert parse_position('{"config": {"cols": 8}, "moves": "88"}') == Board("88", width=8)


@pytest.mark.parametrize("other", ["history", "record"])
def test_a_count_of_moves_is_not_a_position(other):
    for text in as_table_and_json({"game": 1, "moves": 12, other: GAME}):
        with pytest.raises(FourplyError, match=f"'moves' and '{other}' .* or --field {other}"):
            parse_position(text)
        assert parse_position(text, field=other) == Board(GAME)
        assert parse_position(text, field="moves") == Board("12")


def test_a_column_by_its_number():
    entries = read_positions(["4453,1234", "4455,2345"], field="2")
    assert [entry.board for entry in entries] == [Board("1234"), Board("2345")]
    assert parse_position("position,moves\n4453,12", field="1") == Board("4453")
    for text in as_table_and_json({"id": 1, "moves": 44}):
        with pytest.raises(FourplyError, match=r"no \w+ 'game'"):
            parse_position(text, field="game")


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"continuation": "2211"}, "Read 'moves', and not 'continuation'"),
        ({"opening": "445"}, "--field opening"),
        ({"columns": ""}, "Passed over 'columns'"),
        ({"size": "large"}, "Passed over 'size'"),
        ({"width": 7, "columns": 8}, "Passed over 'columns'"),
        ({"to_move": "O"}, "X is to move, though"),
        ({"first_player": "o"}, "X moved first"),
        ({"id": 1234, "score": -2, "note": "bad", "history": "3342", "to_move": "X"}, None),
    ],
)
def test_a_field_that_could_matter_is_mentioned(fields, note):
    for text in as_table_and_json({"moves": "4453", **fields}):
        reading = read_position(text)
        assert reading.board == Board("4453")
        assert note in reading.notes[0] if note else not reading.notes


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("On the wide board\nmoves,score\n4453,1", "Passed over 'On the wide board'"),
        ("Ann,4453", "no header. Read column 2"),
        (json.dumps({"board": KAGGLE, "position": "4455"}), "not 'position'"),
        (json.dumps({"board": KAGGLE, "first": 2}), "pass --first 2"),
    ],
)
def test_other_things_passed_over(text, note):
    assert note in read_position(text).notes[0]


@pytest.mark.parametrize(
    "text", ['{"actions": [3, 3, 4, 2]}', "game,actions\na,3 3 4 2", "game,history\na,3342"]
)
def test_actions_that_could_count_from_0_are_not_read_from_1_in_silence(text):
    reading = read_position(text)
    assert reading.board == Board("3342")
    assert "--zero-based" in reading.notes[0]
    assert parse_position(text, zero_based=True) == Board("4453")
    assert not read_position(text.replace("4", "7")).notes


def test_minus_one_may_be_the_empty_cell_of_a_list():
    rows = [[-1] * 7] * 4 + [[-1, -1, -1, 1, -1, -1, -1], [-1, -1, -1, 0, 0, -1, -1]]
    reading = read_position(str(rows))
    assert reading.board == Board("445")
    assert "'-1' as an empty cell" in reading.notes[0]
