"""Stopping a search without threads, as a browser must. The native kernels can do it too."""

import gc
import weakref
from concurrent.futures import CancelledError

import pytest

from fourply import Board, Engine, Solver
from fourply.engine.errors import TimeLimitError
from fourply.engine.supervisor import supervise_by_polling
from fourply.support.executor import cancelled_by

MIDGAME = Board("2243456123")


@pytest.fixture
def without_threads(monkeypatch):
    def switch():
        for module in ("compiled_search", "solver_table"):
            monkeypatch.setattr(f"fourply.engine.{module}.supervise", supervise_by_polling)

    return switch


def new_solver():
    return Solver(1, book=False, table_mb=1)


def test_polling_changes_no_result_and_no_count(without_threads):
    def results():
        solver, engine = new_solver(), Engine()
        by_depth, by_nodes = engine.search(Board(), 11), engine.search(Board(), nodes=200_001)
        return solver.solve(MIDGAME), solver.nodes, by_depth, by_nodes

    in_threads = results()
    without_threads()
    assert results() == in_threads


def test_a_deadline_or_an_exception_stops_it_and_the_solver_stays_correct(without_threads):
    expected, solver = new_solver().solve(MIDGAME), new_solver()
    without_threads()
    assert 1 <= Engine().search(Board(), 42, seconds=0.01).depth < 42
    with pytest.raises(TimeLimitError):
        solver.solve(Board(), seconds=0.02)
    with pytest.raises(ZeroDivisionError):
        solver.solve(Board(), progress=lambda nodes: nodes / 0)
    with cancelled_by(lambda: True), pytest.raises(CancelledError):
        solver.solve(Board())
    assert solver.solve(MIDGAME) == expected


def test_a_cancelled_search_frees_its_table_at_once(without_threads):
    without_threads()
    engine = Engine()
    backend = weakref.ref(engine._backend)
    gc.disable()
    try:
        with cancelled_by(lambda: True), pytest.raises(CancelledError):
            engine.search(Board(), 42)
        del engine
        assert backend() is None
    finally:
        gc.enable()
