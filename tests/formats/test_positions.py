import pytest
from hypothesis import given
from hypothesis import strategies as st

import fourply as fp
from fourply.formats.moves import move_string


@pytest.mark.parametrize(
    "text",
    [
        *["4453", " 4453\r\n", "4 4 5 3", "4,4,5,3", "4, 4, 5, 3,", "4-4-5-3", "[4, 4, 5, 3]"],
        *["ddec", "D D E C", "1. d1 d2 2. e1 c1", "1. d1 d2\n2. e1 c1 *", "1.4 4 2.5 3!"],
        *["https://example.org/en/?pos=4453", "example.org/?a=1&pos=4453#top", "d1d2e1c1"],
        *["1) 4 4\n2) 5 3", "4 4 5 3 1-0", "4453 0-1", "['4', '4', '5', '3']", '["d","d","e","c"]'],
        *['"4453"', "'4453", '="4453"', "4453.0", "4453 # mine", "4\n4\n5\n3", "(4, 4, 5, 3)"],
        *["\uff14\uff14\uff15\uff13", "4\u20134\u20135\u20133", "[4,\n 4,\n 5,\n 3]"],
    ],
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
        ("44 53", "no column 44. If that is several moves"),
        ("3302", "Move 3: .*columns count from 1. Pass --zero-based if these count from 0"),
        ("4444444", "Move 7: Column 4 is full"),
        ("12121212", "Move 8: .*X won with move 7"),
        ("48", "Move 2: There is no column 8"),
        ("44 53", "Move 1: There is no column 44"),
        ("4x", "Move 2: 'x' is not a column"),
        ("4 -1", "Move 2: '-1' is not a column"),
        ("1. d1 d3", "Move 2: a stone in column d lands on d2, not d3"),
        ("ddeh", "Move 4: 'h' is not a column"),
        ("4.45367E+15", "digits are lost. Format the column as text"),
        ("4,45367E+15", "digits are lost"),
        ("445367123456712000", "digits are lost"),
        ("https://example.org/", "holds no moves"),
        ("4 4 5 3,2", "--from moves or --from table"),
        ("4453\n4455", "more than one position: a second is on line 2"),
        ("# mine\n\n48", "^Line 3: Move 2"),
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
        assert str(error).endswith((".", "?"))


def test_columns_from_zero():
    assert fp.parse_position("3302", zero_based=True).moves == (4, 4, 1, 3)
    assert fp.parse_position("ddac", zero_based=True).moves == (4, 4, 1, 3)
    with pytest.raises(fp.FourplyError, match=r"no column 7\. Columns count from 0 to 6"):
        fp.parse_position("37", zero_based=True)


def test_a_score_after_the_moves(caplog):
    assert fp.parse_position("13712 3").moves == (1, 3, 7, 1, 2)
    assert "3, is taken as a score" in caplog.text
    assert fp.parse_position("4 3").moves == (4, 3)
    assert fp.parse_position("4 3", form="test-set").moves == (4,)
    assert fp.parse_position("10 3", width=12).moves == (10, 3)
    with pytest.raises(fp.FourplyError, match="no column 44"):
        fp.parse_position("44 3", form="moves")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"form": "kagle"}, "Did you mean 'kaggle'"), ({"first": "blue"}, "one of red, yellow")],
)
def test_unknown_options(options, message):
    with pytest.raises(fp.FourplyError, match=message):
        fp.parse_position("4", **options)


def test_text_is_never_taken_for_a_path(tmp_path):
    (path := tmp_path / "game.txt").write_text("4453")
    with pytest.raises(fp.FourplyError, match="is not a column"):
        fp.parse_position(str(path))


def test_a_result_is_not_two_moves_from_zero():
    assert fp.parse_position("3 3 1-0", zero_based=True).moves == (4, 4)
    assert fp.parse_position("3-3-1-0", zero_based=True).moves == (4, 4, 2, 1)


def test_cols_is_the_width():
    assert fp.parse_position('{"moves": "44", "cols": 8}').width == 8
