"""Positions that other programs got wrong, in every search."""

from functools import partial

import pytest

import fourply as fp
from fourply import course

SEARCHES = {
    "minimax": fp.minimax,
    "alphabeta": fp.alphabeta,
    "strict": partial(fp.alphabeta, cut_on_equal=False),
    "deepen": lambda board, heuristic, depth: fp.deepen(board, heuristic, depth=depth),
    "engine": lambda board, heuristic, depth: fp.Engine(heuristic).search(board, depth),
}
LAST_CELL_WINS = "211131416572345677654327654322345677654321"


@pytest.fixture(params=[fp.Heuristic.load("cells"), fp.Heuristic()], ids=["cells", "zero"])
def heuristic(request):
    return request.param


@pytest.fixture(params=[*SEARCHES, "course"])
def choose_move(request, heuristic):
    if request.param == "course":
        return lambda board, depth: course.ab_minimax(board, board.to_move, heuristic, depth)
    return lambda board, depth: SEARCHES[request.param](board, heuristic, depth).move


@pytest.mark.parametrize(
    ("moves", "depth", "right"),
    [
        pytest.param("445566", 3, {3, 7}, id="wins at once"),
        pytest.param("4255414", 4, {4}, id="resists a forced loss"),
        pytest.param("21212", 2, {2}, id="does not take a bound for a tie"),
        pytest.param("445", 4, {3, 6}, id="does not choose among tied bounds"),
        pytest.param("12121", 2, {1}, id="evaluates for the right side"),
        pytest.param("44556", 4, {1, 2, 3, 4, 5, 6, 7}, id="moves when every move loses"),
        pytest.param("111111", 2, {2, 3, 4, 5, 6, 7}, id="avoids a full first column"),
        pytest.param("444444", 2, {1, 2, 3, 5, 6, 7}, id="avoids a full middle column"),
    ],
)
def test_move(choose_move, moves, depth, right):
    assert choose_move(fp.Board(moves), depth) in right


@pytest.mark.parametrize("name", SEARCHES)
@pytest.mark.parametrize("moves", [LAST_CELL_WINS, "76655454414"], ids=["last cell", "edge"])
def test_the_winning_move_is_seen_as_a_win(name, heuristic, moves):
    result = SEARCHES[name](fp.Board(moves[:-1]), heuristic, 3)
    assert (result.value, result.line) == (10**12 - len(moves), (int(moves[-1]),))


@pytest.mark.parametrize("name", SEARCHES)
def test_a_line_round_the_edge_is_not_seen_as_a_win(name):
    assert SEARCHES[name](fp.Board("112277"), fp.Heuristic(), 1).value == 0
    assert SEARCHES[name](fp.Board("112276"), fp.Heuristic(), 1).value == 0


@pytest.mark.parametrize(
    ("board", "depth", "message"),
    [
        (fp.Board("76655454414"), 2, "game is over: X won"),
        (fp.Board(LAST_CELL_WINS), 2, "game is over: O won"),
        (fp.Board("12", width=2, height=1), 2, "game is over: it was drawn"),
        *[(fp.Board(), depth, "depth must be a whole number") for depth in (0, -1, 2.5, "3", True)],
    ],
)
@pytest.mark.parametrize("heuristic", [fp.Heuristic()], ids=["zero"])
def test_nothing_to_search(choose_move, board, depth, message):
    with pytest.raises(fp.FourplyError, match=message):
        choose_move(board, depth)


@pytest.mark.parametrize("name", SEARCHES)
def test_a_move_string_is_not_a_board(name):
    with pytest.raises(fp.FourplyError, match="Expected a Board"):
        SEARCHES[name]("4453", fp.Heuristic(), 2)
