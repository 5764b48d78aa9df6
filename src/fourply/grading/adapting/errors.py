"""What can go wrong between an adapter and a submission, and whose fault it is."""

from fourply.support.errors import InputError


class AdapterError(InputError):
    """The instructor's file is at fault, so the submission cannot be given any mark."""


class MissingNameError(Exception):
    """The submission lacks something that the assignment names, or takes other arguments."""


class WrongResultError(Exception):
    """The submission returned something other than what the assignment asks for."""


class ImpossibleGridError(Exception):
    """The search evaluated a grid that no legal moves lead to."""
