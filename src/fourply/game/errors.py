"""One error for each way a move can be wrong."""

from fourply.support.errors import InputError


class IllegalMoveError(InputError):
    """The move cannot be played here."""


class NoSuchColumnError(IllegalMoveError):
    """The move is not the number of a column."""


class ColumnFullError(IllegalMoveError):
    """The column has no room."""


class GameOverError(IllegalMoveError):
    """The game has ended, so there is no move to play or to search for."""
