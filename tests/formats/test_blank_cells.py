"""Diagrams whose empty cells are blank, as a spreadsheet or a short `print` gives them."""

import pytest

import fourply as fp
from fourply.formats.position_files import read_positions
from fourply.formats.positions import read_position

BOARDS = [fp.Board(moves) for moves in ("2", "555", "4453", "17", "7", "1111117", "53636665536")]
STYLES = {
    "csv": lambda row: ",".join(cell.strip() for cell in row),
    "quoted csv": lambda row: ",".join(f'"{cell.strip()}"' for cell in row),
    "tabs": lambda row: "\t".join(cell.strip() for cell in row),
    "inner bars": " | ".join,
    "tight inner bars": "|".join,
    "walls": lambda row: f"|{''.join(row)}|",
    "spaced walls": lambda row: f"|{' '.join(row)}|",
    "padded walls": lambda row: f"  │ {' '.join(row)} │",
}


def drawn(board, style, stones="XO", between="\n"):
    cell = {None: " ", "X": stones[0], "O": stones[1]}
    rows = range(board.height, 0, -1)
    columns = range(1, board.width + 1)
    return between.join(style([cell[board[column, row]] for column in columns]) for row in rows)


@pytest.mark.parametrize("stones", ["XO", "12"])
@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_each_style_is_read_alone_and_in_a_file(style, stones):
    texts = [drawn(board, style, stones) for board in BOARDS]
    readings = [*map(read_position, texts)]
    assert [(reading.board, reading.notes) for reading in readings] == [(b, ()) for b in BOARDS]
    assert [entry.board for entry in read_positions("\n\n".join(texts).split("\n"))] == BOARDS


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_rules_and_column_numbers_may_be_there(board):
    rows = drawn(board, " | ".join, between="\n--+---+---+---+---+---+--\n")
    numbers = "1   2   3   4   5   6   7"
    assert fp.parse_position(f"{numbers}\n{rows}") == board
    assert fp.parse_position(f"{rows}\n{numbers}") == board
    assert fp.parse_position(drawn(board, STYLES["csv"], "12") + "\n1,2,3,4,5,6,7") == board


def test_a_stone_outside_the_bars_shows_the_side_that_has_none():
    left, right = fp.Board("14"), fp.Board("74")
    assert fp.parse_position(drawn(left, lambda row: " | ".join(row) + " |")) == left
    assert fp.parse_position(drawn(right, lambda row: "| " + " | ".join(row))) == right


@pytest.mark.parametrize("width", [5, 6])
@pytest.mark.parametrize("margin", ["", "  ", "> "])
def test_a_narrower_board_keeps_its_width(width, margin):
    board = fp.Board("1", width=width)
    assert fp.parse_position(drawn(board, lambda row: f"{margin}|{'|'.join(row)}|")) == board


def test_short_games_in_a_spreadsheet_stay_games():
    lines = ["1,,,,,,", "1,2,,,,,", "1,2,1,,,,", "2,1,2,1,,,", "2,1,2,1,2,,", "2,1,2,1,2,1,"]
    assert [entry.board.ply for entry in read_positions(lines)] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("moves", ["2", "555", "55"])
def test_bare_spaces_are_refused_and_not_read_as_a_narrow_board(moves):
    text = drawn(fp.Board(moves), " ".join) + "\n1 2 3 4 5 6 7"
    with pytest.raises(fp.FourplyError, match="Write a dot in each empty cell"):
        fp.parse_position(text)
