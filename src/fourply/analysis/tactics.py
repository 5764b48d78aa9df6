"""Ways to win that a person can follow on the board."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from fourply.game.board import Board, stones_of
from fourply.game.geometry import Cell
from fourply.game.player import Player

Line = tuple[int, ...]
FirstBest = Callable[[Board, Iterable[int]], int]  # the first of the columns that is a best move


class Zugzwang(NamedTuple):
    threat: Cell
    line: Line


def threat_cells(board: Board, player: Player) -> tuple[Cell, ...]:
    """The empty cells, playable yet or not, that would complete a line for the player."""
    geometry = board.geometry
    return geometry.cells_in(geometry.threats(stones_of(board, player), board.filled))


def landing(board: Board, column: int) -> Cell:
    return column, board.moves.count(column) + 1


def winning_cells_for(board: Board, player: Player) -> tuple[Cell, ...]:
    """Where the player would win at once, were it their move."""
    return tuple(cell for cell in threat_cells(board, player) if cell == landing(board, cell[0]))


def forcing_line(board: Board, first_moves: Iterable[int]) -> Line | None:
    """The mover's shortest win in which every move threatens to win, and so forces a block."""
    attacker, defender = board.to_move, board.to_move.opponent
    waiting, seen = deque([(board, tuple(first_moves))]), set()
    while waiting:
        position, columns = waiting.popleft()
        for after in map(position.play, columns):
            threats = winning_cells_for(after, attacker)
            if after.is_over or not threats or winning_cells_for(after, defender):
                continue
            blocked = after.play(threats[0][0])
            if wins := winning_cells_for(blocked, attacker):
                return (*blocked.moves[board.ply :], wins[0][0])
            if blocked not in seen:
                seen.add(blocked)
                waiting.append((blocked, blocked.legal_moves))
    return None


def zugzwang(board: Board, line: Line) -> Zugzwang | None:
    """The threat, standing after the first move of a won line, that the loser must play under.

    `line` is perfect play from `board`, where the winner is to move. The loser is in zugzwang if
    before its last move nothing threatens it, and every move lets the winner in just above.
    """
    winner, before_loss = board.to_move, reduce(Board.play, line[:-2], board)
    if len(line) < 3 or winning_cells_for(before_loss, winner):
        return None
    for column, row in threat_cells(board.play(line[0]), winner):
        if landing(before_loss, column) == (column, row - 1):
            return Zugzwang((column, row), (*line[:-2], column, column))
    return None


def patient_line(board: Board, first_move: int, first_best: FirstBest) -> Line:
    """Perfect play to the end. Among equal moves, each side takes a quiet one.

    So a threat is played under only when it must be, and a win that can wait does wait.
    """
    end = board.play(first_move)
    while not end.is_over:
        columns = (column for column in end.geometry.centre_first if column in end.legal_moves)
        end = end.play(first_best(end, sorted(columns, key=_opens_a_threat(end))))
    return end.moves[board.ply :]


def _opens_a_threat(board: Board) -> Callable[[int], bool]:
    return lambda column: any(winning_cells_for(board.play(column), player) for player in Player)
