"""`fourply export`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.output import say
from fourply.players.spec import parse_player
from fourply.support.files import write_file


def command(
    player: Annotated[
        str,
        Argument(
            metavar="PLAYER",
            help="perfect, a preset or a weights file, with any limit: mine.toml@depth=6.",
        ),
    ],
    output: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="The file to write.")
    ] = "submission.py",
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write a player as one Kaggle ConnectX file that needs only the standard library."""
    from fourply.adapters.export.submission import submission_for

    spec = parse_player(player)
    write_file(output, submission_for(spec), overwrite=force)
    if as_json:
        say_json({"file": output, "player": spec.name, **vars(spec.limits)})
        return
    if spec.traits.is_exact:
        say(
            f"Wrote {output}. It plays {spec.name} with the book and, where Numba is installed, "
            "the solver. Without Numba, or on other boards, it searches as strong does."
        )
        return
    limits = " or ".join(f"{name}={limit}" for name, limit in vars(spec.limits).items() if limit)
    goal = f"it reaches {limits}, or " if limits else ""
    say(f"Wrote {output}. It plays {spec.name}, deepening until {goal}Kaggle's time is nearly up.")
