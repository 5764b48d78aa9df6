"""`fourply solve --file`: scores streamed in the order of the input."""

from __future__ import annotations

import json
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from io import BufferedReader
from typing import cast

from fourply.cli.output import complain, is_terminal
from fourply.cli.progress import progress
from fourply.engine.batch import Question, question_of, solve_in_order
from fourply.engine.solver import Solver
from fourply.engine.watch import Watch
from fourply.formats.moves import move_string
from fourply.formats.position_files import Entry, read_positions
from fourply.game.geometry import Geometry
from fourply.support.executor import Executor
from fourply.support.files import decode_stream, open_text


def solve_file(
    path: str,
    geometry: Geometry,
    solver: Solver,
    executor: Executor,
    watch: Watch,
    limit: int,
    as_json: bool,
) -> bool:
    """Print each line's score, and return whether every line was good."""
    name = "standard input" if path == "-" else path
    waiting: deque[Entry] = deque()

    def questions(entries: Iterable[Entry]) -> Iterator[Question]:
        for entry in entries:
            waiting.append(entry)
            # A bad line holds its place with a question that is its own answer.
            yield 0 if entry.board is None else question_of(entry.board)

    stdin = cast(BufferedReader, sys.stdin.buffer) if path == "-" else None
    source = nullcontext(decode_stream(stdin)) if stdin else open_text(path)
    # On a terminal, the scores themselves show the progress.
    meter = nullcontext(lambda _: None) if is_terminal(sys.stdout) else progress("Solving")
    all_good, separator = True, ""
    with source as lines, meter as advance:
        entries = read_positions(lines, width=geometry.width, height=geometry.height)
        print('{"positions": [' if as_json else "", end="")
        try:
            with closing(
                solve_in_order(solver, questions(entries), executor, limit, watch)
            ) as scores:
                for score in scores:
                    entry = waiting.popleft()
                    if entry.board is None:
                        all_good = False
                        complain(f"{name}, line {entry.line}: {entry.error}")
                    elif as_json:
                        row = {
                            "line": entry.line,
                            "moves": move_string(entry.board),
                            "score": score,
                        }
                        print(f"{separator}\n{json.dumps(row)}", end="")
                        separator = ","
                    else:
                        print(move_string(entry.board), score, flush=True)
                    advance(1)
        finally:
            print("]}\n" if as_json else "", end="")
    return all_good
