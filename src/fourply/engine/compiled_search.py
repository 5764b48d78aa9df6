"""One heuristic on one board size, laid out in memory for the search kernel."""

from __future__ import annotations

from functools import partial
from itertools import takewhile
from math import inf

from fourply.engine.backends import Found
from fourply.engine.buffers import aligned_zeros
from fourply.engine.program import SIDE_LANES, program_for
from fourply.engine.supervisor import Task, supervise
from fourply.game.geometry import Geometry
from fourply.heuristics.heuristic import WeightedTerms
from fourply.kernels.entry_points import load_kernel
from fourply.kernels.records import (
    ENTRY_BY_WORDS,
    NO_COLUMN,
    NO_NODE_LIMIT,
    SEARCH,
    halves,
    pack_cells,
    set_shape,
)
from fourply.kernels.variants import variant_for
from fourply.search.limits import Limits
from fourply.support.webassembly import IN_WASM

MIN_TABLE_BITS, MAX_TABLE_BITS = 8, 21  # 8 kB to 64 MB
ENTRIES_PER_SECOND = 1_000_000
LAST_GENERATION = (1 << 31) - 1
# A search this small ends before anyone could miss Ctrl-C, so it needs no supervising.
INLINE_NODES = 50_000 if IN_WASM else 200_000


class CompiledSearch:
    def __init__(self, terms: WeightedTerms, geometry: Geometry) -> None:
        self.geometry = geometry
        variant = variant_for(geometry).for_engine
        self._deepen, self._entry = load_kernel("deepen", variant), ENTRY_BY_WORDS[variant.words]
        self._program = program_for(terms, variant.words)
        self._searches = aligned_zeros(1, SEARCH)
        self._state = state = self._searches[0]
        self._address = self._searches.ctypes.data
        # For each search's few reads and writes, which through NumPy cost as much as a short one.
        self._fields = {name: self._searches[name].reshape(-1).data for name in SEARCH.names or ()}
        self._allocate_table(1 << MIN_TABLE_BITS)
        state["program_address"] = self._program.ctypes.data
        state["program_length"] = len(self._program)
        state["needs_threats"] = terms.needs_threats
        state["x_lanes"][:SIDE_LANES] = -1
        odd, even = [geometry.odd_rows], [geometry.board ^ geometry.odd_rows]
        pack_cells(state["own_rows"], [odd * SIDE_LANES + even * SIDE_LANES], variant.words)
        set_shape(state, geometry)
        state["cells"] = geometry.size
        masks = [[geometry.column_masks[column]] for column in geometry.centre_first]
        pack_cells(state["column_masks"], masks, variant.words)

    def run(self, mover: int, filled: int, limits: Limits, deadline: float) -> Found:
        fields, ply = self._fields, filled.bit_count()
        depth = min(limits.depth or self.geometry.size, self.geometry.size - ply)
        nodes = min(limits.nodes or NO_NODE_LIMIT, NO_NODE_LIMIT)
        self._prepare_table(depth, min(nodes, (limits.seconds or inf) * ENTRIES_PER_SECOND))
        fields["stop"][0] = 0
        # Where no limit can cut it short, the shallower searches only order the moves.
        step = 2 if limits.nodes is None and limits.seconds is None else 1
        stones = *halves(mover), *halves(filled)
        task = partial(self._deepen, self._address, *stones, depth, step, nodes)
        rough_nodes = 20 * self.geometry.width ** ((depth + 1) // 2)
        if limits.seconds is None and min(nodes, rough_nodes) <= INLINE_NODES:
            task()
        else:
            supervise([Task(task, self._state)], deadline)
        preferences = takewhile(NO_COLUMN.__ne__, fields["best_line"])
        line = tuple(self.geometry.centre_first[preference] for preference in preferences)
        counts = fields["depth"][0], fields["nodes"][0], fields["leaves"][0]
        return Found(fields["best_value"][0], line, *counts, bool(fields["aborted"][0]))

    def _prepare_table(self, depth: int, nodes: float) -> None:
        """Size the table by the limits alone, so that no earlier search can change this one.

        A shallow search gets a small one: touching fresh pages would cost more than searching.
        """
        wanted_bits = min(depth + 4, int(nodes).bit_length())
        size = 1 << max(MIN_TABLE_BITS, min(wanted_bits, MAX_TABLE_BITS))
        if size > len(self._table) or self._fields["generation"][0] >= LAST_GENERATION:
            self._allocate_table(size)
        self._fields["table_size"][0] = size

    def _allocate_table(self, size: int) -> None:
        self._table = aligned_zeros(size, self._entry)
        self._state["table_address"] = self._table.ctypes.data
        self._state["generation"] = 0
