import pytest
from hypothesis import given
from hypothesis import strategies as st

import fourply as fp
from fourply.formats.moves import move_string


@pytest.mark.parametrize(
    "text", ["4453", " 4453\r\n", "4 4 5 3", "4,4,5,3", "4, 4, 5, 3,", "4-4-5-3", "[4, 4, 5, 3]"]
)
def test_the_ways_to_write_moves(text):
    assert fp.parse_position(text).moves == (4, 4, 5, 3)


@pytest.mark.parametrize("text", ["", "  ", "[]"])
def test_no_moves_is_the_empty_board(text):
    assert fp.parse_position(text, width=5, connect=3) == fp.Board(width=5, connect=3)


def test_a_wide_board_takes_one_column_a_word():
    assert fp.parse_position("11", width=12).moves == (11,)
    assert fp.parse_position("10 1 12", width=12).moves == (10, 1, 12)
    with pytest.raises(fp.FourplyError, match="commas"):
        fp.parse_position("4453", width=12)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3302", "Move 3: .*columns count from 1"),
        ("4444444", "Move 7: Column 4 is full"),
        ("12121212", "Move 8: .*X won with move 7"),
        ("48", "Move 2: There is no column 8"),
        ("44 53", "Move 1: There is no column 44"),
        ("4x", "Move 2: 'x' is not a column"),
        ("4 -1", "Move 2: '-1' is not a column"),
        (4453, "A position is text"),
    ],
)
def test_errors_name_the_move(text, message):
    with pytest.raises(fp.FourplyError, match=message):
        fp.parse_position(text)


@given(st.integers(1, 20), st.lists(st.integers(0, 99), max_size=30))
def test_move_strings_round_trip(width, picks):
    board = fp.Board(width=width)
    for pick in picks:
        if not board.is_over:
            board = board.play(board.legal_moves[pick % len(board.legal_moves)])
    assert fp.parse_position(move_string(board), width=width).moves == board.moves


@given(st.text() | st.text("0147 ,-[]²٣"))
def test_any_text_is_read_or_refused(text):
    try:
        assert isinstance(fp.parse_position(text), fp.Board)
    except fp.FourplyError as error:
        assert str(error).startswith("Move ")
