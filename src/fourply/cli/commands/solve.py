"""`fourply solve`."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from typer import Argument, Exit, Option

from fourply.cli import options
from fourply.cli.json_output import position_fields, say_json
from fourply.cli.output import say, say_table
from fourply.cli.progress import progress
from fourply.cli.solve_file import solve_file
from fourply.engine.batch import solve_in_order
from fourply.engine.scores import BEYOND_ANY_SCORE, require_solvable
from fourply.engine.solver import DEFAULT_TABLE_MB, Solver
from fourply.engine.verdicts import column_verdict, position_verdict
from fourply.engine.watch import Watch
from fourply.formats.positions import parse_position
from fourply.game.board import Board
from fourply.game.geometry import geometry_of
from fourply.render.board_text import board_spans
from fourply.support.errors import InputError

_STYLES = {"w": "green", "d": "", "l": "red"}


def command(
    position: Annotated[
        str | None, Argument(metavar="POSITION", help="The moves so far, such as 4453.")
    ] = None,
    file: Annotated[
        str | None,
        Option("--file", "-f", metavar="F", help="Solve each line of a file, or of - for stdin."),
    ] = None,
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
    width: options.Width = 7,
    height: options.Height = 6,
    connect: options.Connect = 4,
    as_json: options.Json = False,
) -> None:
    """Find the exact result of a position and of each move, or of every position in a file."""
    geometry = require_solvable(geometry_of(width, height, connect))
    if file is not None and (position is not None or line):
        raise InputError("--file gives each line's score. It takes no POSITION and no --line.")
    if cluster is not None and (file is None or seconds is not None):
        raise InputError("--cluster shares out the lines of a --file, and takes no --seconds.")
    if book is not None and no_book:
        raise InputError("--book and --no-book contradict each other. Give only one.")
    board = parse_position(position or "", width=width, height=height, connect=connect)
    solver = Solver(threads, book or not no_book, table_mb)
    watch, limit = solver._watch(seconds, None), 1 if outcome else BEYOND_ANY_SCORE
    if file is None:
        _solve_one(board, solver, watch, limit, line, as_json)
        return
    with options.executor(threads, cluster) as executor:
        solve_all = partial(solve_in_order, solver, executor=executor, limit=limit, watch=watch)
        if not solve_file(file, geometry, solve_all, as_json):
            raise Exit(2)


def _solve_one(
    board: Board, solver: Solver, watch: Watch, limit: int, with_line: bool, as_json: bool
) -> None:
    columns = {}
    with progress("Solving each column", len(board.legal_moves)) as advance:
        for column in board.legal_moves:
            columns[column] = -solver._score(board.play(column), watch, limit)
            advance(1)
        line = solver._line(board, watch) if with_line else ()
    move = max(
        (c for c in board._geometry.centre_first if c in columns),
        key=columns.__getitem__,
        default=None,
    )
    score = solver._score(board, watch, limit) if move is None else columns[move]
    exact = limit == BEYOND_ANY_SCORE
    verdict = position_verdict(board, score, exact=exact)
    if as_json:
        report = {"score": score, "move": move, "columns": columns, "verdict": verdict}
        say_json({**position_fields(board), **report, **({"line": line} if with_line else {})})
        return
    say(*board_spans(board), "\n")
    say((verdict, "bold"), f" (score {score} for {board.to_move})" if exact else "")
    if move is not None:
        say(f"Best move for {board.to_move}: ", (str(move), "bold"), "\n")
        words = {c: column_verdict(board, value, exact=exact) for c, value in columns.items()}
        rows = ((str(c), (text, _STYLES[text[0]]), str(columns[c])) for c, text in words.items())
        say_table(("Column", f"For {board.to_move}", "Score"), rows, numeric=(0, 2))
    if line:
        say("\nPerfect play: ", " ".join(map(str, line)))
