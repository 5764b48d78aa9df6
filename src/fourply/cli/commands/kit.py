"""`fourply kit`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.output import say
from fourply.support.files import expanded


def command(
    folder: Annotated[
        str,
        Argument(
            metavar="FOLDER",
            help="Any rubric, worksheet, seed and link in it are kept.",
        ),
    ],
    seed: Annotated[
        int | None,
        Option(metavar="N", help="Picks the hidden cases.  [default: the folder's, or a new one]"),
    ] = None,
    link: Annotated[
        str | None,
        Option(
            metavar="URL",
            show_default=False,
            help="Where you publish `fourply site`. The handouts then send students there, with "
            "nothing to install.",
        ),
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace the handouts, the starter file and the zip.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Write a ready assignment: starter file, handouts, rubric and a Gradescope autograder."""
    from fourply.grading.kit.writing import write_kit

    paths = write_kit(folder, seed=seed, link=link, force=force)
    if as_json:
        say_json({"files": list(map(str, paths))})
        return
    for path in paths:
        say(str(path))
    say(f"\nStart with {expanded(folder) / 'README.md'}.")
    say("Hand out assignment/ or no-code/. Keep the seed and the zip to yourself.")
