"""`fourply solve`."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Annotated, BinaryIO

from typer import Argument, Exit, Option

from fourply.cli import options
from fourply.cli.json_output import position_fields, say_json
from fourply.cli.output import note, say, say_table
from fourply.cli.position_input import board_from, file_source
from fourply.cli.progress import progress
from fourply.cli.reach import warn_if_early
from fourply.cli.solve_file import WriteRow, json_report, output_stream, solved, write_rows
from fourply.engine.batch import solve_in_order
from fourply.engine.errors import TimeLimitError
from fourply.engine.scorer import Question, Scorer, question_of
from fourply.engine.scores import BEYOND_ANY_SCORE, best_columns, require_solvable
from fourply.engine.solver import DEFAULT_TABLE_MB, Solver
from fourply.engine.verdicts import column_verdict, position_verdict
from fourply.engine.watch import Watch
from fourply.formats.forms import Form
from fourply.formats.writers.positions import text_of
from fourply.formats.writers.training import Kind, training_writer
from fourply.game.board import Board
from fourply.render.board_text import board_spans
from fourply.support.errors import InputError

_KINDS: dict[str, Kind] = {".csv": "csv", ".jsonl": "jsonl", ".npy": "npy"}
_STYLES = {"w": "green", "d": "", "l": "red"}


def command(
    position: Annotated[
        str | None, Argument(metavar="POSITION", help="Moves such as 4453, or any other form.")
    ] = None,
    file: Annotated[
        str | None,
        Option(
            "--file", "-f", metavar="F", help="Solve each position in a file, or of - for stdin."
        ),
    ] = None,
    to: Annotated[
        Kind | None,
        Option("--to", "--format", help="Write --file as training data: every column's score."),
    ] = None,
    output: Annotated[
        str | None,
        Option(
            "--output", "-o", metavar="FILE", help="Write here. .csv, .jsonl or .npy sets --to."
        ),
    ] = None,
    force: options.Force = False,
    outcome: Annotated[
        bool, Option("--outcome", help="Only win (1), draw (0) or loss (-1), which is quicker.")
    ] = False,
    line: Annotated[bool, Option("--line", help="Also show perfect play to the end.")] = False,
    seconds: Annotated[float | None, Option(metavar="S", help="Give up after this long.")] = None,
    book: Annotated[str | None, Option(metavar="FILE", help="Use this opening book.")] = None,
    no_book: Annotated[bool, Option("--no-book", help="Use no opening book.")] = False,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    table_mb: options.TableSize = DEFAULT_TABLE_MB,
    *,
    hints: options.PositionHints,
    as_json: options.Json = False,
) -> None:
    """Find the exact result of a position and of each move, or of every position in a file."""
    require_solvable(hints.geometry)
    if file is not None and (position is not None or line):
        raise InputError("--file gives each line's score. It takes no POSITION and no --line.")
    if file is None and (to is not None or output is not None):
        raise InputError("--to and --output write the positions of a file. Give it with --file.")
    if cluster is not None and (file is None or seconds is not None):
        raise InputError("--cluster shares out the lines of a --file, and takes no --seconds.")
    if book is not None and no_book:
        raise InputError("--book and --no-book contradict each other. Give only one.")
    kind = _training_kind(to, output, outcome or as_json)
    board = board_from(position or "", hints)
    require_solvable(board.geometry)
    solver = Solver(threads, book or not no_book, table_mb)
    scorer = solver.scorer
    watch, limit = scorer.watch(seconds), 1 if outcome else BEYOND_ANY_SCORE
    if file is None:
        if book and scorer.book and scorer.book.geometry is not board.geometry:
            note(f"{book} is a book for {scorer.book.geometry}, so it is of no use on this board.")
        if seconds is None:
            _warn_if_early(question_of(board), scorer)
        (_say_as_json if as_json else _say_in_words)(board, scorer, watch, limit, line)
        return
    with (
        options.executor(threads, cluster) as executor,
        file_source(file, hints) as source,
        output_stream(output, force) as stream,
        _writer(kind, as_json, stream) as write,
    ):

        def solve_all(questions: Iterable[Question]) -> Generator[int]:
            asked = _with_warning(questions, scorer) if seconds is None else questions
            return solve_in_order(solver, asked, executor, limit, watch)

        rows = solved(source, solve_all, each_column=kind is not None)
        all_good = write_rows(rows, source, write, stream)
    if not all_good:
        raise Exit(2)


def _warn_if_early(question: Question, scorer: Scorer) -> bool:
    if isinstance(question, int) or not scorer.needs_search(question):
        return False
    geometry, _, filled = question
    advice = "Ctrl-C stops the search, and --seconds limits it."
    return warn_if_early(geometry, filled.bit_count(), advice)


def _with_warning(questions: Iterable[Question], scorer: Scorer) -> Iterator[Question]:
    has_warned = False
    for question in questions:
        has_warned = has_warned or _warn_if_early(question, scorer)
        yield question


def _training_kind(to: Kind | None, output: str | None, is_a_report: bool) -> Kind | None:
    suffix = PurePath(output or "").suffix.lower()
    kind = to or _KINDS.get(suffix)
    if kind is not None and is_a_report:
        raise InputError(f"Training data is exact scores as {kind}. Give no --outcome or --json.")
    if kind == "npy" and output in (None, "-"):
        raise InputError("A NumPy array goes to a file. Name it with --output.")
    if suffix == ".npz":
        raise InputError("NumPy data is written as one array. End the name in .npy.")
    return kind


@contextmanager
def _writer(kind: Kind | None, as_json: bool, stream: BinaryIO) -> Iterator[WriteRow]:
    if kind is not None:
        with training_writer(kind, stream) as write:
            yield lambda _, position: write(position)
    elif as_json:
        with json_report(stream) as report:
            yield report
    else:
        yield lambda _, position: stream.write(f"{text_of(position, Form.TEST_SET)}\n".encode())


def _say_as_json(board: Board, scorer: Scorer, watch: Watch, limit: int, with_line: bool) -> None:
    columns = dict(sorted(_column_scores(board, scorer, watch, limit)))
    move = best_columns(board, columns)[0] if columns else None
    score = scorer.score(board, watch, limit) if move is None else columns[move]
    verdict = position_verdict(board, score, exact=limit == BEYOND_ANY_SCORE)
    report = {"score": score, "move": move, "columns": columns, "verdict": verdict}
    line = {"line": scorer.line(board, watch)} if with_line else {}
    say_json({**position_fields(board), **report, **line})


def _say_in_words(board: Board, scorer: Scorer, watch: Watch, limit: int, with_line: bool) -> None:
    """Each part is shown once it is known, since a quick win may have a column out of reach."""
    with progress("Solving"):
        score, exact = scorer.score(board, watch, limit), limit == BEYOND_ANY_SCORE
    say(*board_spans(board), "\n")
    verdict = position_verdict(board, score, exact=exact)
    say((verdict, "bold"), f" (score {score} for {board.to_move})" if exact else "")
    columns: dict[int, int] = {}
    try:
        columns.update(_column_scores(board, scorer, watch, limit))
    except TimeLimitError:
        missing = ", ".join(str(column) for column in board.legal_moves if column not in columns)
        raise TimeLimitError(
            f"The solver ran out of time. These columns are out of reach: {missing}."
        ) from None
    finally:
        if columns:
            _say_columns(board, columns, score, exact)
    if with_line and (line := scorer.line(board, watch)):
        say("\nPerfect play: ", " ".join(map(str, line)))


def _say_columns(board: Board, columns: dict[int, int], score: int, exact: bool) -> None:
    if columns[move := best_columns(board, columns)[0]] == score:
        say(f"Best move for {board.to_move}: ", (str(move), "bold"), "\n")
    words = {c: column_verdict(board, columns[c], exact=exact) for c in sorted(columns)}
    rows = ((str(c), (text, _STYLES[text[0]]), str(columns[c])) for c, text in words.items())
    say_table(("Column", f"For {board.to_move}", "Score"), rows, numeric=(0, 2))


def _column_scores(
    board: Board, scorer: Scorer, watch: Watch, limit: int
) -> Iterator[tuple[int, int]]:
    with progress("Solving each column", len(board.legal_moves)) as advance:
        for scored in scorer.columns_as_solved(board, watch, limit):
            yield scored
            advance(1)
