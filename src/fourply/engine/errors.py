"""Why the solver may give no score."""

from fourply.support.errors import FourplyError, InputError


class TimeLimitError(FourplyError, TimeoutError):
    """The time limit passed before the score was proved. The solver is still good to use."""


class NumbaMissingError(FourplyError):
    """The position needs a search, and the solver's search is compiled."""


class BookError(InputError):
    """An opening book is damaged, or is not one."""
