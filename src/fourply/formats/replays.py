"""Kaggle's ConnectX replays, in and out."""

from __future__ import annotations

from typing import Any

from fourply.formats.boards.layouts import kaggle_cells
from fourply.formats.forms import Form, Hints, Reading, quoted
from fourply.game.board import Board, history_of
from fourply.game.errors import IllegalMoveError
from fourply.game.player import PLAYERS
from fourply.support.errors import InputError

FORFEITS = {
    "INVALID": "chose a move that is not legal",
    "ERROR": "raised an error",
    "TIMEOUT": "ran out of time",
}
_ADVICE = "Is this a whole ConnectX replay?"


def read_replay(steps: Any, hints: Hints) -> Reading:
    """The idle player's action is recorded as 0, so each move is that of whoever was ACTIVE."""
    if not isinstance(steps, list) or not steps:
        raise InputError(f"The replay has no steps. {_ADVICE}")
    board = Board(width=hints.width, height=hints.height, connect=hints.connect)
    for number, step in enumerate(steps):
        if not isinstance(step, list) or [type(agent) for agent in step] != [dict, dict]:
            raise InputError(f"Step {number} of the replay does not have two players. {_ADVICE}")
        if number:
            mover = board.ply % 2
            if steps[number - 1][mover].get("status") != "ACTIVE":
                raise InputError(
                    f"Step {number} of the replay is {board.to_move}'s move, but that player was "
                    f"not ACTIVE. {_ADVICE}"
                )
            if (status := str(step[mover].get("status"))) in FORFEITS:
                return forfeited(board, status)
            board = _played(board, step[mover].get("action"), number)
        seen = step[0].get("observation")
        if isinstance(seen, dict) and seen.get("board") and seen["board"] != kaggle_cells(board):
            raise InputError(
                f"The board at step {number} of the replay is not the one that its moves make on "
                f"an empty {board.geometry} board. {_ADVICE}"
            )
    return Reading(board, Form.KAGGLE_REPLAY, True)


def forfeited(board: Board, status: str) -> Reading:
    said = (
        f"The game ended in {status}: at move {board.ply + 1}, {board.to_move} "
        f"{FORFEITS[status]}, and lost by forfeit."
    )
    return Reading(board, Form.KAGGLE_REPLAY, True, (said,), status)


def replay_of(game: Board) -> dict[str, Any]:
    """What `kaggle_environments.make("connectx", configuration=..., steps=...)` loads."""
    steps = list(map(_step, history_of(game)))
    return {
        "name": "connectx",
        "schema_version": 1,
        "configuration": kaggle_rules(game),
        "steps": steps,
        "rewards": [agent["reward"] for agent in steps[-1]],
        "statuses": [agent["status"] for agent in steps[-1]],
    }


def kaggle_rules(board: Board) -> dict[str, int]:
    return {"rows": board.height, "columns": board.width, "inarow": board.connect}


def _played(board: Board, action: object, number: int) -> Board:
    if type(action) is not int or not 0 <= action < board.width:
        raise InputError(
            f"Step {number} of the replay has the action {quoted(action)}, which is not a column "
            f"from 0 to {board.width - 1}. {_ADVICE}"
        )
    try:
        return board.play(action + 1)
    except IllegalMoveError as error:
        raise type(error)(f"Step {number} of the replay: {error}") from None


def _step(board: Board) -> list[dict[str, Any]]:
    agents = []
    for mark, player in enumerate(PLAYERS, 1):
        is_up = player is board.to_move
        shared = {"board": kaggle_cells(board), "step": board.ply} if mark == 1 else {}
        agents.append(
            {
                "action": board.moves[-1] - 1 if board.moves and not is_up else 0,
                "reward": (board.winner is player) - (board.winner is player.opponent),
                "info": {},
                "observation": {**shared, "mark": mark, "remainingOverageTime": 60},
                "status": "DONE" if board.is_over else "ACTIVE" if is_up else "INACTIVE",
            }
        )
    return agents
