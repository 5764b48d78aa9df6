import io
import itertools
import re

import pytest
from samples import BY_FORM, DIAGRAM, KAGGLE, UCI, UCI_HEADER, drawn

from fourply import Board
from fourply.formats.forms import Form, Hints
from fourply.formats.position_files import read_file, read_positions
from fourply.support.files import open_text

BOARD = Board("4453")
SAVINGS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: f"\n{text}".replace("\n", "\n\n").encode(),
    "comments": lambda text: f"\n{text}".replace("\n", "\n# it's [mine\n").encode(),
    "comments-after": lambda text: text.replace("\n", " # mine\n").encode(),
    "trailing-spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no-last-newline": lambda text: text.rstrip("\n").encode(),
    "fenced": lambda text: f"```text\n{text}```\n".encode(),
    "title": lambda text: f"Week 3 positions\n\n{text}".encode(),
}


def read(text, **options):
    """Each board, or in its place the line's number and error."""
    entries = read_positions(io.StringIO(text), **options)
    return [entry.board or f"{entry.line}: {entry.error}" for entry in entries]


def boards(*moves):
    return [*map(Board, moves)]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", Form)
def test_however_a_file_was_saved(tmp_path, form, saving):
    (path := tmp_path / "f").write_bytes(SAVINGS[saving](f"{BY_FORM[form]}\n\n{BY_FORM[form]}\n"))
    with open_text(path) as lines:
        assert [entry.board or entry.error for entry in read_positions(lines)] == [BOARD] * 2


@pytest.mark.parametrize("delimiter", [",", ";", "\t", ", "])
@pytest.mark.parametrize("title", ["", "Openings of week 3\n", "Exported 2025-01-01|||\n||\n"])
@pytest.mark.parametrize(
    "table",
    [
        "Moves|Score\n4453|-2\n4|1\n44|1",
        "name|Move_String|note\nAnn|4453|\nBo|4|good\nCy|44|",
        '|moves\n0|"4,4,5,3"\n1|4\n2|4 4',
        "4453|-2\n4|1\n44|1",
        "1|4453|-2\n2|4|1\n3|44|1",
        "Ann|4453\nBob|4\nCyd|44",
        '"4453"|"-2"\n"4"|"1"\n"44"|"1"\n|',
        'moves|note\n4453|"two\nlines"\n4|\n44|',
        "moves\n4453\n4\n44",
    ],
)
def test_tables(table, title, delimiter):
    assert read(f"{title}{table}".replace("|", delimiter)) == boards("4453", "4", "44")


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
@pytest.mark.parametrize("header", ["", f"{UCI_HEADER},class\n"])
def test_the_uci_table(header, delimiter):
    assert read(f"{header}{UCI},win\n{UCI},draw".replace(",", delimiter)) == [BOARD] * 2


def test_numbered_uci_cells_need_to_be_told_who_is_first():
    text = f"{UCI_HEADER},target\n{UCI.translate(str.maketrans('box', '012'))},2"
    assert "--first 1 or --first 2" in read(text)[0]
    assert read(text, first="2") == [BOARD]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("moves,score\n4.45367E+15,3", "2: .*digits are lost. Format the column as text"),
        ("4,45367E+15;3\n4453;1", "1: .*digits are lost"),
        ("moves,score\n4,4,5,3,-2", "2: .*Put quotes round"),
        ("id,moves\n7,", "2: Column 2 of the row holds no position"),
        ("position,moves\n4453,12", "1: Both 'position' and 'moves'"),
        ("4453,1234\n4455,2345", "1: Columns 1 and 2 may each hold"),
        ("4 2\n4 4 5\n445 1", "1: .*--from moves or --from test-set"),
        ("1212212\n" * 6, "1: .*--from diagram or --from moves"),
        ("id,moves\n7,#N/A", "2: Move 1: '#'"),
        ("#VALUE!\n4453", "1: Move 1: '#'"),
        ("hello", "1: Move 1: 'h'"),
        ("PK\x03\x04", "1: This is not text"),
        ("....\n.X..", "1: The board is 4x2, and only 7x6"),
    ],
)
def test_it_asks_or_refuses(text, message):
    assert re.match(message, read(text)[0])


def test_the_form_is_told_once_a_file():
    assert read("4 2\n13712 3") == boards("4", "13712")
    assert read("4 2\n4 4 5") == boards("42", "445")
    assert read("4 2\n4 3", form="test-set") == boards("4", "4")
    assert "no column 44" in read("4,4,5\n4,4,3\n44,5,3")[2]
    assert "earlier pairs were two moves" in read("4 2\n" * 200 + "44 1")[-1]


def test_a_bad_entry_spoils_no_other():
    kaggle = BY_FORM["kaggle"]
    assert read(f"{kaggle[:40]}\n{kaggle}\n{kaggle[:41]}\n{kaggle}")[1::2] == [BOARD] * 2
    first, bad, last = read(f"{DIAGRAM}\n\n{drawn('XO.').replace('XX', 'XZ')}\n\n{DIAGRAM}")
    assert (first, last) == (BOARD, BOARD)
    assert bad.startswith("13: Row 6 from the top has 'Z'")


@pytest.mark.parametrize("item", ['"4453"', "[4, 4, 5, 3]", str(KAGGLE), BY_FORM["kaggle"]])
def test_a_json_list_of_positions(item):
    assert read(f"[{item},\n{item}]") == [BOARD] * 2


def test_a_note_is_logged_once(caplog):
    assert len(read("\n\n".join([drawn("RY_")] * 3))) == 3
    assert [record.getMessage()[:26] for record in caplog.records] == ["Line 1: Assuming that red "]


@pytest.mark.parametrize("form", Form)
@pytest.mark.parametrize("live", [False, True])
def test_an_endless_file_is_read_as_it_comes(form, live):
    lines = f"{BY_FORM[form]}\n1 2 3 4 5 6 7" if form is Form.DIAGRAM else BY_FORM[form]
    lines, taken = lines.split("\n"), itertools.count()
    source = (line for line, _ in zip(itertools.cycle(lines), taken))
    found = itertools.islice(read_file(source, Hints(), live=live), 3)
    assert [reading.board for _, reading in found] == [BOARD] * 3
    assert next(taken) <= (3 * len(lines) if live else 101)


def test_an_endless_line_is_refused():
    class Endless(io.TextIOBase):
        def readline(self, size):
            return "4" * size

    [entry] = read_positions(Endless())
    assert "over 4,000,000 characters" in entry.error


@pytest.mark.parametrize("text", ["334\n330", "moves,score\n334,0\n330,1", '["334", "330"]'])
def test_a_zero_casts_doubt_on_the_other_positions(text):
    assert "every position without a 0 is misread" in read(text)[1]
    assert read(text, zero_based=True) == boards("445", "441")


def test_a_title_that_is_nearly_moves():
    assert read("Game 1\n4453") == [BOARD]


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("4455 18", "4455"),
        ("dddd 1", "4444"),
        ("[4, 4, 4, 4] 1", "4444"),
        ("ann,4444", "4444"),
        ("3302", None),
        ("99999", None),
    ],
)
def test_a_pipes_first_line_is_answered_before_the_next_is_read(line, moves):
    source = iter([line, "unread"])
    _, found = next(read_file(source, Hints(), live=True))
    assert getattr(found, "board", None) == (moves and Board(moves))
    assert list(source) == ["unread"]
