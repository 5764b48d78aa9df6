"""The book and the solver's source, as the exported `perfect` carries them."""

from __future__ import annotations

import textwrap

import numpy as np

from fourply.adapters.export.bundling import Definitions
from fourply.adapters.export.carried_book import book_text
from fourply.engine.book import shipped_book
from fourply.engine.book_arrays import scores_of
from fourply.engine.masks import mirror_keys
from fourply.engine.openings import layers
from fourply.engine.ordering_weights import tuned_weights
from fourply.game.geometry import STANDARD

_CARRIED_PLIES = 8  # 12 would make the file many megabytes long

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

# The exact score of every position of up to {plies} stones.
BOOK = CarriedBook(Geometry({book.geometry.width}, {book.geometry.height}, 4), '''
{scores}
''')

"""


def book_and_solver() -> str:
    """The statements that define `BOOK` and `SOLVER`."""
    book = shipped_book()
    _, *stones = zip(*layers(book.geometry, _CARRIED_PLIES), strict=True)
    movers, filled = map(np.concatenate, stones)
    keys = mirror_keys(book.geometry, movers, filled)
    order = np.argsort(keys)
    text = book_text(keys[order].tolist(), scores_of(book, movers, filled)[order].tolist())
    scores = "\n".join(text[start : start + 100] for start in range(0, len(text), 100))
    return _DATA.format(solver=_solver_source(), book=book, plies=_CARRIED_PLIES, scores=scores)


def _solver_source() -> str:
    jit = "fourply.kernels.jit"
    roots = [(f"{__package__}.sliced_solver", "SlicedSolver"), (jit, "numba"), (jit, "_OPTIONS")]
    bundle = Definitions(roots, replaced=[(jit, "kernel")])
    source = _SOLVER.format(
        imports=bundle.imports(),
        ordering_weights=textwrap.indent(
            textwrap.fill(str(tuned_weights(STANDARD).tolist()), 96), " " * 4
        ),
        definitions=bundle.definitions(),
    )
    assert "'''" not in source, "It would end the string that holds the source."
    return source
