"""A position in each form, as the readers take it back."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from fourply.formats.boards import layouts
from fourply.formats.boards.grids import rows_of
from fourply.formats.forms import Form
from fourply.formats.moves import move_string
from fourply.formats.replays import kaggle_rules, replay_of
from fourply.game.board import Board
from fourply.game.player import Player

VERSION = 1  # of the tables, JSON Lines and arrays that are Fourply's own
NO_MOVE = -99  # in place of the score of a column that cannot be played, as Kaggle's set has it

TABLE_HEADER = "moves,ordered,width,height,connect,version"
WITH_SCORE = (Form.TEST_SET, Form.UCI, Form.KAGGLE_1K)
WITH_MOVES = (Form.MOVES, Form.TEST_SET, Form.KAGGLE_REPLAY, Form.OPENSPIEL_HISTORY)


class ScoredBoard(NamedTuple):
    """A board to write, with the scores that its form needs."""

    board: Board
    ordered: bool = True
    score: int = 0
    columns: Mapping[int, int] = {}

    def scores(self, missing: Any) -> list[Any]:
        return [self.columns.get(column, missing) for column in range(1, self.board.width + 1)]


def text_of(position: ScoredBoard, form: Form) -> str:
    """One line, or for a diagram several.

    >>> text_of(ScoredBoard(Board("4453")), Form.OPENSPIEL_HISTORY)
    '{"history": [3, 3, 4, 2], "rows": 6, "columns": 7, "x_in_row": 4}'
    """
    written = _WRITERS[form](position)
    return written if isinstance(written, str) else json.dumps(written)


def moves_text(board: Board) -> str:
    """The empty board is `[]`, since a file's blank lines are passed over."""
    return move_string(board) or "[]"


def own_fields(position: ScoredBoard) -> dict[str, object]:
    board = position.board
    rules = {"width": board.width, "height": board.height, "connect": board.connect}
    return {"moves": move_string(board), "ordered": position.ordered, **rules, "version": VERSION}


def _table_row(position: ScoredBoard) -> str:
    # The moves are spaced, or a spreadsheet would round them as one long number.
    moves = " ".join(map(str, position.board.moves)) or "[]"
    return ",".join(map(str, {**own_fields(position), "moves": moves}.values())).lower()


def _course(position: ScoredBoard) -> str:
    empty = " " if position.board.height > 1 else "."  # or the empty board would be a blank line
    return "|".join("".join(cell or empty for cell in row) for row in rows_of(position.board))


def _kaggle(position: ScoredBoard) -> dict[str, object]:
    board = position.board
    seen = {"board": layouts.kaggle_cells(board), "mark": 1 + board.ply % 2}
    return {**seen, "configuration": kaggle_rules(board)}


def _kaggle_1k(position: ScoredBoard) -> dict[str, object]:
    board = position.board
    rules = {} if (board.width, board.height, board.connect) == (7, 6, 4) else kaggle_rules(board)
    scores = {"score": position.score, "move score": position.scores(NO_MOVE)}
    return {"board": layouts.kaggle_cells(board), **scores, **rules}


def _pettingzoo(position: ScoredBoard) -> dict[str, object]:
    mask = [int(cell is None) for cell in rows_of(position.board)[0]]
    return {"observation": layouts.pettingzoo_planes(position.board), "action_mask": mask}


def _egocentric(position: ScoredBoard) -> dict[str, object]:
    """As the mover sees it, which OpenSpiel makes: the opponent, the mover, and empty."""
    x, o, empty = layouts.openspiel_tensor(position.board)
    planes = [o, x, empty] if position.board.to_move is Player.X else [x, o, empty]
    return {"observation": planes, "egocentric_obs_tensor": True}


def _history(position: ScoredBoard) -> dict[str, object]:
    board = position.board
    rules = {"rows": board.height, "columns": board.width, "x_in_row": board.connect}
    return {"history": [column - 1 for column in board.moves], **rules}


def _uci(position: ScoredBoard) -> str:
    for_x = position.score if position.board.to_move is Player.X else -position.score
    outcome = "win" if for_x > 0 else "loss" if for_x < 0 else "draw"
    return ",".join([*layouts.uci_cells(position.board), outcome])


_WRITERS: dict[Form, Callable[[ScoredBoard], object]] = {
    Form.MOVES: lambda position: moves_text(position.board),
    Form.TEST_SET: lambda position: f"{moves_text(position.board)} {position.score}",
    Form.TABLE: _table_row,
    Form.JSON: own_fields,
    Form.DIAGRAM: lambda position: str(position.board),
    Form.COURSE: _course,
    Form.KAGGLE: _kaggle,
    Form.KAGGLE_REPLAY: lambda position: replay_of(position.board),
    Form.KAGGLE_1K: _kaggle_1k,
    Form.PETTINGZOO: _pettingzoo,
    Form.OPENSPIEL: lambda position: layouts.openspiel_tensor(position.board),
    Form.OPENSPIEL_EGOCENTRIC: _egocentric,
    Form.OPENSPIEL_HISTORY: _history,
    Form.UCI: _uci,
}
