"""`fourply book build` and `fourply book verify`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Exit, Option, Typer

from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.output import complain, note, say
from fourply.cli.progress import progress
from fourply.cli.reach import warn_if_early
from fourply.engine.errors import BookError
from fourply.engine.solver import Solver
from fourply.game.geometry import geometry_of
from fourply.support.errors import whole_number
from fourply.support.files import check_writable, expanded

_WIDE_TRIAL_SECONDS = 60  # most openings of such boards would take days each

command = Typer(help="Build or check an opening book of exact scores.", no_args_is_help=True)


@command.command()
def build(
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The book to write.")],
    plies: Annotated[int, Option(metavar="N", help="Cover positions of up to N stones.")] = 8,
    width: options.Width = 7,
    height: options.Height = 6,
    connect: options.Connect = 4,
    seconds: Annotated[
        float | None,
        Option(
            metavar="S",
            help="Give up if a trial position takes longer. "
            f"Without it, {_WIDE_TRIAL_SECONDS} where width x (height + 1) is over 63.",
        ),
    ] = None,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    table_mb: options.TableSize = 1024,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Solve every opening. If it is stopped, the same command resumes."""
    from fourply.engine.book_building import BookBuild

    check_writable(output, overwrite=force)
    solver = Solver(threads, book=False, table_mb=table_mb)
    with progress("Listing the positions"):
        job = BookBuild(geometry_of(width, height, connect), plies, expanded(output))
    if job.resumed:
        note(f"Resuming from {job.journal.path}: {job.resumed:,} of {job.total:,} are solved.")
    if seconds is not None or not job.geometry.fits_int64:
        with progress("Trying a few positions"):
            job.require_in_reach(solver, _WIDE_TRIAL_SECONDS if seconds is None else seconds)
    else:
        advice = "Ctrl-C stops the build, and --seconds tries a few positions first."
        warn_if_early(job.geometry, plies, advice)
    with options.executor(threads, cluster) as executor, progress("Solving", job.total) as advance:
        advance(job.resumed)
        book = job.run(solver, executor, advance)
    if as_json:
        say_json(
            {"file": output, "plies": plies, "positions": book.positions, "resumed": job.resumed}
        )
    else:
        say(f"Wrote {output}: {book.positions:,} positions, {book.geometry}, up to ply {plies}.")


@command.command()
def verify(
    file: Annotated[
        str | None, Argument(metavar="FILE", help="The book. Without it, the shipped one.")
    ] = None,
    sample: Annotated[int, Option(metavar="N", help="How many entries to solve again.")] = 100,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Check a book's checksum, its coverage and its minimax consistency, and re-solve a sample."""
    from fourply.engine.book import SHIPPED_BOOK, load_book
    from fourply.engine.book_building import verify_book

    sample, solver = whole_number(sample, "The sample", 0), Solver(threads, book=False)
    try:
        book = load_book(file or SHIPPED_BOOK)
        with options.executor(threads, cluster) as executor, progress("Solving", sample) as advance:
            solved = verify_book(book, solver, executor, sample, seed, advance)
    except BookError as error:
        if as_json:
            say_json({"ok": False, "problem": str(error)})
        else:
            complain(str(error))
        raise Exit(1) from None
    if as_json:
        say_json({"ok": True, "plies": book.plies, "positions": book.positions, "solved": solved})
    else:
        say(f"{book.name} is not damaged: {book.positions:,} positions, {book.geometry}.")
        say(
            f"It is complete and consistent to ply {book.plies}, and {solved:,} solved again agree."
        )
