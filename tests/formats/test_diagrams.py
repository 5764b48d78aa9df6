import pytest
from samples import COURSE, DIAGRAM, ROWS, drawn

from fourply import Board, FourplyError, parse_position
from fourply.formats.position_files import read_positions
from fourply.formats.positions import read_position
from fourply.render.board_text import board_spans

RULE = "+---" * 7 + "+"
SYMBOLS = ["XO.", "xo-", "RY_", "120", "🔴🟡⚪", ("🔴", "🟡", "⚫\ufe0f"), "12."]
FRAMES = [
    ("", "", ""),
    (" ", "", ""),
    (" ", "| ", " |"),
    ("|", "|", "|"),
    (" | ", "", ""),
    ("", "|", "|"),
    (", ", "[", "]"),
    (" ", "[", "]"),
    ("][", "[", "]"),
    ("\t", "", ""),
    (",", "", ""),
]


def picture(*rows):
    return "\n".join([*["......."] * (6 - len(rows)), *rows])


@pytest.mark.parametrize("symbols", SYMBOLS)
@pytest.mark.parametrize("frame", FRAMES)
def test_the_ways_to_draw(symbols, frame):
    text = drawn(symbols, *frame)
    for numbers in ("", "1 2 3 4 5 6 7", "|0|1|2|3|4|5|6|", "a b c d e f g", "1234567"):
        assert parse_position(f"{text}\n{numbers}") == Board("4453")
        assert parse_position(f"{numbers}\n{text}") == Board("4453")


@pytest.mark.parametrize(
    "text",
    [
        "".join(span if isinstance(span, str) else span[0] for span in board_spans(Board("4453"))),
        f"{RULE}\n" + drawn("120", " | ", "| ", f" |\n{RULE}"),
        drawn("XO ", " | ", "| ", " |"),
        drawn("XO ", "][", "[", "]"),
        drawn("XO ", "', '", "['", "']"),
        f"[{drawn('120', ' ', ' [', ']').lstrip()}]",
        f"array([{drawn(('1.', '2.', '0.'), ', ', ' [', '],').strip(' ,')}])",
        str(ROWS),
        drawn(("\x1b[31mX\x1b[0m", "\x1b[1;33mO\x1b[0m", ".")),
        repr("\n".join(ROWS)),
        "\n".join(f"{6 - n} | {' '.join(row)}" for n, row in enumerate(ROWS)),
        DIAGRAM.replace("\n", "\r\r\n"),
        f"My game\n```\n{DIAGRAM}\n```\nX to move",
        f"{DIAGRAM}\n-------------",
        f"{drawn('xo-')}\n1\ufe0f\u20e32\ufe0f\u20e33\ufe0f\u20e34567",
        *[COURSE, COURSE.strip(), f"  {COURSE}  ", f'"{COURSE}"'],
    ],
)
def test_diagrams_as_programs_print_them(text):
    assert parse_position(text) == Board("4453")


def test_a_full_board_in_digits():
    board = Board("211131416572345677654327654322345677654321")
    assert parse_position(drawn("120", rows=str(board).replace(" ", "").split()[:6])) == board


def test_a_diagram_sets_the_size_and_says_so():
    reading = read_position("....\n.O..\n.X..")
    assert reading.board == Board("22", width=4, height=3)
    assert reading.notes == ("The board is 4 wide and 3 high, as given.",)


def test_the_counts_decide_the_colours():
    reading = read_position(picture("..RYY.."))
    assert reading.board == Board("435")
    assert "yellow is X" in reading.notes[0]
    assert read_position(picture("..YRR..")).notes == ()


def test_then_which_game_can_be_played():
    assert parse_position(picture("...R...", "...Y...")) == Board("44")
    assert read_position(picture("...Y...", "...R...")).notes == ()


def test_failing_both_red_is_assumed_and_said(caplog):
    assert parse_position(picture("...RY.."), first="Yellow") == Board("54")
    assert not caplog.text
    assert parse_position(picture("...RY..")) == Board("45")
    assert "red moved first" in caplog.text


def test_o_may_be_said_to_have_started():
    assert parse_position(picture("...O..."), first="o") == Board("4")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (picture("...X...", ".......", "O......"), "column 4, row 3 is floating"),
        (picture("XX.X..O"), "counts are impossible: X has 3 and O has 1"),
        (picture("OOOO...", "XXXX..."), "two winners"),
        (picture("X......", "X......", "O......", "O......"), "No order of moves reaches"),
        (picture("O......", "X......", "X......", "X.....O", "X..O..X"), "counts are impossible"),
        (picture("O......", "X......", "X......", "X.....O", "X.XO..O"), "play went on"),
        (picture("...X..", "...O..."), "Row 5 from the top has 6 cells, and the others have 7"),
        (picture("..XXOZ."), "Line 6: Row 6 from the top has 'Z'"),
        (picture("..XY..."), "Either 'X' or 'Y' may have moved first.*--first 2"),
        ("\n".join(["pqzzzzz", "qpzzzzz"] * 3), "do not show .* which way is up"),
        ("...X...", "nor a whole diagram"),
        ("\n".join(["..."] * 21), "over 20 rows"),
    ],
)
def test_an_error_says_which_fault(text, message):
    with pytest.raises(FourplyError, match=message) as caught:
        parse_position(text)
    assert "upside down" not in str(caught.value)


@pytest.mark.parametrize("symbols", SYMBOLS)
@pytest.mark.parametrize("moves", ["4453", "1234567"])
def test_upside_down(symbols, moves):
    rows = str(Board(moves)).replace(" ", "").split()[5::-1]
    reading = read_position(drawn(symbols, rows=rows))
    assert reading.board == Board(moves)
    assert "from the bottom up" in reading.notes[-1]


@pytest.mark.parametrize(
    ("text", "moves", "note"),
    [
        (drawn("XO#", " "), "4453", "'#' as an empty cell"),
        (drawn("X#.", " "), None, "Either 'X' or '#'"),
        (drawn("RYe"), "4453", "'e' as an empty cell"),
        (drawn("X0 ", " | ", "| ", " |"), "4453", "'0' as O"),
        (drawn(("1", "-1", "0"), " ", rows=picture("..OXX..").split()), "435", "'1' as X"),
        (drawn(("-1", "1", "0"), " ", rows=picture("..OXX..").split()), "435", "'-1' as X"),
        ("[1/2/2026, 09:15] Bo: " + drawn("🔴🟡⚪"), "4453", "red moved first"),
        (drawn("XO.", " ", "INFO "), "4453", "Passed over 'INFO'"),
        (drawn((":red_circle:", ":yellow_circle:", ":white_circle:")), "4453", "red moved first"),
        (picture("...X...", "...O..."), "44", "Only O can have moved first"),
        (f"{DIAGRAM}\nGood luck", "4453", "Passed over 'Good luck'"),
    ],
)
def test_other_symbols_are_read_with_a_note_or_asked_about(text, moves, note):
    if moves is None:
        with pytest.raises(FourplyError, match=note):
            read_position(text)
        assert parse_position(text, first="1") == Board("4453")
    else:
        reading = read_position(text)
        assert reading.board == Board(moves)
        assert note in " ".join(reading.notes)


def test_words_are_no_diagram():
    with pytest.raises(FourplyError):
        parse_position("hello\nworld", form="diagram")


def test_comments_that_look_like_rows_stay_comments():
    assert parse_position(f"#######\n{picture('...X...')}\n#######") == Board("4")
    assert parse_position(drawn("XO.", " ", "# ") + "\n12") == Board("12")


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n1234567\n"])
def test_a_turn_that_the_counts_deny_is_noted(gap):
    text = DIAGRAM.rstrip() + gap
    assert read_position(f"{text}X to move").notes == ()
    assert read_position(f"{text}O to move").notes == (
        "By the counts X is to move, not O. If O moved first, pass --first o.",
    )


def test_a_turn_above_the_next_diagram_is_not_held_against_this_one(caplog):
    assert len([*read_positions(f"{DIAGRAM}\n\nO to move\n{DIAGRAM}".splitlines())]) == 2
    assert "By the counts" not in caplog.text


def test_a_first_player_who_is_not_in_the_diagram_is_noted(caplog):
    parse_position(DIAGRAM, first="yellow")
    assert "--first yellow is ignored" in caplog.text


@pytest.mark.parametrize("step", [1, -1])
def test_a_list_of_columns_is_turned_upright(step):
    columns = [[0] * 6 for _ in range(7)]
    columns[3][:2], columns[4][0] = [1, 2], 1
    reading = read_position(str([column[::step] for column in columns]))
    assert reading.board == Board("445")
    assert reading.notes == ("Each line is taken as a column, and the first line as the left one.",)


@pytest.mark.parametrize(
    "lines",
    [
        [" _ _ _ _ _ _ _", *["|_|_|_|_|_|_|_|"] * 5, "|_|_|_|X|_|_|_|"],
        ["-------", *["-------"] * 5, "---X---", "-------"],
    ],
)
def test_a_lid_is_not_a_seventh_row(lines):
    reading = read_position("\n".join(lines))
    assert reading.board == Board("4")
    assert "Passed over" in reading.notes[0]
