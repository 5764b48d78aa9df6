"""`fourply convert`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Annotated, BinaryIO

from typer import Argument, Exit, Option

from fourply.cli import options
from fourply.cli.output import note
from fourply.cli.position_input import Source, file_source, names_file, reading_from
from fourply.cli.solve_file import Row, WriteRow, output_stream, solved, unsolved, write_rows
from fourply.engine.batch import solve_in_order
from fourply.engine.scores import BEYOND_ANY_SCORE
from fourply.engine.solver import Solver
from fourply.formats.forms import Form, Hints
from fourply.formats.writers.positions import (
    TABLE_HEADER,
    WITH_MOVES,
    WITH_SCORE,
    ScoredBoard,
    text_of,
)
from fourply.support.executor import Executor


def command(
    given: Annotated[
        str,
        Argument(metavar="INPUT", help="A position in any form, a file of them, or - for stdin."),
    ],
    to: Annotated[str, Option("--to", metavar="FORM", help=f"One of {', '.join(Form)}.")],
    output: options.Output = None,
    force: options.Force = False,
    *,
    hints: options.PositionHints,
    threads: options.Threads = None,
) -> None:
    """Write a position, or a file of them, in another form. Scores come from the solver."""
    target = Form(to)
    with (
        _source(given, hints) as source,
        options.executor(threads) as executor,
        output_stream(output, force) as stream,
    ):
        all_good = write_rows(
            _rows(source, target, executor), source, _writer(target, stream), stream
        )
    if not all_good:
        raise Exit(2)


def _source(given: str, hints: Hints) -> AbstractContextManager[Source]:
    if names_file(given, hints):
        return file_source(given, hints)
    return nullcontext(Source("", iter([(1, reading_from(given, hints))])))


def _rows(source: Source, target: Form, executor: Executor) -> Iterator[Row]:
    if target not in WITH_SCORE:
        return unsolved(source)
    limit = 1 if target is Form.UCI else BEYOND_ANY_SCORE
    solve_all = partial(solve_in_order, Solver(), executor=executor, limit=limit)
    return solved(source, solve_all, each_column=target is Form.KAGGLE_1K)


def _writer(target: Form, stream: BinaryIO) -> WriteRow:
    before = f"{TABLE_HEADER}\n" if target is Form.TABLE else ""
    should_warn = target in WITH_MOVES

    def write(line: int, position: ScoredBoard) -> None:
        nonlocal before, should_warn
        if should_warn and not position.ordered:
            note(("The input has no order of moves, so this is one that is legal.", "dim"))
            should_warn = False
        stream.write(f"{before}{text_of(position, target)}\n".encode())
        before = "\n" if target is Form.DIAGRAM else ""

    return write
