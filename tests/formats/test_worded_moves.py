"""Moves that name their side, rows that count another way, and links among words."""

import json

import pytest

from fourply import Board, FourplyError, parse_position
from fourply.formats.position_files import read_positions
from fourply.formats.positions import read_position

LINK = "https://example.org/en/?pos=4453"
TURNS = [("red", 4), ("yellow", 4), ("red", 5), ("yellow", 3)]


@pytest.mark.parametrize(
    "text",
    [
        *["D_Red, D_Yellow, E_Red, C_Yellow", '["D_Red", "D_Yellow", "E_Red", "C_Yellow"]'],
        *['[\n "D_Red",\n "D_Yellow",\n "E_Red",\n "C_Yellow"\n]', "R4 Y4 R5 Y3", "4R,4Y,5R,3Y"],
        *["R4Y4R5Y3", "x4 o4 x5 o3", "R4 B4 R5 B3", "🔴4 🟡4 🔴5 🟡3", "R4\nY4\nR5\nY3"],
        *["Red: 4, Yellow: 4, Red: 5, Yellow: 3", "Red 4. Yellow 4. Red 5. Yellow 3."],
        *["1. Red d1 Yellow d2\n2. Red e1 Yellow c1", "1. X 4\n2. O 4\n3. X 5\n4. O 3"],
        *["P1: 4; P2: 4; P1: 5; P2: 3", "Y-d R-d Y-e R-c", "4 (red) 4 (black) 5 (red) 3 (black)"],
        "\n\n".join(f"{side.title()} drops a disc in column {column}." for side, column in TURNS),
        "\n".join(f"Move {n + 1}: Player {n % 2 + 1} -> {c}" for n, (_, c) in enumerate(TURNS)),
        "Our game\nRed 4\nYellow 4\nRed 5\nYellow 3\nRed resigns",
        str(TURNS),
        'played = ["D_Red",\n "D_Yellow",\n "E_Red",\n "C_Yellow",\n]',
        json.dumps({"moves": [{"player": side, "column": column} for side, column in TURNS]}),
        json.dumps([{"color": side, "col": column} for side, column in TURNS]),
        "move,player,column\n1,1,4\n2,2,4\n3,1,5\n4,2,3",
        *["1. d6 2. d5 3. e6 4. c6", "d0 d1 e0 c0"],
    ],
)
def test_the_ways_to_name_moves(text):
    assert parse_position(text).moves == (4, 4, 5, 3)


@pytest.mark.parametrize(
    "text",
    [
        *[f"Look at {LINK}, and say why.", f"Is it lost? {LINK}.", f"({LINK})", f"<{LINK}>"],
        *[f"See [my game]({LINK})!", f"[{LINK}]({LINK})", f"**{LINK}**", f"`{LINK}`", f"{LINK}?"],
        *[f'<a href="{LINK}">game</a>', f"Hi all,\n\nmy game: {LINK}\nWho wins?", f"{LINK}。"],
        *[f"[26/12/2026, 14:02] Ann: {LINK} is lost", f"Game 3 was {LINK}", "?pos=4 4 5 3"],
        "http://localhost:8000/#v=1&view=tune&moves=4453&w.middle-column=5",
    ],
)
def test_a_link_among_words(text):
    assert parse_position(text).moves == (4, 4, 5, 3)


def test_a_link_in_a_table_ends_with_its_cell():
    assert [entry.board for entry in read_positions([f"Ann,{LINK},3"] * 2)] == [Board("4453")] * 2


def test_a_links_size_is_read():
    assert parse_position("x.org/#v=1&size=8x7x5&moves=88") == Board(
        "88", width=8, height=7, connect=5
    )
    assert parse_position("x.org/?cols=8&pos=88") == Board("88", width=8)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Yellow d, Red d", "first move is by yellow, who is X"),
        ("R4 Y4", "columns count from 1. If not, pass --zero-based"),
        ("d6 d5", "rows count from 1 at the top"),
        (f"{LINK} and then 2", "passed over the words around it"),
        (f"{LINK}\nThen I played 2", "Passed over 'Then I played 2'"),
        ("1. d1 d2 3. e1 c1", "move numbers jump to 3"),
        ("44#53", "Passed over '#53'"),
    ],
)
def test_what_is_assumed_is_said(text, note):
    assert note in " ".join(read_position(text).notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("D_Red, D_Yellow, E_Yellow", "Move 3: yellow moves twice in a row"),
        ('["D_Red", "D_Red"]', "Move 2: red moves twice"),
        ("Red 4\nYellow 4\nBlue 5", "Move 3: blue is a third side"),
        ("Red 4\nYellow four\nRed 5", "Line 2"),
        ("R3 Y0", "--zero-based"),
        ("d6 d2", "lands on d5, not d2. Rows count from 1 at the top"),
        (f"{LINK} or {LINK}1", "links to different positions"),
        (f"{LINK}x1", "'x' is not a column"),
        *[(text, "holds no position") for text in ("# 4453", "=====", "moves")],
    ],
)
def test_errors(text, message):
    with pytest.raises(FourplyError, match=message):
        parse_position(text)


@pytest.mark.parametrize(
    "text",
    [
        "R4 Y4\nR5 Y3",
        "Red 4\nYellow 4\n\nRed 5\nYellow 3",
        "1. Red 4\n2. Yellow 4\n1. Red 5\n2. Yellow 3",
        "game,colour,column\n1,red,4\n1,yellow,4\n2,red,5\n2,yellow,3",
        '[["D_Red", "D_Yellow"], ["E_Red", "C_Yellow"]]',
    ],
)
def test_games_in_one_file_stay_apart(text):
    assert [entry.board for entry in read_positions(text.split("\n"))] == [Board("44"), Board("53")]
