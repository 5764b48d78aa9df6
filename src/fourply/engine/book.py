"""An opening book: the exact score of every unfinished position up to some ply.

book_slots.py     where a position's score is kept
book_file.py      the file
book_tables.py    the slots of many positions, with NumPy, which the above do without
book_arrays.py    the scores of many positions
book_v1.py        reading a book of version 1
book_building.py  making and checking a book
book_journal.py   what lets a build resume
book_counts.py    its outcomes, counted
"""

from __future__ import annotations

from array import array
from functools import cache, partial
from pathlib import Path

from fourply.engine.book_file import BLOCK_SLOTS, BookFile, checked_version, filler, parse_book
from fourply.engine.book_slots import slots_at
from fourply.engine.scores import final_score
from fourply.game.board import Board
from fourply.game.geometry import Geometry
from fourply.support.files import PathLike, read_bytes
from fourply.support.memo import Memo
from fourply.support.webassembly import IN_WASM

SHIPPED_BOOK = Path(__file__).with_name("7x6.book")
# Of each ply. 8 MB holds all of the shipped book's last, but a browser's tab has little memory.
_BLOCKS_KEPT = 16 if IN_WASM else 1024


class Book:
    def __init__(self, file: BookFile) -> None:
        self.read_from(file)

    def read_from(self, file: BookFile) -> None:
        """Become this book, for all who hold the object. No other thread may be using it."""
        self.file, self.name, self.positions = file, file.name, file.positions
        self.geometry, self.plies = file.geometry, file.plies
        plies = range(file.plies + 1)
        self.blocks = [Memo(partial(_block, file, ply), _BLOCKS_KEPT) for ply in plies]

    def covers(self, geometry: Geometry, ply: int) -> bool:
        return geometry is self.geometry and ply <= self.plies

    def score(self, mover: int, filled: int) -> int:
        """The score of an unfinished position that the book covers."""
        ply = filled.bit_count()
        number, place = divmod(slots_at(self.geometry, ply).of(mover, filled), BLOCK_SLOTS)
        return self.blocks[ply][number][place]

    def column_scores(self, board: Board) -> dict[int, int]:
        """The mover's score after each legal move. The book must cover the next ply."""
        if board.is_over:
            return {}
        ply, scores = board.ply + 1, {}
        slots = slots_at(self.geometry, ply).after(board.mover_stones, board.filled)
        blocks, maybe_finished = self.blocks[ply], filler(self.geometry, ply)
        for column, slot in slots.items():
            score = blocks[slot // BLOCK_SLOTS][slot % BLOCK_SLOTS]
            if score == maybe_finished and (after := board.play(column)).is_over:
                score = final_score(after)
            scores[column] = -score
        return scores


def _block(file: BookFile, ply: int, number: int) -> array[int]:
    length = min(BLOCK_SLOTS, slots_at(file.geometry, ply).count - number * BLOCK_SLOTS)
    return array("b", file.block(ply, number, length))


def load_book(path: PathLike) -> Book:
    """A book of any version, checked whole before its first use."""
    data, name = read_bytes(path), f"The book {path}"
    if checked_version(data, name) == 1:
        from fourply.engine.book_v1 import upgraded  # loads NumPy

        data = upgraded(data, name)
    return Book(parse_book(data, name))


@cache
def shipped_book() -> Book:
    """Every solver opens it, so each block is checked only when it is first needed."""
    return Book(parse_book(read_bytes(SHIPPED_BOOK), f"The book {SHIPPED_BOOK}"))
