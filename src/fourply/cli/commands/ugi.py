"""`fourply ugi`."""

from __future__ import annotations

import os
from typing import Annotated

from typer import Argument

from fourply.cli import options
from fourply.players.spec import parse_player


def command(
    player: Annotated[str, Argument(metavar="PLAYER", help="Any player, such as strong.")],
    seed: options.Seed = None,
) -> None:
    """Be an engine for another program, over the Universal Game Interface."""
    from fourply.players.ugi_server import UgiServer
    from fourply.workers.streams import take_standard_streams

    spec = parse_player(player, travels=False)
    requests, replies = take_standard_streams()
    # Neither is closed, since a thread may still be reading when the command ends.
    lines = os.fdopen(requests, encoding="utf-8-sig", errors="replace")
    answers = os.fdopen(replies, "w", buffering=1, encoding="utf-8", errors="backslashreplace")
    UgiServer(spec, seed, lambda line: print(line, file=answers)).serve(lines)
