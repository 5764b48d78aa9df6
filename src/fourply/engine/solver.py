"""Perfect play."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from fourply.engine.batch import solve_in_order
from fourply.engine.scorer import Scorer, question_of
from fourply.engine.watch import Progress
from fourply.formats.boards.layouts import layout_named
from fourply.game.board import Board, require_unfinished
from fourply.support.classroom import refuse_in_class
from fourply.support.errors import InputError, whole_number
from fourply.support.executor import LocalExecutor, core_count
from fourply.support.files import PathLike
from fourply.support.webassembly import IN_WASM

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fourply.engine.book import Book

DEFAULT_TABLE_MB = 64
_SHARED_TABLE_MB = 16 if IN_WASM else DEFAULT_TABLE_MB  # a browser's tab has little memory
MAX_TABLE_MB = 65_535  # the table's buckets are numbered in 32 bits
MAX_THREADS = 1024


class Solver:
    """Exact scores, for lines of 3 to 6 on any board with width × (height + 1) ≤ 128.

    >>> Solver().solve(Board("4455"))
    18

    `book` is True for the shipped opening book, False for none, or the path of one. Threads may
    share a solver, and call it at the same time.

    Every method that searches takes `seconds`, after which it raises `TimeLimitError`, and
    `progress`, which a long search calls with `nodes` some 20 times a second. If `progress` raises,
    the search stops. However a search ends, the solver stays correct. Numba is loaded when a
    position first needs a search, and `seconds` does not count that time.
    """

    def __init__(
        self,
        threads: int | None = None,
        book: bool | PathLike = True,
        table_mb: int = DEFAULT_TABLE_MB,
    ) -> None:
        refuse_in_class("Solver")
        threads = core_count() if threads is None else checked_threads(threads)
        table_mb = _checked_table_size(table_mb)
        self._settings = threads, book or False, table_mb
        self.scorer = Scorer(threads, _open_book(book), table_mb)  # for Fourply's own use

    @property
    def nodes(self) -> int:
        """How many positions it has searched since `reset`, or since the board size changed."""
        return self.scorer.table.nodes if self.scorer.table else 0

    def reset(self) -> None:
        """Forget what earlier searches found."""
        if self.scorer.table:
            self.scorer.table.clear()

    def solve(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> int:
        """The score for the side to move: 0 is a draw, and a quicker win is a larger number."""
        return self.scorer.score(board, self.scorer.watch(seconds, progress))

    def outcome(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> int:
        """1, 0 or -1 as the side to move wins, draws or loses. It is quicker than `solve`."""
        return self.scorer.score(board, self.scorer.watch(seconds, progress), limit=1)

    def analyse(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> dict[int, int]:
        """The mover's score after each legal move."""
        return self.scorer.column_scores(board, self.scorer.watch(seconds, progress))

    def best_move(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> int:
        """The fastest win or the slowest loss. Among equals, the most central, then the left."""
        watch = self.scorer.watch(seconds, progress)
        return self.scorer.first_best(require_unfinished(board), board.geometry.centre_first, watch)

    def principal_line(
        self, board: Board, *, seconds: float | None = None, progress: Progress | None = None
    ) -> tuple[int, ...]:
        """Both sides' best moves, to the end of the game."""
        return self.scorer.line(board, self.scorer.watch(seconds, progress))

    def solve_many(self, boards: Iterable[Board], *, seconds: float | None = None) -> list[int]:
        """Each board's score, in order. Each thread takes boards of its own."""
        executor, watch = LocalExecutor(self.scorer.threads), self.scorer.watch(seconds)
        return list(solve_in_order(self, map(question_of, boards), executor, watch=watch))

    def analyse_many(
        self,
        boards_or_array: Any,
        layout: str | None = None,
        *,
        connect: int = 4,
        seconds: float | None = None,
    ) -> NDArray[np.int8]:
        """`analyse` for many boards, on every thread: (n, width), with -99 for an illegal move.

        It takes boards of one size, or with a `layout`, whatever `from_array` takes. `connect` is
        an array's line length: boards know their own.
        """
        from fourply.engine.labelling import label_array, label_boards  # these load NumPy
        from fourply.formats.boards.array_reading import BoardArray

        watch = self.scorer.watch(seconds)
        if layout is None:
            return label_boards(boards_or_array, self.scorer, watch)
        array = BoardArray(boards_or_array, layout_named(layout), connect)
        labels = label_array(array, self.scorer, watch)
        array.warn_if_view_is_unsure()
        return labels

    def __reduce__(self) -> tuple[Any, ...]:
        # Tasks sent to another process then share one table there.
        return shared_solver, self._settings


_shared_lock = threading.Lock()
_one_solver = lru_cache(maxsize=2)(Solver)


def shared_solver(
    threads: int | None = None, book: bool | PathLike = True, table_mb: int = _SHARED_TABLE_MB
) -> Solver:
    """This process's one solver with these settings."""
    with _shared_lock:
        return _one_solver(threads, book if isinstance(book, bool) else str(book), table_mb)


def checked_threads(threads: object) -> int:
    return whole_number(threads, "The number of threads", 1, MAX_THREADS)


def _checked_table_size(table_mb: object) -> int:
    from fourply.support.memory import available_megabytes

    megabytes, available = (
        whole_number(table_mb, "The table's size in MB", 1),
        available_megabytes(),
    )
    if megabytes > min(available, MAX_TABLE_MB):
        raise InputError(
            f"A table of {megabytes:,} MB is too large: {available:,} MB of memory is available. "
            f"Choose at most {min(available, MAX_TABLE_MB):,}."
        )
    return megabytes


def _open_book(source: bool | PathLike | None) -> Book | None:
    from fourply.engine.book import load_book, shipped_book  # `import fourply` does without it

    if source is True:
        return shipped_book()
    return None if source is False or source is None else load_book(source)
