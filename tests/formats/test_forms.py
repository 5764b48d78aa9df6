import json

import numpy as np
import pytest
import samples
from hypothesis import given
from hypothesis import strategies as st
from samples import BY_FORM, KAGGLE, OPENSPIEL, PETTINGZOO, replay
from strategies import games

from fourply import Board, FourplyError, parse_position
from fourply.formats.forms import Form, Hints
from fourply.formats.position_files import read_file
from fourply.formats.positions import read_position
from fourply.formats.writers.positions import TABLE_HEADER, WITH_MOVES, ScoredBoard, text_of

ORDERED = {*WITH_MOVES, Form.TABLE, Form.JSON}


def written(boards, form):
    texts = [text_of(ScoredBoard(board, score=-1), form) for board in boards]
    return "\n".join([TABLE_HEADER] * (form is Form.TABLE) + texts)


@pytest.mark.parametrize("form", Form)
def test_each_form_is_detected_and_read(form):
    for hints in (Hints(), Hints(form=form)):
        reading = read_position(BY_FORM[form], hints)
        assert (reading.board, reading.form) == (Board("4453"), form)
        assert reading.ordered == (form in ORDERED)
        assert not reading.ordered or reading.board.moves == samples.MOVES


def test_each_layout_is_written_as_its_owner_has_it():
    def text(form):
        return text_of(ScoredBoard(Board("4453"), score=-2, columns={2: 5}), form)

    assert text(Form.COURSE) == samples.COURSE
    assert text(Form.UCI) == f"{samples.UCI},loss"
    assert json.loads(text(Form.OPENSPIEL)) == OPENSPIEL
    assert json.loads(text(Form.PETTINGZOO)) == json.loads(BY_FORM["pettingzoo"])
    scores = {"score": -2, "move score": [-99, 5, *[-99] * 5]}
    assert json.loads(text(Form.KAGGLE_1K)) == {"board": KAGGLE, **scores}
    assert text_of(ScoredBoard(Board("4"), score=-1), Form.UCI).endswith(",win")


@pytest.mark.slow
@pytest.mark.parametrize("form", Form)
@given(game=games(), data=st.data())
def test_every_form_round_trips(form, game, data):
    boards = data.draw(st.lists(st.sampled_from(game), min_size=1, max_size=3))
    rules = game[0].width, game[0].height, game[0].connect
    # On the smallest boards some forms look alike, and have to be named.
    for named in [form] if min(rules[:2]) < 4 else [form, None]:
        lines = written(boards, form).split("\n")
        found = [reading for _, reading in read_file(lines, Hints(*rules, form=named))]
        assert [getattr(reading, "board", reading) for reading in found] == boards
        if form in ORDERED:
            assert [reading.board.moves for reading in found] == [board.moves for board in boards]


@pytest.mark.parametrize(
    "form",
    [f for f in Form if f not in (Form.MOVES, Form.TEST_SET, Form.UCI)],
)
def test_a_form_that_has_a_size_sets_it(form):
    board = Board("4451", width=5, height=8)
    assert parse_position(written([board], form)) == board


@pytest.mark.parametrize(
    "text",
    [
        str(KAGGLE),
        json.dumps({"board": [*map(str, KAGGLE)], "rows": 6.0, "columns": "7"}),
        "".join(map(str, KAGGLE)),
        ",".join(map(str, KAGGLE)),
        str({"remainingOverageTime": 60, "step": 4, "board": KAGGLE, "mark": 1}),
        json.dumps({"observation": {"board": KAGGLE}, "configuration": {"rows": 6}}, indent=2),
        repr(np.reshape(KAGGLE, (6, 7))),
        str(np.array(KAGGLE)),
        repr({"observation": np.int8(PETTINGZOO), "action_mask": np.ones(7, np.int8)}),
        str(np.array(PETTINGZOO)),
        str(np.array(OPENSPIEL, float)),
        str(np.array(OPENSPIEL, float).ravel().tolist()),
        json.dumps(json.loads(replay())["steps"]),
        json.dumps({"replay": replay()}),
    ],
)
def test_values_as_python_and_numpy_print_them(text):
    assert parse_position(text) == Board("4453")


def test_an_openspiel_history_counts_from_0():
    assert parse_position("[3, 3, 4, 2]", form="openspiel").moves == samples.MOVES
    assert parse_position("3,3,4,2", form="openspiel-history").moves == samples.MOVES


def test_the_planes_of_the_player_who_is_waiting():
    planes = np.array(PETTINGZOO)[..., ::-1].tolist()
    told = read_position(json.dumps({"observation": planes, "action_mask": [0] * 7}))
    assert (told.board, told.notes) == (Board("4453"), ())
    assert "plane 0 is the side to move" in read_position(str(planes)).notes[0]
    assert parse_position(str(planes), first="2") == Board("4453")
    planes[5][0] = [0, 1]
    assert parse_position(str(planes)) == Board("44531")


def test_a_mark_that_disagrees_is_mentioned():
    assert "player 1 is to move" in read_position(str({"board": KAGGLE, "mark": 2})).notes[0]


def test_a_replays_move_is_that_of_the_active_player():
    assert parse_position(replay([0, 1, 0, 0], rows=4, columns=5, inarow=3)) == Board(
        "1211", width=5, height=4, connect=3
    )


@pytest.mark.parametrize("ending", ["INVALID", "ERROR", "TIMEOUT"])
def test_a_replay_that_ends_in_a_forfeit(ending):
    reading = read_position(replay([3, 3, 4, 9], ending))
    assert (reading.board.moves, reading.forfeit) == ((4, 4, 5), ending)
    assert f"ended in {ending}: at move 4, O " in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (replay([3, 7]), "Step 2 .* not a column from 0 to 6"),
        (replay([3] * 7), "Step 7 .*Column 4 is full"),
        (replay().replace("connectx", "halite"), "not of ConnectX"),
        (replay().replace('"ACTIVE"', '"DONE"'), "not ACTIVE"),
        (replay().replace('"action"', '"observation": {"board": [0]}, "action"'), "step 0"),
        (replay()[:-9], "never closed"),
        ('{"steps": []}', "no steps"),
        ('{"score": 3}', "holds no position"),
        ('{\n"moves":\n: 3}', "Line 3: The JSON cannot be read at ': 3}'"),
        (str({"board": KAGGLE[1:]}), "41 cells, and a 7x6 board needs 42"),
        (str(KAGGLE[1:]), "41 cells"),
        (str({"board": [3, *KAGGLE[1:]]}), "holds 3"),
        (str({"board": KAGGLE, "moves": [3, 3, 4, 2]}), "--zero-based"),
        (str({"board": KAGGLE, "rows": 99}), "height must be"),
        (str(np.array(OPENSPIEL)[:, ::-1].tolist()), "upside down"),
        (str(np.zeros((3, 4, 2), int).tolist()), "--from pettingzoo or --from openspiel"),
        (str(np.ones((6, 7, 2), int).tolist()), r"holds \(1, 1\)"),
        ("\n" * 200_001, "over 200,000 lines"),
        ("[" * 33, "over 32 deep"),
        ("4" * 20_001, "over 20,000 characters"),
        ("4" * 4_000_001, "over 4,000,000 characters"),
    ],
    ids=lambda value: value[:24],
)
def test_errors(text, message):
    with pytest.raises(FourplyError, match=message):
        parse_position(text)
