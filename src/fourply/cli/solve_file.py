"""`fourply solve --file`: scores streamed in the order of the input."""

from __future__ import annotations

import json
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, nullcontext

from fourply.cli.output import complain, is_terminal
from fourply.cli.progress import progress
from fourply.engine.batch import Question, question_of
from fourply.formats.moves import move_string
from fourply.formats.position_files import Entry, read_positions
from fourply.game.geometry import Geometry
from fourply.support.bursts import bursts
from fourply.support.files import decode_stream, open_text

SolveAll = Callable[[Iterable[Question]], Generator[int]]


def solve_file(path: str, geometry: Geometry, solve_all: SolveAll, as_json: bool) -> bool:
    """Print each line's score, and return whether every line was good."""
    piped = path == "-"
    # A stream of its own, since Python cannot exit while a thread is reading sys.stdin.
    source = nullcontext(decode_stream(open(0, "rb", closefd=False))) if piped else open_text(path)  # noqa: SIM115
    # On a terminal, the scores themselves show the progress.
    meter = nullcontext(lambda _: None) if is_terminal(sys.stdout) else progress("Solving")
    all_good, separator = True, ""
    with source as lines, meter as advance:
        entries = read_positions(lines, width=geometry.width, height=geometry.height)
        print('{"positions": [' if as_json else "", end="")
        try:
            for entry, score in _solved(bursts(entries) if piped else [entries], solve_all):
                if entry.board is None:
                    all_good = False
                    complain(f"{'stdin' if piped else path}, line {entry.line}: {entry.error}")
                elif as_json:
                    row = {"line": entry.line, "moves": move_string(entry.board), "score": score}
                    print(f"{separator}\n{json.dumps(row)}", end="", flush=True)
                    separator = ","
                else:
                    print(move_string(entry.board), score, flush=True)
                advance(1)
        finally:
            print("]}\n" if as_json else "", end="")
    return all_good


def _solved(runs: Iterable[Iterable[Entry]], solve_all: SolveAll) -> Iterator[tuple[Entry, int]]:
    waiting: deque[Entry] = deque()

    def questions(entries: Iterable[Entry]) -> Iterator[Question]:
        for entry in entries:
            waiting.append(entry)
            # A bad line holds its place with a question that is its own answer.
            yield 0 if entry.board is None else question_of(entry.board)

    for entries in runs:
        with closing(solve_all(questions(entries))) as scores:
            for score in scores:
                yield waiting.popleft(), score
