"""OpenSpiel's JSON state and egocentric tensor, and the replays of Kaggle's Game Arena."""

import json

import pytest
from peers import peer
from samples import OPENSPIEL

from fourply import Board, FourplyError, parse_position
from fourply.formats.positions import read_position

STATE = {
    "board": [list(row) for row in ["oo.x...", "o..x...", "...x...", *["......."] * 3]],
    "current_player": "x",
    "is_terminal": False,
    "winner": "",
}


def arena(actions, last=({}, {}), game="connect_four"):
    info = {"actionHistory": list(actions)}
    return json.dumps({"name": f"open_spiel_{game}", "info": info, "steps": [last]})


def test_a_state_has_its_bottom_row_first():
    for record in (STATE, {"observationString": json.dumps(STATE)}):
        assert read_position(json.dumps(record))[::3] == (Board("414142"), ())
    assert parse_position(json.dumps({**STATE, "board": STATE["board"][::-1]})) == Board("414142")


def test_a_tensor_that_may_be_egocentric_says_so():
    reading = read_position(json.dumps(OPENSPIEL))
    assert reading.board == Board("4453")
    assert "--from openspiel-egocentric" in reading.notes[0]
    assert parse_position(json.dumps(OPENSPIEL), form="openspiel-egocentric") == Board("3445")


def test_an_arena_replay():
    assert parse_position(arena("3030313")).moves == Board("4141424").moves
    assert parse_position(arena("30").replace('"name"', '"title"')) == Board("41")
    assert read_position(arena("303", [{}, {"status": "TIMEOUT"}])).forfeit == "TIMEOUT"
    with pytest.raises(FourplyError, match="not of Connect Four"):
        parse_position(arena("30", game="chess"))
    with pytest.raises(FourplyError, match="last board is not"):
        parse_position(arena("30", [{"observation": {"observationString": json.dumps(STATE)}}]))


@pytest.mark.slow
@pytest.mark.parametrize("moves", ["4", "414142", "41414", "4141424"])
def test_what_openspiel_writes(moves):
    pyspiel = peer("pyspiel")
    state = pyspiel.load_game("connect_four", {"egocentric_obs_tensor": True}).new_initial_state()
    for column in moves:
        state.apply_action(int(column) - 1)
    tensor = str(state.observation_tensor(len(moves) % 2))
    assert parse_position(state.to_json()) == Board(moves)
    assert parse_position(tensor, form="openspiel-egocentric") == Board(moves)
    if len(moves) % 2:
        assert parse_position(str(state.observation_tensor(0))) == Board(moves)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("actions", "settings", "board", "forfeit"),
    [
        ([3, 0, 3, 0, 3, 1, 3], {}, Board("4141424"), None),
        ([3, 0, 3, 9], {}, Board("414"), "INVALID"),
        ([3, 0], {}, Board("41"), "ERROR"),
        ([3], {"strictMode": True, "initialActions": [1, 1]}, Board("224"), "ERROR"),
        ([7, -1], {"openSpielGameParameters": {"columns": 8}}, Board("8", width=8), "INVALID"),
    ],
)
def test_what_the_game_arena_writes(actions, settings, board, forfeit):
    peer("pyspiel")
    game = peer("kaggle_environments").make("open_spiel_connect_four", settings)
    left = list(actions)

    def agent(seen):
        return {"submission": left.pop(0) if seen.get("observationString") else -1}

    game.run([agent, agent])
    reading = read_position(json.dumps(game.toJSON()))
    assert parse_position(json.dumps(game.steps[-1][0].observation)) == board
    assert (reading.board, reading.board.moves, reading.forfeit) == (board, board.moves, forfeit)
