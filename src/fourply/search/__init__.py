"""Textbook minimax and alpha-beta, in plain Python."""

from fourply.search.textbook import Search
from fourply.support.classroom import lock_class

# This runs whichever of the package's modules is imported, so no way in goes round the lock.
lock_class(Search, "Fourply's own search")
