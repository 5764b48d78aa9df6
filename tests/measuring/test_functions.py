"""`fp.match`, `fp.accuracy` and `fp.review`, with players that live in memory."""

import random
import threading
import traceback
from functools import partial

import numpy as np
import pytest

import fourply as fp
from fourply import course
from fourply.measuring import accuracy as measuring_accuracy

OPENINGS = ["44", "17"]
SMALL = {"width": 5, "height": 4}


def leftmost(board, player):
    assert player == board.to_move
    return board.legal_moves[0]


def leftmost_of_all(boards):
    return (boards[:, 0] == 0).argmax(axis=1) + 1


class Network:
    def __init__(self):
        self.unpicklable, self.threads = threading.Lock(), set()

    def __call__(self, board, player):
        self.threads.add(threading.get_ident())
        return np.int64(board.legal_moves[0])

    def act(self, board, player):
        return self(board, player)


def in_a_match(player):
    return fp.match(player, leftmost, openings=OPENINGS, seed=1)


def on_positions(player):
    return fp.accuracy(player, count=30)


def test_any_callable_plays_in_the_callers_thread():
    network = Network()
    players = {
        "leftmost": partial(leftmost),
        "lambda": lambda board, player, spare=None: np.array(board.legal_moves[0]),
        "Network": network,
        "act": network.act,
    }
    expected = [game.moves for game in in_a_match(leftmost).games]
    assert expected[2].startswith("17" + "11111" + "222222" + "333333")
    for name, player in players.items():
        assert [game.moves for game in in_a_match(player).games] == expected
        assert on_positions(player).player == name
    assert network.threads == {threading.get_ident()}


def test_a_heuristic_plays_as_its_spec_does():
    cells = fp.Heuristic.load("cells")
    by_spec, by_object = (
        fp.accuracy("cells@depth=2", count=30),
        fp.accuracy(cells, count=30, depth=2),
    )
    assert by_object.to_dict() == by_spec.to_dict() | {"player": "heuristic"}
    result = fp.match(cells, "cells@depth=2", openings=OPENINGS, depth=2)
    assert result.games[0].moves == result.games[1].moves
    assert result.pair_counts == (0, 0, 2, 0, 0)


@pytest.mark.parametrize("measure", [in_a_match, on_positions])
def test_an_exception_reaches_its_author(measure):
    def broken(board, player):
        return {}["weights"]

    with pytest.raises(KeyError) as caught:
        measure(broken)
    shown = "".join(traceback.format_exception(caught.value))
    assert 'return {}["weights"]' in shown
    assert "Fourply had called broken(Board('" in shown


@pytest.mark.parametrize("measure", [in_a_match, on_positions])
@pytest.mark.parametrize(
    ("player", "complaint"),
    [
        (course.simple_eval, r"simple_eval takes three .* fp.alphabeta\(board, eval_fn, 4\).move"),
        (leftmost_of_all, "give fp.accuracy its layout"),
        (lambda board, player: board.legal_moves[0] - 1, "returned 0.* add 1"),
        (lambda board, player: 9, "returned 9. It must return one of the columns 1, 2"),
        (lambda board, player: None, "returned None. .* as an int"),
        (lambda board, player: 4.0, r"returned 4\.0. .* as an int"),
        (lambda board, player: True, "returned True. .* as an int"),
        (lambda board, player: np.arange(7), "returned array.* as an int"),
        (np.ones(30, int), "moves chosen beforehand"),
        (None, "A player is a spec"),
        ("strnog", "Did you mean 'strong'"),
    ],
)
def test_a_player_that_will_not_do(measure, player, complaint):
    with pytest.raises(fp.FourplyError, match=complaint):
        measure(player)


def test_a_full_column_is_an_error_and_not_a_forfeit():
    with pytest.raises(fp.ColumnFullError, match=r"lambda\(Board\('111111'\), 'X'\) returned 1"):
        fp.match(lambda board, player: 1, leftmost, openings=["111111"])


def test_a_seed_repeats_a_random_function_and_leaves_the_generators_alone():
    def erratic(board, player):
        return random.choice([np.random.choice(board.legal_moves), board.legal_moves[0]])

    def next_numbers(between):
        random.seed(5)
        np.random.seed(5)
        between()
        return random.random(), np.random.random()

    assert in_a_match(erratic) == in_a_match(erratic)
    assert on_positions(erratic) == on_positions(erratic) != fp.accuracy(erratic, count=30, seed=1)
    untouched = next_numbers(lambda: None)
    assert next_numbers(lambda: (in_a_match(erratic), on_positions(erratic))) == untouched


def test_a_batch_is_scored_as_its_moves_are_one_by_one(capfd):
    given = []
    result = fp.accuracy(lambda a: given.append(a) or leftmost_of_all(a), layout="kaggle", count=30)
    assert result.to_dict() == on_positions(leftmost).to_dict() | {"player": "lambda"}
    (array,) = given
    assert fp.from_array(array, "kaggle") == list(result.boards)
    as_a_column = fp.accuracy(lambda a: leftmost_of_all(a)[:, None], layout="mover", count=30)
    assert as_a_column == result
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("player", "complaint"),
    [
        (lambda a: leftmost_of_all(a) - 1, "column 0 at index 0.* add 1"),
        (lambda a: 6 - (a[:, 0, ::-1] == 0).argmax(axis=1), "add 1"),  # from 0, with no 0 in it
        (lambda a: [4] * len(a), "That column is full"),
        (lambda a: [8] * len(a), "from 1 to 7"),
        (lambda a: a[:, 0] * 1.0, r"shape \(200, 7\).*argmax"),
        (lambda a: [4], r"shape \(1,\).* each of the 200 boards"),
        (lambda a: leftmost_of_all(a) * 1.0, "float64"),
        (lambda a: None, "returned None"),
        (leftmost, "leave the layout out"),
        (fp.Heuristic(), "leave the layout out"),
    ],
)
def test_a_batch_that_will_not_do(player, complaint):
    with pytest.raises(fp.FourplyError, match=complaint):
        fp.accuracy(player, layout="mover", count=200)


def test_positions_are_labelled_once(monkeypatch):
    boards, labelled, label = on_positions(leftmost).boards, [], measuring_accuracy.label
    late = [board for board in boards if board.ply > 24]
    monkeypatch.setattr(measuring_accuracy, "label", lambda *a: labelled.append(a) or label(*a))
    first, second = (fp.accuracy(leftmost, positions=iter(late)) for _ in range(2))
    assert first == second
    assert (first.boards, len(labelled)) == (tuple(late), 1)


def test_another_board_size():
    solver = fp.Solver(threads=1, table_mb=1)
    result = fp.accuracy(lambda board, player: solver.best_move(board), games=4, **SMALL)
    assert result.best_move.share == 1
    assert {(board.width, board.height) for board in result.boards} == {(5, 4)}
    played = fp.match(leftmost, "random", 2, seed=1, connect=3, **SMALL)
    assert all(fp.Board(game.moves, connect=3, **SMALL).is_over for game in played.games)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (partial(fp.accuracy, leftmost, connect=7), "needs lines of 3 to 6"),
        (partial(fp.accuracy, leftmost, width=13, height=9), "at most 128"),
        (partial(fp.accuracy, leftmost, positions=["4"], games=1), "only one"),
        (partial(fp.accuracy, leftmost, positions=["4", "49"]), r"positions\[1\]: Move 2"),
        (partial(fp.accuracy, leftmost, positions=[fp.Board(**SMALL)]), "give its width"),
        (partial(fp.accuracy, leftmost, positions=np.zeros((2, 6, 7))), "from_array"),
        (partial(fp.accuracy, leftmost, positions=[]), "is empty"),
        (partial(fp.accuracy, leftmost, positions="absent.txt"), "Cannot read absent.txt"),
        (partial(fp.match, leftmost, leftmost, 0), "number of pairs"),
        (partial(fp.match, leftmost, leftmost, 3, openings=OPENINGS), "only 2"),
        (partial(fp.match, leftmost, leftmost, openings="44"), "a list such as"),
        (partial(fp.match, leftmost, leftmost, seed=1.5), "The seed"),
        (partial(fp.review, fp.Board()), "no moves to review"),
        (partial(fp.review, str(fp.Board("4453"))), "not the order"),
        (partial(fp.review, "absent.json"), "Cannot read absent.json"),
        (partial(fp.review, 4453), 'such as "4453"'),
    ],
)
def test_bad_arguments(call, complaint):
    with pytest.raises(fp.FourplyError, match=complaint):
        call()


def test_an_empty_file_of_positions_is_named(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(fp.FourplyError, match=r"mine\.txt has no positions"):
        fp.accuracy(leftmost, positions=tmp_path / "mine.txt")


def test_a_game_is_reviewed_however_it_is_given(tmp_path):
    game = fp.match(leftmost, "random", openings=["3"], seed=2, **SMALL).games[0]
    board, file = fp.Board(game.moves, **SMALL), tmp_path / "game"
    file.write_text(game.moves)
    review = fp.review(board)
    assert tuple(ply.column for ply in review.plies) == board.moves
    assert fp.review(game) == review  # it knows its size
    for given in (game.moves, board.moves, np.array(board.moves), file, str(file)):
        assert fp.review(given, **SMALL) == review


def leftmost_agent(obs, config):
    assert obs.mark == 1 + obs.step % 2
    return next(column for column in range(config.columns) if obs.board[column] == 0)


class Agent:
    def __call__(self, observation, configuration):
        return leftmost_agent(observation, configuration)


@pytest.mark.parametrize("agent", [leftmost_agent, Agent(), Agent().__call__])
def test_a_kaggle_agent_in_memory_counts_its_columns_from_0(agent):
    def games(player):
        played = fp.match(player, leftmost, openings=OPENINGS, width=8, height=7, seed=1)
        return [game.moves for game in played.games]

    assert games(agent) == games(leftmost)
    assert on_positions(agent).mistakes == on_positions(leftmost).mistakes


def test_an_agents_illegal_move_is_told_in_its_own_columns():
    with pytest.raises(fp.NoSuchColumnError, match=r"Kaggle agent.* 0, 1, 2, 3, 4, 5, 6, as an"):
        in_a_match(lambda obs, config: 7)
    with pytest.raises(fp.ColumnFullError, match=r"returned 0.*as an int\.$"):
        fp.match(lambda obs, config: 0, leftmost, openings=["111111"])


def test_accuracy_says_what_it_left_out_and_why_a_file_gave_no_move(tmp_path, caplog):
    file = tmp_path / "mine.py"
    file.write_text("def player(board, side):\n    return 1 // 0\n")
    result = fp.accuracy(file, positions=["4", "44", "44", "445"], threads=1)
    assert result.faults == result.positions < 4
    assert f"Left out {4 - result.positions} of 4 positions" in caplog.text
    assert "ZeroDivisionError" in caplog.text


def test_boards_with_a_layout_are_told_to_leave_it_out():
    with pytest.raises(fp.FourplyError, match="need no layout"):
        fp.Solver().analyse_many([fp.Board("4453")], "mover")
