import random

import numpy as np
import pytest
from peers import peer
from strategies import random_game

from fourply import Board, Engine, FourplyError, Heuristic
from fourply.adapters.pettingzoo import board_of, observation_of, policy

AGENTS = ("player_0", "player_1")
REWARDS = {"X": [1, -1], "O": [-1, 1], None: [0, 0]}
WON_WHEN_FULL = Board("211131416572345677654327654322345677654321")
DRAWN = Board("1212", width=2, height=2)


@pytest.fixture
def env():
    peer("pygame")
    made = peer("pettingzoo").make("aec", "classic/connect_four-v3")
    made.reset()
    return made


@pytest.mark.slow
def test_whole_games_agree_move_by_move(env):
    rng, winners = random.Random(2), set()
    for caution in [0, 0.9, 1, 1] * 8:
        env.reset()
        for board in random_game(rng, caution=caution):
            if board.moves:
                env.step(board.moves[-1] - 1)
            assert env.agent_selection == AGENTS[board.ply % 2]
            for agent in AGENTS:
                seen = env.observe(agent)
                np.testing.assert_equal(observation_of(board, agent), seen)
                assert env.observation_space(agent).contains(observation_of(board, agent))
                assert board_of(seen, agent) == board
                assert (board.is_over and not board.winner) or board_of(seen) == board
                assert env.terminations[agent] == board.is_over
            np.testing.assert_equal(observation_of(board), env.last()[0])
            assert board_of(env.last()[0]["observation"]) == board
        assert [env.rewards[agent] for agent in AGENTS] == REWARDS[board.winner]
        winners.add(board.winner)
    assert winners == set(REWARDS)


def test_policies_play_the_engines_moves_to_the_end(env):
    presets = dict(zip(AGENTS, ("cells", "strong"), strict=True))
    policies = {agent: policy(f"{preset}@depth=4") for agent, preset in presets.items()}
    engines = {agent: Engine(Heuristic.load(preset)) for agent, preset in presets.items()}
    board = Board()
    for agent in env.agent_iter():
        assert board_of(env.last()[0]) == board
        action = policies[agent](env.last()[0])
        if not board.is_over:
            board = board.play(engines[agent].search(board, 4).move)
            assert action == board.moves[-1] - 1
        env.step(action)
    assert board.is_over
    assert not env.agents


@pytest.mark.parametrize("board", [WON_WHEN_FULL, Board("1212121"), Board("71212121")])
@pytest.mark.parametrize("mask", [[0] * 7, [1] * 7])
def test_a_won_board_is_read_whatever_the_mask(board, mask):
    for side in "XO":
        assert board_of(observation_of(board, side) | {"action_mask": mask}) == board


@pytest.mark.parametrize("board", [WON_WHEN_FULL, DRAWN, Board("1212121")])
def test_a_policy_passes_once_the_game_is_over(board):
    assert [policy("random")(observation_of(board, side)) for side in "XO"] == [None, None]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([observation_of(DRAWN)], "Say whose"),
        ([np.array([[[1, 0]], [[0, 0]]])], "floating"),
        ([observation_of(Board()), "player_2"], "one of player_0"),
        ([{"board": []}], "env.observe"),
        ([np.zeros((6, 7))], "list of cells"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(FourplyError, match=message):
        board_of(*arguments)
