"""Why a search may give no result."""

from fourply.support.errors import FourplyError, InputError


class TimeLimitError(FourplyError, TimeoutError):
    """The time limit passed before the score was proved. The solver is still good to use."""


class NumbaMissingError(FourplyError):
    """The position needs a search, and the solver's search is compiled."""


class TableMemoryError(FourplyError, MemoryError):
    """There is no room for a search's table."""


class BookError(InputError):
    """An opening book is damaged, or is not one."""
