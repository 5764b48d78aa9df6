import random

import numpy as np
import pytest
from peers import peer
from strategies import random_game

import fourply as fp
from fourply import Board

pytestmark = pytest.mark.filterwarnings("ignore:Assuming that plane 0")

# `121` on a board 3 wide and 2 high, with O to move.
SMALL = {
    "kaggle": [[1, 0, 0], [1, 2, 0]],
    "signed": [[1, 0, 0], [1, -1, 0]],
    "mover": [[-1, 0, 0], [-1, 1, 0]],
    "pettingzoo": [[[0, 1], [0, 0], [0, 0]], [[0, 1], [1, 0], [0, 0]]],
    "openspiel": [[[1, 0, 0], [1, 0, 0]], [[0, 1, 0], [0, 0, 0]], [[0, 0, 1], [0, 1, 1]]],
}


def games(count, *rules):
    rng = random.Random(5)
    return [list(random_game(rng, *rules, caution=number % 2)) for number in range(count)]


@pytest.mark.parametrize("layout", SMALL)
def test_one_board_in_each_layout_and_type(layout):
    board = Board("121", width=3, height=2)
    array = fp.to_array(board, layout)
    assert (array.tolist(), array.dtype) == (SMALL[layout], np.int8)
    for dtype in (np.int8, np.int64, np.float16, np.float32):
        assert fp.from_array(array.astype(dtype), layout) == board
    assert fp.from_array(SMALL[layout], layout) == board
    assert fp.from_array([SMALL[layout]], layout) == [board]


@pytest.mark.parametrize("layout", SMALL)
@pytest.mark.parametrize("rules", [(7, 6, 4), (2, 3, 3), (3, 2, 3), (1, 1, 4), (11, 9, 5)])
def test_many_boards_come_back(layout, rules):
    boards = games(1, *rules)[0][::-3]
    assert fp.from_array(fp.to_array(iter(boards), layout), layout, connect=rules[2]) == boards


@pytest.mark.parametrize("layout", SMALL)
def test_flat_boards_and_no_boards(layout):
    boards = [Board("445"), Board("12")]
    flat = fp.to_array(boards, layout).reshape(2, -1)
    assert (fp.from_array(flat, layout), fp.from_array(flat[0], layout)) == (boards, boards[0])
    assert fp.from_array(fp.to_array([], layout), layout) == fp.from_array([], layout) == []


def test_a_mirrored_board_is_the_array_flipped():
    for board in games(1, 11, 4, 5)[0][::5]:
        flipped = fp.to_array(board, "kaggle")[:, ::-1]
        assert fp.to_array(board.mirrored(), "kaggle").tolist() == flipped.tolist()
        assert repr(board.mirrored().mirrored()) == repr(board)


@pytest.mark.parametrize(
    ("array", "layout", "message"),
    [
        ([[[0, 0]], [[0, -1]]], "kaggle", "index 1: The cell in column 2, row 1 holds -1"),
        ([[0.5, 0]], "signed", "holds 0.5"),
        ([[np.nan, 0]], "signed", "holds nan"),
        (np.array([[255, 1]], np.uint8), "signed", "holds 255"),
        ([[[1, 1]]], "pettingzoo", r"holds \[1, 1\]"),
        ([[[1], [0]]], "kaggle", "index 0: .* floating.* upside down"),
        ([[1, 1]], "kaggle", "counts are impossible"),
        ([[1, 0]], "mover", "swapped.* 1 is the side to move"),
        ([[[1, 0]]], "pettingzoo", "not to move"),
        (np.zeros((6, 7, 3)), "pettingzoo", r"shape is \(6, 7, 3\)"),
        (np.zeros(41), "kaggle", r"shape is \(41,\)"),
        (np.zeros(2, [("board", "i1")]), "kaggle", "has the fields board"),
        ([[0, 0], [0]], "kaggle", "not equally long"),
        ("4453", "kaggle", "array of numbers"),
        ([[0]], "Kagle", "Did you mean 'kaggle'"),
    ],
)
def test_a_bad_array_says_why(array, layout, message):
    with pytest.raises(fp.FourplyError, match=message):
        fp.from_array(array, layout)


@pytest.mark.parametrize(
    ("boards", "message"),
    [("4453", "Expected a Board"), ([Board(), 4], "Index 1"), ([Board(), Board(width=5)], "5x6")],
)
def test_bad_boards_say_why(boards, message):
    with pytest.raises(fp.FourplyError, match=message):
        fp.to_array(boards, "kaggle")


@pytest.mark.filterwarnings("error")
def test_bare_planes_warn_only_if_they_could_be_either_view():
    with pytest.warns(UserWarning, match="Assuming that plane 0") as caught:
        fp.from_array(fp.to_array(Board("45"), "pettingzoo"), "pettingzoo")
    assert caught[0].filename == __file__
    for boards in (Board(), Board("4"), Board("44"), [Board("45"), Board("44")]):
        assert fp.from_array(fp.to_array(boards, "pettingzoo"), "pettingzoo") == boards


@pytest.mark.slow
@pytest.mark.filterwarnings("error:Assuming that plane 0")
def test_pettingzoo_agrees_and_the_waiting_player_is_refused():
    peer("pygame")
    env = peer("pettingzoo").make("aec", "classic/connect_four-v3")
    for game in games(6):
        env.reset()
        seen = []
        for board in game[:-1]:
            if board.moves:
                env.step(board.moves[-1] - 1)
            seen.append(env.observe(f"player_{board.ply % 2}"))
            with pytest.raises(fp.FourplyError, match="not to move"):
                fp.from_array(env.observe(f"player_{1 - board.ply % 2}"), "pettingzoo")
        batch = {key: np.stack([each[key] for each in seen]) for key in seen[0]}
        assert np.array_equal(fp.to_array(game[:-1], "pettingzoo"), batch["observation"])
        assert fp.from_array(seen, "pettingzoo") == fp.from_array(batch, "pettingzoo") == game[:-1]
        assert fp.from_array(seen[2], "pettingzoo") == game[2]


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(7, 6), (5, 8)])
def test_openspiel_agrees(width, height):
    rules = peer("pyspiel").load_game("connect_four", {"columns": width, "rows": height})
    for game in games(4, width, height):
        state, tensors = rules.new_initial_state(), []
        for board in game:
            if board.moves:
                state.apply_action(board.moves[-1] - 1)
            tensors.append(state.observation_tensor(board.ply % 2))
        shaped = np.reshape(tensors, (-1, *rules.observation_tensor_shape()))
        assert np.array_equal(fp.to_array(game, "openspiel"), shaped)
        assert fp.from_array(tensors if width == 7 else shaped, "openspiel") == game


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(7, 6), (5, 8)])
def test_kaggle_agrees(width, height):
    env = peer("kaggle_environments").make("connectx", {"columns": width, "rows": height})
    for game in games(2, width, height):
        cells = [list(env.reset()[0].observation.board)]
        cells += [list(env.step([move - 1] * 2)[0].observation.board) for move in game[-1].moves]
        shaped = np.reshape(cells, (-1, height, width))
        assert np.array_equal(fp.to_array(game, "kaggle"), shaped)
        assert fp.from_array(cells if width == 7 else shaped, "kaggle") == game
