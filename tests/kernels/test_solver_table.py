"""The solver's tables never give one position's facts for another's."""

import random
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from fourply.engine.solver_table import SolverTable
from fourply.game.geometry import STANDARD, geometry_of
from fourply.kernels.bitboard import _SCRAMBLER
from fourply.kernels.records import halves
from fourply.kernels.solver import table
from fourply.kernels.variants import import_variant

WIDE = geometry_of(8, 7, 4)


@numba.njit
def confused(searchers, first, second, depth):
    """Whether what is saved for one key is taken for another's."""
    table.save(searchers[0], first, 0, 0, depth, 3, 5, 1)
    facts = table.look_up(searchers[0], second, 0, 0, depth)
    return (table.lower_bound(facts), table.upper_bound(facts)) == (3, 5)


@pytest.mark.parametrize(("megabytes", "depth"), [(1, 5), (1, 30), (3, 30)])
def test_keys_with_one_tag_never_share_a_slot(megabytes, depth):
    memory, rng = SolverTable(STANDARD, megabytes), random.Random(1)
    searcher, unscrambler = memory._borrow(), pow(_SCRAMBLER, -1, 1 << 64)
    for _ in range(2000):
        code = rng.randrange((1 << 64) - (1 << 48))
        key, rival = (
            halves(each * unscrambler % (1 << 64))[0] for each in (code, code + (1 << 48))
        )
        assert not confused(searcher.state, key, rival, depth)
        assert confused(searcher.state, key, key, depth)
        memory.clear()
        searcher.forget()


@pytest.mark.slow
def test_a_wide_slot_is_never_read_half_written():
    variant = SolverTable(WIDE, 1).variant
    slots, shape = import_variant("solver.slots", variant), import_variant("shape", variant)

    @numba.njit(nogil=True)
    def write_and_read(words, own):
        """Each writer's key and facts are its own number throughout."""
        torn = foreign = 0
        for _ in range(2_000_000):
            slots.write_slot(words, 0, shape.cells_from(own, own), own)
            key, facts = slots.read_slot(words, 0)
            if facts:
                torn += bool(key != shape.cells_from(facts, facts))
                foreign += facts != own
        return torn, foreign

    words = np.zeros(slots.SLOT_WORDS, np.int64)
    write_and_read(words, 1)
    with ThreadPoolExecutor(4) as pool:
        torn, foreign = np.sum(list(pool.map(write_and_read, [words] * 4, range(1, 5))), axis=0)
    assert torn == 0 < foreign
