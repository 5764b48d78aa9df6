"""Streams of positions, solved where need be and written in the order of the input."""

from __future__ import annotations

import json
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import BinaryIO

from fourply.cli.output import complain, is_terminal, note
from fourply.cli.position_input import Source
from fourply.cli.progress import progress
from fourply.engine.errors import TimeLimitError
from fourply.engine.scorer import Question, question_of
from fourply.formats.forms import Found, Reading
from fourply.formats.moves import move_string
from fourply.formats.writers.positions import ScoredBoard
from fourply.support.bursts import bursts
from fourply.support.errors import InputError
from fourply.support.files import Draft, open_output

SolveAll = Callable[[Iterable[Question]], Generator[int]]
Row = tuple[int, ScoredBoard | InputError]  # with its line in the input
WriteRow = Callable[[int, ScoredBoard], object]


def unsolved(source: Source) -> Iterator[Row]:
    for line, found in source.found:
        yield line, ScoredBoard(found.board, found.ordered) if isinstance(found, Reading) else found


def solved(source: Source, solve_all: SolveAll, *, each_column: bool) -> Iterator[Row]:
    waiting: deque[Found] = deque()

    def questions(run: Iterable[Found]) -> Iterator[Question]:
        for line, found in run:
            asked: list[Question] = [0]  # a bad line holds its place with its own answer
            if isinstance(found, Reading):
                board = found.board
                children = [board.play(c) for c in board.legal_moves] if each_column else []
                try:
                    asked = [question_of(child) for child in children or [board]]
                except InputError as error:
                    found = error
            waiting.append((line, found))
            yield from asked

    try:
        for run in bursts(source.found) if source.live else [source.found]:
            with closing(solve_all(questions(run))) as scores:
                for score in scores:
                    line, found = waiting[0]
                    if isinstance(found, Reading):
                        yield line, _scored(found, score, scores, each_column)
                    else:
                        yield line, found
                    waiting.popleft()
    except TimeLimitError:
        raise TimeLimitError(
            f"The solver ran out of time at line {waiting[0][0]}: the rest is out of reach in the "
            "time allowed. Allow more, or leave out the early positions."
        ) from None


def _scored(found: Reading, score: int, later: Iterator[int], each_column: bool) -> ScoredBoard:
    columns = {}
    if each_column and (legal := found.board.legal_moves):
        columns = {c: -(score if c == legal[0] else next(later)) for c in legal}
    return ScoredBoard(found.board, found.ordered, max(columns.values(), default=score), columns)


def write_rows(rows: Iterable[Row], source: Source, write: WriteRow, stream: BinaryIO) -> bool:
    """Write the good rows and report the others. Returns whether all were good."""
    is_shown = stream is sys.stdout.buffer and is_terminal(sys.stdout)
    draft = stream if isinstance(stream, Draft) else None
    all_good = is_empty = True
    # On a terminal, the rows themselves show the progress.
    with nullcontext(lambda _: None) if is_shown else progress("Working") as advance:
        for line, position in rows:
            is_empty = False
            try:
                if isinstance(position, InputError):
                    raise position
                write(line, position)
                if draft:
                    draft.worth_keeping = True
            except InputError as error:
                all_good = False
                complain(f"{source.name}, line {line}: {error}" if source.name else str(error))
            stream.flush()
            advance(1)
    if is_empty:
        note(f"{source.name} holds no position.")
    # An empty result replaces nothing, and one with rows missing never replaces their only copy.
    would_lose = draft and (
        not draft.worth_keeping or (not all_good and source.is_in(draft.target))
    )
    if draft and would_lose and draft.target.exists():
        raise InputError(f"{draft.target} is left as it was. Fix the input, or name a new file.")
    if draft and not (all_good or draft.worth_keeping):
        raise InputError(f"No row is good, so {draft.target} was not written.")
    return all_good


@contextmanager
def json_report(stream: BinaryIO) -> Iterator[WriteRow]:
    separator = ""

    def write(line: int, position: ScoredBoard) -> None:
        nonlocal separator
        row = {"line": line, "moves": move_string(position.board), "score": position.score}
        stream.write(f"{separator}\n{json.dumps(row)}".encode())
        separator = ","

    stream.write(b'{"positions": [')
    try:
        yield write
    finally:
        stream.write(b"]}\n")


def output_stream(path: str | None, force: bool) -> AbstractContextManager[BinaryIO]:
    if path is None or path == "-":
        return nullcontext(sys.stdout.buffer)
    return open_output(path, overwrite=force)
