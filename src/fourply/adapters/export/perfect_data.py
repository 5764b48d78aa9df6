"""The book and the solver's source, as the exported `perfect` carries them."""

from __future__ import annotations

import textwrap

from fourply.adapters.export.bundling import Definitions
from fourply.adapters.export.carried_book import book_text
from fourply.engine.book import shipped_book
from fourply.engine.ordering_weights import tuned_weights

_SOLVER = """\
from __future__ import annotations

{imports}

ORDERING_WEIGHTS = (
{ordering_weights}
)


# Fourply's own `kernel` keeps a cache, and here there may be nowhere to write one.
def kernel(signature):
    return numba.njit(signature, **_OPTIONS)


{definitions}
"""

_DATA = """\
# The solver's source is run, and so compiled, on the first move.
SOLVER = CarriedSolver(r'''
{solver}''')

# The exact score of every position of up to {book.plies} stones.
BOOK = CarriedBook(Geometry({book.geometry.width}, {book.geometry.height}, 4), '''
{scores}
''')

"""


def book_and_solver() -> str:
    """The statements that define `BOOK` and `SOLVER`."""
    book = shipped_book()
    text = book_text(book.keys.tolist(), book.scores.tolist())
    scores = "\n".join(text[start : start + 100] for start in range(0, len(text), 100))
    return _DATA.format(solver=_solver_source(), book=book, scores=scores)


def _solver_source() -> str:
    jit = "fourply.kernels.jit"
    roots = [(f"{__package__}.sliced_solver", "SlicedSolver"), (jit, "numba"), (jit, "_OPTIONS")]
    bundle = Definitions(roots, replaced=[(jit, "kernel")])
    source = _SOLVER.format(
        imports=bundle.imports(),
        ordering_weights=textwrap.indent(textwrap.fill(str(tuned_weights().tolist()), 96), " " * 4),
        definitions=bundle.definitions(),
    )
    assert "'''" not in source, "It would end the string that holds the source."
    return source
