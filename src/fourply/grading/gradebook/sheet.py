"""A CSV file whose cells can be changed without touching any other byte.

The `csv` module cannot do this: it forgets how each cell was quoted and how each line ended.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fourply.support.decoding import CODEC

DELIMITERS = ",;\t"

_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class _Cell(NamedTuple):
    start: int
    end: int
    is_quoted: bool
    text: str


class Row(NamedTuple):
    number: int  # from 1, as a spreadsheet shows it
    cells: tuple[_Cell, ...]

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    def text(self, column: int) -> str:
        """A spreadsheet may leave out the empty cells at the end of a row."""
        return self.cells[column].text if column < len(self.cells) else ""


class Sheet:
    """
    >>> sheet = Sheet(b'id;mark\\r\\n007;""\\n', ";")
    >>> sheet.with_cells(1, {sheet.rows[1]: "9,5"})
    b'id;mark\\r\\n007;"9,5"\\n'
    """

    def __init__(self, content: bytes, delimiter: str) -> None:
        self.delimiter = delimiter
        # Bytes that are not UTF-8 pass through as they are, whatever code page they belong to.
        self._encoding = _WIDE.get(content[:2], "utf-8")
        self._errors = "surrogateescape" if self._encoding == "utf-8" else "surrogatepass"
        self._text = content.decode(self._encoding, self._errors)
        self.is_utf_8 = content.decode(errors="replace") == self._text
        self.broken_row: int | None = None  # the first with a quotation mark that is never closed
        self.rows = [row for row in self._rows() if any(row.texts)]

    def with_cells(self, column: int, texts: Mapping[Row, str]) -> bytes:
        """The file, with new text in one column of some rows. The text has no quotation marks."""
        pieces, done = [], 0
        for row, text in sorted(texts.items()):
            start, end, is_quoted, _ = row.cells[min(column, len(row.cells) - 1)]
            cell = f'"{text}"' if is_quoted or self.delimiter in text else text
            if column >= len(row.cells):
                start, cell = end, self.delimiter * (column + 1 - len(row.cells)) + cell
            pieces += [self._text[done:start], cell]
            done = end
        return "".join([*pieces, self._text[done:]]).encode(self._encoding, self._errors)

    def _rows(self) -> Iterator[Row]:
        text, edge = self._text, rf"{self.delimiter}\r\n"
        pattern = re.compile(rf' *"((?:[^"]|"")*+)" *(?![^{edge}])|[^{edge}]*')
        at, number = int(text.startswith("\ufeff")), 1
        cells: list[_Cell] = []
        while at < len(text) or cells:
            found = pattern.match(text, at)
            assert found
            is_quoted = found[1] is not None
            if not is_quoted and found[0].startswith('"'):
                self.broken_row = self.broken_row or number
            inner = found[1].replace('""', '"') if is_quoted else found[0]
            cells.append(_Cell(at, found.end(), is_quoted, self._readable(inner).strip()))
            at = found.end()
            if text.startswith(self.delimiter, at):
                at += 1
                continue
            yield Row(number, tuple(cells))
            at += 2 if text.startswith("\r\n", at) else 1
            cells, number = [], number + 1

    def _readable(self, text: str) -> str:
        return text if self.is_utf_8 else text.encode(errors=self._errors).decode(errors=CODEC)
