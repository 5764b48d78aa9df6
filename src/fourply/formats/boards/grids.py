"""A board as rows of cells, and from such rows back to a board with a legal order of moves."""

from __future__ import annotations

from collections.abc import Sequence

from fourply.formats.boards.move_order import Stacks, TooHardError, order_of_moves
from fourply.game.board import Board, stones_of
from fourply.game.geometry import Geometry, geometry_of
from fourply.game.player import PLAYERS, Player
from fourply.support.errors import InputError

Rows = Sequence[Sequence[Player | None]]  # top row first
Names = tuple[str, str]  # what to call the first player and the second


class ImpossiblePositionError(InputError):
    """No game leads to these stones."""


class UpsideDownError(ImpossiblePositionError):
    """A game leads to these stones if their rows are reversed."""


def rows_of(board: Board) -> list[list[Player | None]]:
    """The cells, top row first.

    >>> rows_of(Board("121", width=3, height=2))
    [['X', None, None], ['X', 'O', None]]
    """
    geometry, x, o = board.geometry, stones_of(board, Player.X), stones_of(board, Player.O)
    bits = ((geometry.bit(c, row) for c in geometry.columns) for row in range(board.height, 0, -1))
    return [[Player.X if x & b else Player.O if o & b else None for b in row] for row in bits]


def board_from_rows(rows: Rows, *, connect: int = 4, names: Names = ("X", "O")) -> Board:
    """The board with these cells, top row first. Its moves are one legal order, of maybe many.

    >>> board_from_rows([["X", None, None], ["X", "O", None]], connect=3).moves
    (1, 2, 1)
    """
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise InputError("A board needs at least one row, and rows that are equally long.")
    try:
        return board_as_drawn(rows, connect=connect, names=names)
    except ImpossiblePositionError as error:
        try:
            board_as_drawn(rows[::-1], connect=connect, names=names)
        except ImpossiblePositionError:
            raise error from None
        raise UpsideDownError(
            f"{error} Is it upside down? It is a position when read from the bottom row up."
        ) from None


def board_as_drawn(rows: Rows, *, connect: int, names: Names) -> Board:
    """The same for rows known to be equally long, with no look at the other way up."""
    geometry = geometry_of(len(rows[0]), len(rows), connect)
    moves = _moves(rows, geometry, names)
    return Board(moves, width=geometry.width, height=geometry.height, connect=connect)


def _moves(rows: Rows, geometry: Geometry, names: Names) -> list[int]:
    stacks = _stacks(rows)
    x, o = (sum(stack.count(player) for stack in stacks) for player in PLAYERS)
    if x - o not in (0, 1):
        raise ImpossiblePositionError(
            f"The counts are impossible: {names[0]} has {x} and {names[1]} has {o}. "
            f"{names[0]} moves first, so has as many stones or one more. Check each cell."
        )
    endings = _endings(stacks, (x + o - 1) % 2, geometry, names)
    try:
        found = order_of_moves([before for before, _ in endings])
    except TooHardError:
        raise ImpossiblePositionError(
            "No order of moves was found that reaches this position, though there were too many "
            "to try them all. Check each cell, or give the moves."
        ) from None
    if found is None:
        raise ImpossiblePositionError(
            f"No order of moves reaches this position: with {names[0]} first, the sides cannot "
            "stack these stones by turns. Check each cell."
        )
    index, columns = found
    return [column + 1 for column in columns + endings[index][1]]


def _stacks(rows: Rows) -> Stacks:
    stacks = []
    for column, cells in enumerate(zip(*reversed(rows), strict=True), 1):
        stack = "".join(" " if cell is None else Player(cell) for cell in cells).rstrip()
        if " " in stack:
            row = len(stack) - len(stack[stack.index(" ") :].lstrip()) + 1
            raise ImpossiblePositionError(
                f"The stone in column {column}, row {row} is floating: the cell under it is "
                "empty. Check that column."
            )
        stacks.append(stack)
    return tuple(stacks)


def _endings(
    stacks: Stacks, last: int, geometry: Geometry, names: Names
) -> list[tuple[Stacks, list[int]]]:
    """Each way to split the stones into stacks with no line, and the winning move if any."""
    won = [_has_line(stacks, player, geometry) for player in PLAYERS]
    if not any(won):
        return [(stacks, [])]
    if all(won):
        raise ImpossiblePositionError(
            f"There are two winners: {names[0]} and {names[1]} both have {geometry.connect} in a "
            "line, and a game ends at the first. Check each cell."
        )
    winner, endings = won.index(True), []
    for column, stack in enumerate(stacks):
        before = (*stacks[:column], stack[:-1], *stacks[column + 1 :])
        if winner == last and not _has_line(before, PLAYERS[winner], geometry):
            endings.append((before, [column]))
    if not endings:
        raise ImpossiblePositionError(
            f"No order of moves reaches this position: play went on after {names[winner]} had "
            f"{geometry.connect} in a line. Take away the later stones."
        )
    return endings


def _has_line(stacks: Stacks, player: Player, geometry: Geometry) -> bool:
    cells = "".join(stack.ljust(geometry.stride) for stack in stacks)[::-1]
    stones = int(cells.translate({ord(player): "1", ord(player.opponent): "0", ord(" "): "0"}), 2)
    return bool(geometry.has_line(stones))
