"""The immutable Connect-4 position."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from fourply.game.errors import ColumnFullError, GameOverError, IllegalMoveError, NoSuchColumnError
from fourply.game.geometry import Cell, Geometry, geometry_of
from fourply.game.player import PLAYERS, Player
from fourply.support.errors import InputError

_blank = object.__new__


class NoSuchCellError(InputError, IndexError):
    """`board[column, row]` was asked for a cell that is not on the board."""


class Board:
    """A position, and the moves that led to it. Columns and rows count from 1.

    >>> board = Board("445").play(3)
    >>> board.to_move, board.moves, board[4, 2]
    ('X', (4, 4, 5, 3), 'O')

    Boards are equal when their stones and rules are, whatever the order of the moves.
    """

    __slots__ = ("_filled", "_geometry", "_mover", "_moves", "_over", "_tally")

    _geometry: Geometry
    _mover: int
    _filled: int
    _tally: int
    _moves: tuple[int, ...]
    _over: bool

    def __new__(
        cls, moves: str | Iterable[int] = "", *, width: int = 7, height: int = 6, connect: int = 4
    ) -> Board:
        board = _blank(cls)
        board._geometry = geometry = geometry_of(width, height, connect)
        board._mover = board._filled = 0
        board._tally = geometry.tally_start
        board._moves = ()
        board._over = False
        for number, column in enumerate(_columns(moves, geometry), 1):
            try:
                board = board.play(column)
            except IllegalMoveError as error:
                raise type(error)(f"Move {number}: {error}") from None
        return board

    def play(self, column: int) -> Board:
        """The board after the side to move drops a stone in `column`."""
        if type(column) is not int:
            column = self._column_number(column)
        geometry, filled = self._geometry, self._filled
        stone = (filled + geometry.bottom) & geometry.column_masks.get(column, 0)
        if not stone or self._over:
            raise self._move_error(column)
        after = _blank(type(self))
        after._geometry = geometry
        after._mover = self._mover ^ filled
        after._filled = filled = filled | stone
        after._tally = tally = self._tally + geometry.tally_steps[len(self._moves) & 1][stone]
        after._moves = self._moves + (column,)  # noqa: RUF005 (twice as fast as unpacking)
        after._over = tally & geometry.tally_full != 0 or filled == geometry.board
        return after

    def mirrored(self) -> Board:
        """The same game with left and right swapped.

        >>> Board("4453").mirrored()
        Board('4435')
        """
        moves = [self.width + 1 - column for column in self._moves]
        return type(self)(moves, width=self.width, height=self.height, connect=self.connect)

    @property
    def width(self) -> int:
        return self._geometry.width

    @property
    def height(self) -> int:
        return self._geometry.height

    @property
    def connect(self) -> int:
        """How many stones in a line win."""
        return self._geometry.connect

    @property
    def moves(self) -> tuple[int, ...]:
        return self._moves

    @property
    def ply(self) -> int:
        """How many stones have been played."""
        return len(self._moves)

    @property
    def to_move(self) -> Player:
        return PLAYERS[len(self._moves) & 1]

    @property
    def legal_moves(self) -> tuple[int, ...]:
        """The columns with room, left to right, or none once the game is over."""
        if self._over:
            return ()
        return _open_columns(self._geometry, self._filled & self._geometry.top)

    @property
    def is_over(self) -> bool:
        return self._over

    @property
    def winner(self) -> Player | None:
        return self.to_move.opponent if self._tally & self._geometry.tally_full else None

    @property
    def geometry(self) -> Geometry:
        """The size and line length, with the bit layout of the three numbers below."""
        return self._geometry

    @property
    def filled(self) -> int:
        """All the stones, as a bitboard."""
        return self._filled

    @property
    def mover_stones(self) -> int:
        """The stones of the side to move, as a bitboard."""
        return self._mover

    @property
    def key(self) -> int:
        """A number that no other position of this size has."""
        return Geometry.key(self._mover, self._filled)

    def __getitem__(self, cell: Cell) -> Player | None:
        geometry = self._geometry
        try:
            column, row = map(operator.index, cell)
        except (TypeError, ValueError):
            raise InputError(f"Name a cell as board[column, row], not board[{cell!r}].") from None
        if not geometry.contains(column, row):
            raise NoSuchCellError(
                f"There is no cell at column {column}, row {row}: columns run from 1 to "
                f"{geometry.width} and rows from 1 to {geometry.height}."
            )
        bit = geometry.bit(column, row)
        if not self._filled & bit:
            return None
        return PLAYERS[(len(self._moves) + (not self._mover & bit)) & 1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        same_stones = self._mover == other._mover and self._filled == other._filled
        return same_stones and self._geometry is other._geometry

    def __hash__(self) -> int:
        return hash((self._mover, self._filled))

    def __reduce__(self) -> tuple[Any, ...]:
        rules: Any = {"width": self.width, "height": self.height, "connect": self.connect}
        return partial(type(self), **rules), (self._moves,)

    def __repr__(self) -> str:
        moves = "".join(map(str, self._moves)) if self.width <= 9 else list(self._moves)
        rules = (("width", self.width, 7), ("height", self.height, 6), ("connect", self.connect, 4))
        unusual = "".join(f", {name}={value}" for name, value, usual in rules if value != usual)
        return f"Board({moves!r}{unusual})"

    def __str__(self) -> str:
        columns = self._geometry.columns
        rows = [[self[c, row] or "." for c in columns] for row in range(self.height, 0, -1)]
        rows.append([str(column) for column in columns])
        size = len(str(self.width))
        return "\n".join(" ".join(text.rjust(size) for text in row) for row in rows)

    def _repr_svg_(self) -> str:
        from fourply.render.board_svg import board_svg

        return board_svg(self)

    def _column_number(self, column: Any) -> int:
        if isinstance(column, bool) or not hasattr(column, "__index__"):
            raise self._move_error(column)
        return operator.index(column)

    def _move_error(self, column: object) -> IllegalMoveError:
        if self._over:
            return game_over_error(self)
        if type(column) is int and column in self._geometry.columns:
            room = ", ".join(map(str, self.legal_moves))
            return ColumnFullError(f"Column {column} is full. Choose from {room}.")
        return NoSuchColumnError(
            f"There is no column {column!r}. Columns count from 1 to {self.width}."
        )


def stones_of(board: Board, player: Player) -> int:
    """The player's stones as a mask."""
    return board.mover_stones if player is board.to_move else board.mover_stones ^ board.filled


def empty_board(geometry: Geometry) -> Board:
    return Board(width=geometry.width, height=geometry.height, connect=geometry.connect)


def history_of(game: Board) -> list[Board]:
    """Each position of a game, from the empty board to this one."""
    return list(accumulate(game.moves, Board.play, initial=empty_board(game.geometry)))


def winning_lines(board: Board) -> list[tuple[Cell, ...]]:
    """Every completed line."""
    lines = board.geometry.lines if board.winner else ()
    return [line for line in lines if all(board[cell] is board.winner for cell in line)]


def winning_cells(board: Board) -> tuple[Cell, ...]:
    return tuple(sorted({cell for line in winning_lines(board) for cell in line}))


def game_over_error(board: Board) -> GameOverError:
    ending = f"{board.winner} won" if board.winner else "it was drawn"
    return GameOverError(
        f"The game is over: {ending} with move {board.ply}. Use the position before that move."
    )


def require_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise InputError(f'Expected a Board, such as Board("4453"), not {board!r}.')
    return board


def require_unfinished(board: object) -> Board:
    """The board, if it is one and has a move to search for."""
    checked = require_board(board)
    if checked.is_over:
        raise game_over_error(checked)
    return checked


@lru_cache(maxsize=4096)
def _open_columns(geometry: Geometry, full_tops: int) -> tuple[int, ...]:
    return tuple(c for c, mask in geometry.column_masks.items() if not mask & full_tops)


def _columns(moves: object, geometry: Geometry) -> Iterable[Any]:
    if isinstance(moves, str):
        if moves and geometry.width > 9:
            raise InputError("Above 9 columns digits are ambiguous. Give a list, such as [10, 1].")
        return (int(text) if text in "0123456789" else text for text in moves)
    if not isinstance(moves, Iterable):
        raise InputError(f'Moves are a string such as "4453" or a list of columns, not {moves!r}.')
    return moves
