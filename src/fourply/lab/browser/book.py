"""The site starts with the book's first plies, and takes the whole book when it has come."""

from __future__ import annotations

from fourply.engine.book import SHIPPED_BOOK, load_book, shipped_book

WHOLE_BOOK = SHIPPED_BOOK.with_name("whole.book")


def take_whole_book() -> None:
    """What the worker calls, between turns. If it raises, the first plies stay in use."""
    try:
        shipped_book().read_from(load_book(WHOLE_BOOK).file)
    finally:
        WHOLE_BOOK.unlink()  # a file here is a second copy in the tab's memory
