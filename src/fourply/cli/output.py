"""Everything that reaches the terminal goes through here, and so is safe to show.

Text is never read as markup, and control characters are spelled out, so a user's names and error
messages stay text. Rich is slow to import, and is loaded only for colour and for tables.
"""

from __future__ import annotations

import codecs
import io
import logging
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from fourply.render.board_text import Span, plain_text
from fourply.render.words import printable

if TYPE_CHECKING:
    from rich.console import Console, JustifyMethod
    from rich.text import Text

_IN_ASCII = {
    **dict(zip("│├└┘─·×…█", "||`'-.x~#", strict=True)),
    **{"≤": "<=", "≥": ">=", "α": "alpha", "β": "beta", "∞": "inf"},
}
_PIPE_WIDTH = 160


def say(*spans: Span) -> None:
    """Print a line on standard output. A span is text, or text and a Rich style."""
    _write(sys.stdout, spans)


def note(*spans: Span) -> None:
    """Print a line on standard error, in the place of any progress line."""
    if is_terminal(sys.stderr):
        from rich.control import Control
        from rich.segment import ControlType

        console(sys.stderr).control(
            Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))
        )
    _write(sys.stderr, spans)


def complain(message: str) -> None:
    note(("Error: ", "bold red"), message)


def say_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[Span]],
    *,
    numeric: Collection[int] = (),
    wrapping: Collection[int] = (),
    spaced: bool = False,
) -> None:
    """Print a table. By index, `numeric` columns align right and `wrapping` ones give way first."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for index, heading in enumerate(headings):
        side: JustifyMethod = "right" if index in numeric else "left"
        rigid = bool(wrapping) and index not in wrapping
        table.add_column(_text([heading]), justify=side, overflow="fold", no_wrap=rigid)
    for number, row in enumerate(rows):
        if spaced and number:
            table.add_row()
        table.add_row(*(_text([cell]) for cell in row))
    screen = console(sys.stdout)
    with screen.capture() as drawn:
        screen.print(table)
    for line in drawn.get().splitlines():
        print(line.rstrip())


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def console(stream: TextIO) -> Console:
    from rich.console import Console

    return Console(
        file=stream,
        color_system="auto" if _has_colour(stream) else None,
        no_color=False,  # before version 14, Rich takes an empty NO_COLOR for a set one
        width=None if stream.isatty() else _PIPE_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    )


def prepare_streams() -> None:
    """Make any text printable and any input readable, whatever the console's encoding."""
    codecs.register_error("fourply-ascii", _in_ascii)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whatever started the command
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    handlers = (sys.stdin, "replace"), (sys.stdout, "fourply-ascii"), (sys.stderr, "fourply-ascii")
    for stream, errors in handlers:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    """Show the library's warnings, each one once."""
    logger, handler = logging.getLogger("fourply"), _NoteHandler(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


class _NoteHandler(logging.Handler):
    def __init__(self, level: int) -> None:
        super().__init__(level)
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._shown:
            self._shown.add(message)
            note((message, "dim"))


def _has_colour(stream: TextIO) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR")


def _write(stream: TextIO, spans: Sequence[Span]) -> None:
    if _has_colour(stream) and not all(isinstance(span, str) for span in spans):
        console(stream).print(_text(spans), soft_wrap=True)
    else:
        print(printable(plain_text(spans)), file=stream)


def _text(spans: Iterable[Span]) -> Text:
    from rich.text import Text

    pairs = ((span, "") if isinstance(span, str) else span for span in spans)
    return Text.assemble(*((printable(text), style) for text, style in pairs))


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_IN_ASCII.get(c) or ascii(c)[1:-1] for c in missing), error.end
