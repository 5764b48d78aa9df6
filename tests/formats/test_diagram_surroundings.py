"""Captions, labels and rules round a diagram change nothing in the board that is read."""

import io

import pytest

from fourply import Board, FourplyError
from fourply.formats.forms import Hints
from fourply.formats.position_files import read_file
from fourply.formats.positions import read_position


def drawn(board, symbols="XO.", label="", parting=" ", between="\n"):
    meaning = dict(zip(("X", "O", None), symbols, strict=True))
    return between.join(
        label.format(row) + parting.join(meaning[board[c + 1, row]] for c in range(board.width))
        for row in range(board.height, 0, -1)
    )


def read(text):
    found = (each for _, each in read_file(io.StringIO(text), Hints()))
    return [str(each) if isinstance(each, FourplyError) else each.board for each in found]


@pytest.mark.parametrize("caption", ["Game 1000", "Anna", "Hannah", "Player 1 wins!!!!"])
@pytest.mark.parametrize("symbols", ["XO.", "120"])
@pytest.mark.parametrize("label", ["", "{}: "])
def test_a_caption_is_no_row(caption, symbols, label):
    boards = [Board("1223", width=width) for width in (7, 3, 4, 6, 7)]
    text = "\n\n".join(f"{caption}\n{drawn(b, symbols, label)}\n{caption}" for b in boards)
    assert read(text) == boards


@pytest.mark.parametrize("between", ["\n# note\n", "\n\n"])
def test_labelled_rows_stay_together_over_gaps(between):
    board = Board("4453", height=7)
    assert read(drawn(board, label="{}: ", between=between)) == [board]
    assert read("\n\n".join([drawn(board, label="{} ", between=between)] * 2)) == [board] * 2


def test_a_label_before_an_empty_first_cell_keeps_that_cell():
    board = Board("4453")
    assert read(drawn(board, "XO ", "{} |", "|", "|\n") + "|") == [board]


@pytest.mark.parametrize(("width", "parting"), [(7, " "), (6, " "), (7, ":")])
def test_a_rule_over_labelled_dashes_is_no_row(width, parting):
    board = Board("4453", width=width)
    assert read("-------\n" + drawn(board, "xo-", "{}: ", parting)) == [board]


def test_an_empty_top_row_is_no_lid():
    board = Board("4453", height=7)
    assert read("_" * 15 + "\n" + drawn(board, "XO_", "{} |", "", "|\n") + "|") == [board]
    assert read(drawn(board, "XO-", "", "│", " / ")) == [board]
    assert read(drawn(Board(height=7), "XO-")) == [Board(height=7)]


def test_a_rule_as_long_as_a_row_does_not_join_two_diagrams():
    boards = [Board("1223", width=4), Board("4453")]
    ruled = (drawn(board, between="\n+---+---+---+\n") for board in boards)
    assert read("~~~~\n" + "\n\n~~~~\n".join(ruled)) == boards


def test_a_column_full_of_one_side_is_no_margin():
    board = Board("7172717", height=4)
    assert read(drawn(board, label="{} ", parting="")) == [board]


def test_a_labelled_row_with_one_stone_is_no_named_move():
    board = Board("7777", height=4)
    rows = drawn(board, ("'X'", "'O'", "' '"), "{} [", ", ", "]\n")
    assert read(rows + "]") == [board]


def test_rows_of_underscores_are_kept_beside_dashes_that_are_stones():
    assert read(drawn(Board("445"), "X-_")) == [Board("445")]


@pytest.mark.parametrize("symbols", ["XO.", "120", "XOe"])
@pytest.mark.parametrize("row", [0, 3, 5])
def test_a_remark_after_a_row_is_passed_over_alone(symbols, row):
    rows = drawn(Board("445"), symbols).splitlines()
    rows[row] += "  <- look here"
    reading = read_position("\n".join(rows))
    assert reading.board == Board("445")
    assert "Passed over '<- look here'" in reading.notes[-1]


@pytest.mark.parametrize("layout", ["{}\n7 6 5 4 3 2 1", "7 6 5 4 3 2 1\n{}", "{}\n6543210"])
def test_columns_may_be_numbered_from_the_right(layout):
    reading = read_position(layout.format(drawn(Board("112"))))
    assert reading.board == Board("776")
    assert "from the right" in reading.notes[-1]


def test_a_side_that_may_have_lost_its_bar_is_mentioned():
    reading = read_position(drawn(Board("445"), "XO ", "|", "|"))
    assert reading.board == Board("445", width=6)
    assert "add that bar" in reading.notes[-1]


def test_a_row_of_signs_labelled_1_is_no_heading():
    board = Board("445")
    assert read(drawn(board, "🔴🟡⚪", "{} | |", "|", "|\n") + "|") == [board]


def test_a_line_without_a_label_is_not_added_to_labelled_rows():
    (error,) = read("*******\n" + drawn(Board("445"), "XO*", "{} "))
    assert "Row 1 from the top has 7 cells" in error


def test_letters_that_name_columns_are_no_moves():
    assert read("a,b,c\nAnn,4453,0.5\nBob,445,0.7") == [Board("4453"), Board("445")]
    (error,) = read("a,b,c\nAnn,Lee,0.5\nBob,Ray,0.7")
    assert "no column holds moves" in error
    assert read("a,b,c\nd,d,e") == [Board("123"), Board("445")]


@pytest.mark.parametrize("symbols", ["#ab", "a#b", "ab#", "ab=", "ab+"])
@pytest.mark.parametrize("label", ["", "{} ", "Ann: "])
@pytest.mark.parametrize(("width", "height"), [(7, 6), (6, 5), (8, 7)])
@pytest.mark.parametrize("way_up", [1, -1])
def test_a_gap_under_each_row_loses_none_that_is_drawn_in_marks(
    symbols, label, width, height, way_up
):
    board = Board("33425", width=width, height=height)
    rows = drawn(board, symbols, label).splitlines()[::way_up]
    assert read_position("\n\n".join(rows)).board == board


@pytest.mark.parametrize(
    ("symbols", "board"),
    [
        ("oxO", Board("3")),
        ("xoO", Board("343")),
        ("○oO", Board("343")),
        ("ab+", Board(width=5, height=4)),
    ],
)
def test_an_empty_cell_may_look_like_a_stone_or_a_border(symbols, board):
    numbers = " ".join(map(str, board.legal_moves))
    assert read_position(f"{drawn(board, symbols)}\n{numbers}").board == board


def test_an_empty_last_column_is_no_margin():
    board = Board("233121344421324", width=5, height=4)
    assert read_position(drawn(board, "🟡🔴⚪", "<ann> ")).board == board


def test_a_senders_name_does_not_make_the_top_row_a_title():
    board = Board("4", width=8, height=7)
    assert read_position("[14:02] Ann Lee: " + drawn(board, "132", parting="/")).board == board


def test_an_empty_board_in_marks_may_be_higher_than_expected():
    board = Board(width=8, height=7)
    assert read_position(drawn(board, "ab~")).board == board
