from xml.etree import ElementTree

import pytest

import fourply as fp
from fourply.render import svg
from fourply.render.board_text import board_spans


def text_of(board):
    return "".join(span if isinstance(span, str) else span[0] for span in board_spans(board))


def centres(board, **wanted):
    circles = ElementTree.fromstring(board._repr_svg_()).iterfind(".//{*}circle")
    return {
        (int(c.get("cx")) // 40 + 1, board.height - int(c.get("cy")) // 40)
        for c in circles
        if wanted.items() <= c.attrib.items()
    }


def test_text_marks_the_last_stone():
    assert text_of(fp.Board("221", width=3, height=2)).splitlines() == [
        "│ ·  O  · │",
        "│(X) X  · │",
        "└─────────┘",
        "  1  2  3",
    ]


def test_text_marks_the_winning_line():
    assert "│ X  · [X][X][X][X] · │" in text_of(fp.Board("113344556"))


@pytest.mark.parametrize("board", [fp.Board("4453"), fp.Board([4, 4, 5, 3], width=20, height=9)])
def test_svg_puts_each_stone_in_its_cell(board):
    assert centres(board, fill=svg.RED) == {(4, 1), (5, 1)}
    assert centres(board, fill=svg.YELLOW) == {(4, 2), (3, 1)}
    assert centres(board, r="7") == {(4, 2), (3, 1)}, "O has a ring as well as a colour"
    assert centres(board, stroke=svg.INK) == {(3, 1)}, "the last stone"


def test_svg_marks_and_announces_a_win():
    drawing = fp.Board("1212121")._repr_svg_()
    assert "<title>X has won." in drawing
    assert 'd="M26 226L26 106"' in drawing, "a band from row 1 to row 4 of column 1"
