"""`fourply site`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.output import say
from fourply.cli.progress import progress
from fourply.support.files import WINDOWS, expanded


def command(
    folder: Annotated[str, Argument(metavar="FOLDER", help="Your other files in it are kept.")],
    kit: Annotated[
        str | None,
        Option(
            "--kit",
            metavar="KIT",
            show_default=False,
            help="Put this kit's assignments in the site. Its seed and rubric stay out.",
        ),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the site that is there.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write the lab as a static site, which students use with nothing to install."""
    from fourply.site.building import build_site

    with progress("Building the site. The first time takes a minute or two"):
        paths = build_site(folder, kit=kit, force=force)
    size = sum(path.stat().st_size for path in paths)
    if as_json:
        say_json({"files": list(map(str, paths)), "bytes": size})
        return
    say(f"The site is in {folder} ({size / 1e6:.0f} MB). Copy it to any web host.")
    python = "py" if WINDOWS else "python3"
    say("To try it first, run this, and open http://localhost:8000:")
    say(f'  {python} -m http.server --bind localhost --directory "{expanded(folder)}"')
