"""Finding the command, running it, and turning however it ends into an exit status."""

from __future__ import annotations

import errno
import gc
import glob
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from fourply import __version__
from fourply.cli.option_groups import with_groups
from fourply.cli.output import complain, logging_to_stderr, prepare_streams, say
from fourply.support.errors import FourplyError
from fourply.support.files import WINDOWS, expanded

COMMANDS = (
    "lab",
    "play",
    "best",
    "explain",
    "tree",
    "features",
    "solve",
    "convert",
    "book",
    "review",
    "accuracy",
    "fit",
    "export",
    "match",
    "tournament",
    "ugi",
    "grade",
    "kit",
    "site",
    "check",
)

BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141  # the last two as a shell reports those signals


def main() -> NoReturn:
    prepare_streams()
    # Numba makes many objects that never die. Scanning them for cycles, as they are made and again
    # at exit, would take a third of a short command's time.
    gc.set_threshold(100_000)
    status = run(sys.argv[1:])
    gc.freeze()
    if status == BROKEN_PIPE:
        # Python flushes standard output as it exits, and would report the closed pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status. A command may raise `typer.Exit`."""
    arguments = [word for argument in arguments for word in _matching_files(argument)] or ["--help"]
    # Typer takes its time over each command, so it is given only the one that will run.
    names = arguments[:1] if arguments[0] in COMMANDS else COMMANDS
    try:
        with logging_to_stderr():
            status = _app(names)(arguments, prog_name="fourply", standalone_mode=False)
        sys.stdout.flush()
    except FourplyError as error:
        complain(str(error))
        return BAD_INPUT
    except typer.TyperException as error:
        topic = f"fourply {names[0]}" if len(names) == 1 else "fourply"
        complain(f"{error.format_message()}\nSee `{topic} --help`.")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # such as a full disk
        if _is_closed_pipe(error):
            return BROKEN_PIPE
        complain(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
        return BAD_INPUT
    except SystemExit as leaving:
        # Typer and Rich each answer a closed pipe by exiting with 1, which here means "faults".
        if isinstance(leaving.__context__, BrokenPipeError):
            return BROKEN_PIPE
        raise
    return int(status or 0)


def _matching_files(argument: str) -> list[str]:
    """Windows' shells leave * and ? to the program. Typer's way would also expand moves in []."""
    if not (WINDOWS and {"*", "?"} & set(argument)):
        return [argument]
    pattern = str(expanded(argument)).replace("[", "[[]")
    return sorted(glob.glob(pattern)) or [argument]  # noqa: PTH207 (a pattern may be absolute)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = WINDOWS and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (on_windows and not sys.stdout.isatty())


def _app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_fourply)
    for name in names:
        command = import_module(f"fourply.cli.commands.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(with_groups(command))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"fourply {__version__}")
        raise typer.Exit


def _fourply(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A Connect-4 minimax laboratory. Start with `fourply lab` or `fourply best 4453`."""
