"""CSV that a spreadsheet neither runs nor reinterprets."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from fourply.render.words import printable

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TAKEN_AS_TEXT = re.compile(
    r"\s*[-=+@#'\uff0d\uff1d\uff0b\uff20].*"  # a formula or an error, in full-width signs too
    rf"|(?=.*\d)[\W\d]*+(e|am|pm|{_MONTH})?[\W\d]*"  # a number, a time or a date
    r"|\s*(true|false)\s*",
    re.IGNORECASE | re.DOTALL,
)


def text_cell(text: str) -> str:
    """Users' text, behind an apostrophe if a spreadsheet would take it for anything else.

    >>> text_cell("=1+1"), text_cell("007"), text_cell("007.py")
    ("'=1+1", "'007", '007.py')
    """
    text = printable(text)
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.fullmatch(text) else text


def csv_text(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows([headings, *rows])
    text = stream.getvalue()
    # Excel reads UTF-8 only after a byte-order mark, which other readers would rather not have.
    return text if text.isascii() else f"\ufeff{text}"
