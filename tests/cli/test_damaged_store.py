import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

PLAYERS = ["cells@depth=1", "random"]
COMMAND = ["tournament", *PLAYERS, "--store", "s.db", "--openings", "starts", "-j", "1", "--json"]
GAME = "UPDATE games SET {} WHERE x = (SELECT min(x) FROM games)"
OTHER_RESULT = "result = CASE result WHEN 'X' THEN 'O' ELSE 'X' END"


@pytest.fixture
def played(fourply):
    Path("starts").write_text("44\n")
    return fourply(*COMMAND).json


def execute(statement):
    with closing(sqlite3.connect("s.db", isolation_level=None)) as store:
        store.execute(statement)


@pytest.mark.parametrize(
    ("damage", "place"),
    [
        *(
            (GAME.format(change), "`games` with round")
            for change in (
                "result = 'Y'",
                OTHER_RESULT,
                "reason = 'timeout'",
                "moves = substr(moves, 1, length(moves) - 1)",
                "moves = substr(moves, 1, length(moves) - 1), reason = 'bored'",
                "moves = '1212121', result = 'X', reason = 'four-in-a-row'",
                "moves = '99'",
                "moves = x'04'",
                "moves = CAST(x'ff' AS TEXT)",
                "detail = x'00'",
                "o = 'nobody'",
                "o = x",
                "round = 2",
                "number = 'one'",
            )
        ),
        ("UPDATE entries SET error = x'00'", "`entries` named"),
        ("UPDATE entries SET digest = 'abc'", "`entries` named"),
        ("UPDATE event SET settings = '{'", "`event`"),
        ("UPDATE event SET settings = '[]'", "`event`"),
        ("UPDATE event SET settings = json_set(settings, '$.pairs', 'x')", "`event`"),
        ("UPDATE event SET openings = '[]'", "`event`"),
        ("UPDATE event SET openings = '[44]'", "`event`"),
        ("UPDATE event SET openings = '[\"1212121\"]'", "`event`"),
        ("DELETE FROM event", "`event`"),
    ],
)
def test_a_damaged_value_is_named_and_the_store_is_untouched(fourply, played, damage, place):
    execute(damage)
    before = Path("s.db").read_bytes()
    for extra in ([], ["--update"]):
        status, out, err = fourply(*COMMAND, *extra)
        assert (status, out, Path("s.db").read_bytes()) == (2, "", before)
        assert "s.db is damaged" in err
        assert place in err


def test_a_deleted_game_is_played_again(fourply, played):
    execute(GAME.format("result = 'Y'"))
    execute("DELETE FROM games WHERE result = 'Y'")
    assert fourply(*COMMAND).json == played
