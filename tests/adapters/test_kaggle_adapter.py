import random

import pytest
from peers import peer
from strategies import random_game

from fourply import Board, Engine, FourplyError, Heuristic
from fourply.adapters import kaggle
from fourply.adapters.export.submission import submission_for
from fourply.players.spec import parse_player

RULES = [(7, 6, 4), (4, 4, 4), (5, 4, 3), (9, 7, 5), (12, 3, 4)]
REWARDS = {"X": [1, -1], "O": [-1, 1], None: [0, 0]}


def environment(width=7, height=6, connect=4, **more):
    rules = {"columns": width, "rows": height, "inarow": connect, **more}
    return peer("kaggle_environments").make("connectx", rules, debug=True)


def replayed(env, rules):
    """The boards of a finished episode, from its actions alone."""
    boards = [Board(**dict(zip(("width", "height", "connect"), rules, strict=True)))]
    for step in env.steps[1:]:
        boards.append(boards[-1].play(step[boards[-1].ply % 2].action + 1))
    assert [agent.status for agent in env.state] == ["DONE", "DONE"]
    assert boards[-1].is_over
    assert [agent.reward for agent in env.state] == REWARDS[boards[-1].winner]
    return boards


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_whole_games_agree_move_by_move(rules):
    env, rng = environment(*rules), random.Random(1)
    for caution in (0, 0, 0.9, 1, 1):
        env.reset()
        for board in random_game(rng, *rules, caution=caution):
            if board.moves:
                action = board.moves[-1] - 1
                env.step([action, None] if board.ply % 2 else [None, action])
            seen, ours = env.state[0].observation, kaggle.observation_of(board)
            assert kaggle.board_of(seen, env.configuration) == board
            assert (ours.board, ours.step, board.is_over) == (seen.board, seen.step, env.done)
            if not env.done:
                (mover,) = (agent for agent in env.state if agent.status == "ACTIVE")
                assert ours.mark == mover.observation.mark
        assert [agent.reward for agent in env.state] == REWARDS[board.winner]
    assert kaggle.configuration_of(board).items() <= env.configuration.items()


@pytest.mark.parametrize("rules", [(7, 6, 4), (6, 5, 4), (7, 7, 7)])
def test_an_agent_and_an_exported_file_play_the_engines_moves(rules, tmp_path):
    path = tmp_path / "submission.py"
    path.write_text(submission_for(parse_player("strong@depth=3")))
    engine = Engine(Heuristic.load("strong"))
    for turn in (1, -1):
        env = environment(*rules)
        env.run([kaggle.agent("strong@depth=3"), str(path)][::turn])
        *unfinished, last = replayed(env, rules)
        assert last.moves == tuple(engine.search(board, 3).move for board in unfinished)


@pytest.mark.parametrize("rules", [(7, 6, 1), (4, 5, 2), (3, 2, 9), (1, 1, 1), (23, 2, 3)])
def test_an_exported_file_plays_by_rules_that_a_board_cannot_have(rules, tmp_path):
    path = tmp_path / "submission.py"
    path.write_text(submission_for(parse_player("strong@depth=3")))
    env = environment(*rules)
    env.run([str(path), str(path)])
    assert [agent.status for agent in env.state] == ["DONE", "DONE"]
    if rules[2] <= 2:  # the first player cannot be stopped
        assert (len(env.steps), env.state[0].reward) == (2 * rules[2], 1)


@pytest.mark.parametrize("player", ["random", "level-3", "cells@nodes=200", "mine.py"])
def test_any_spec_plays_and_a_seed_repeats_it(player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("def player(board, side):\n    return board.legal_moves[-1]")
    games = []
    for _ in range(2):
        env = environment()
        env.run([kaggle.agent(player, seed=5), kaggle.agent("random", seed=6)])
        games.append(replayed(env, (7, 6, 4))[-1].moves)
    assert games[0] == games[1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kaggle.board_of({"mark": 2}), r"env.state\[0\].observation"),
        (lambda: kaggle.board_of({"board": [0] * 20}), "20 cells"),
        (lambda: kaggle.board_of({"board": [1] + [0] * 41}), "floating"),
        (lambda: kaggle.agent("strnog"), "Did you mean 'strong'"),
        (lambda: kaggle.agent(Heuristic()), "A player is a spec"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(FourplyError, match=message):
        call()
