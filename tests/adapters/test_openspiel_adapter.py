import random
import subprocess
import sys

import numpy as np
import pytest
from peers import peer
from strategies import random_game

from fourply import Board, Engine, FourplyError, Heuristic
from fourply.adapters import openspiel
from fourply.formats.boards.grids import rows_of
from fourply.formats.boards.layouts import openspiel_tensor, rows_from_openspiel

RETURNS = {"X": [1, -1], "O": [-1, 1], None: [0, 0]}


def game_of(width=7, height=6, connect=4, **more):
    rules = {"columns": width, "rows": height, "x_in_row": connect, **more}
    return peer("pyspiel").load_game("connect_four", rules)


@pytest.mark.parametrize("rules", [(7, 6, 4), (4, 4, 4), (5, 4, 3), (9, 7, 5), (12, 3, 4)])
def test_whole_games_agree_move_by_move(rules):
    game, rng = game_of(*rules), random.Random(3)
    for caution in [0, 0.9, 1] * 4:
        state = game.new_initial_state()
        for board in random_game(rng, *rules, caution=caution):
            if board.moves:
                state.apply_action(board.moves[-1] - 1)
            read, written = openspiel.board_of(state), openspiel.state_of(board)
            assert (read, read.moves) == (board, board.moves)
            assert (written.to_json(), written.history()) == (state.to_json(), state.history())
            assert state.legal_actions() == [column - 1 for column in board.legal_moves]
            assert state.is_terminal() == board.is_over
            tensor = state.observation_tensor(0)
            assert np.ravel(openspiel_tensor(board)).tolist() == tensor
            assert rows_from_openspiel(tensor, *rules[:2]) == rows_of(board)
        assert state.returns() == RETURNS[board.winner]


def test_a_state_without_its_history_is_read_from_its_cells():
    game = game_of(egocentric_obs_tensor=True)
    state = game.new_initial_state(openspiel.state_of(Board("4453")).to_json())
    assert openspiel.board_of(state) == Board("4453")
    state.apply_action(0)
    assert openspiel.board_of(state) == Board("44531")


@pytest.mark.parametrize("rules", [(7, 6, 4), (6, 5, 4), (5, 4, 3)])
@pytest.mark.parametrize("opening", [[], [0, 1]])
def test_bots_play_the_engines_moves_under_openspiels_own_referee(rules, opening):
    state = game_of(*rules).new_initial_state()
    for action in opening:
        state.apply_action(action)
    bots = [openspiel.bot("cells@depth=3"), openspiel.bot("strong@depth=3")]
    returns = peer("pyspiel").evaluate_bots(state, bots, 0)
    engines = [Engine(Heuristic.load(preset)) for preset in ("cells", "strong")]
    board = Board([a + 1 for a in opening], width=rules[0], height=rules[1], connect=rules[2])
    while not board.is_over:
        board = board.play(engines[board.ply % 2].search(board, 3).move)
    assert state.history() == [move - 1 for move in board.moves]
    assert returns == RETURNS[board.winner]


def test_another_game_is_refused():
    for other in (peer("pyspiel").load_game("tic_tac_toe").new_initial_state(), "4453"):
        with pytest.raises(FourplyError, match="Expected a state of OpenSpiel's connect_four"):
            openspiel.board_of(other)


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(FourplyError, match="pip install open-spiel"):
        openspiel.state_of(Board())


def test_importing_the_adapters_loads_no_peer():
    code = "import sys; from fourply.adapters import kaggle, openspiel, pettingzoo"
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"])
    heavy = {"kaggle_environments", "pettingzoo", "pyspiel", "numpy", "numba"}
    assert not heavy & set(loaded.decode().split())
