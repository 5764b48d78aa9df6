import pytest

import fourply as fp
from fourply import course
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player
from fourply.search.textbook import AlphaBeta, Minimax
from fourply.search.with_table import TableSearch
from fourply.support.classroom import LibraryLockedError, library_locked

BOARD = fp.Board("4453")
CALLS = {
    "minimax": lambda: fp.minimax(BOARD, course.simple_eval, 1),
    "alphabeta": lambda: fp.alphabeta([[1, 2], [3, 4]]),
    "deepen": lambda: fp.deepen(BOARD, course.simple_eval, depth=1),
    "deepen with a table": lambda: fp.deepen(BOARD, course.simple_eval, depth=1, table=True),
    "TableSearch": lambda: TableSearch(id, lambda board: board.legal_moves).run(BOARD, 1),
    "mcts": lambda: make_bot(parse_player("mcts@nodes=1")).choose(BOARD),
    "ab_minimax": lambda: course.create_ab_minimax_player(course.simple_eval, 1)(BOARD, "X"),
    "Minimax": lambda: Minimax(id, lambda board: board.legal_moves).run(BOARD, 1),
    "AlphaBeta": lambda: AlphaBeta(id, lambda board: board.legal_moves, max).run(BOARD, 1),
    "Engine": lambda: fp.Engine(fp.Heuristic()),
    "Solver": lambda: fp.Solver(threads=1, book=False, table_mb=1),
    "preset": lambda: fp.Heuristic.load("basic"),
}


@pytest.mark.parametrize("name", CALLS)
def test_it_refuses_only_while_locked(name):
    with pytest.raises(LibraryLockedError, match="Write your own"), library_locked():
        CALLS[name]()
    assert CALLS[name]() is not None


def test_weights_of_ones_own_still_work():
    with library_locked():
        assert fp.Heuristic({"middle-column": 2})(fp.Board("4"), "X", "O") == 2
