import pytest
from entrants import python_spec

from fourply import Board
from fourply.players.bot import make_bot
from fourply.players.kaggle import configuration_of, observation_of
from fourply.players.python_file import IllegalChoiceError, NonIntegerChoiceError


def test_the_observation_runs_from_the_top_left():
    seen, rules = observation_of(Board("117")), configuration_of(Board(width=8, connect=5))
    assert {index: mark for index, mark in enumerate(seen.board) if mark} == {35: 1, 28: 2, 41: 1}
    assert (seen.mark, seen["step"], len(seen["board"])) == (2, 3, 42)
    assert (rules.rows, rules["columns"], rules.inarow) == (6, 8, 5)
    assert not hasattr(seen, "grid")


@pytest.mark.parametrize(
    "source",
    [
        "def agent(observation, configuration): return configuration.columns - 5",
        "def agent(o): return o['mark'] + 1",
        "def agent(*arguments): return len(arguments)",
        "def agent(a, b): return 2\ndef helper(obs, column): return 0",
        "def agent(obs, config): return 0\ndef act(obs, config): return agent(obs, config) + 2",
        "def eval_fn(grid): return 2\ndef my_agent(obs, conf): return eval_fn(obs.board)",
    ],
)
def test_the_agent_is_found_and_counts_from_0(source):
    assert make_bot(python_spec(source)).choose(Board()).move == 3


@pytest.mark.parametrize(
    ("answer", "error"),
    [(0, IllegalChoiceError), (7, IllegalChoiceError), (None, NonIntegerChoiceError)],
)
def test_a_bad_answer_is_told_in_the_agents_own_columns(answer, error):
    with pytest.raises(error, match=f"returned {answer}.*columns 1, 2, 3, 4, 5, 6, as"):
        make_bot(python_spec(f"def agent(obs, conf): return {answer}")).choose(Board("111111"))
