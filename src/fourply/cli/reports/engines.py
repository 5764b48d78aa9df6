"""What a user must know before `ugi:` engines play on a cluster or among a class."""

from __future__ import annotations

from collections.abc import Iterable

from fourply.cli.output import note
from fourply.players.spec import PlayerSpec
from fourply.support.errors import InputError


def warn_of_engines(
    specs: Iterable[PlayerSpec | None],
    cluster: str | None,
    *,
    in_class: bool = False,
    require_confinement: bool = False,
) -> None:
    for name, command in {s.name: s.command for s in specs if s and s.command}.items():
        unconfined = f"{name} cannot be confined: an engine runs with all your rights."
        if require_confinement:
            raise InputError(f"{unconfined} Leave it out, or leave out --require-confinement.")
        if in_class:
            note(unconfined)
        if cluster is not None:
            note(
                f"{name} is not sent to the cluster. Each worker runs its own copy, in "
                f"{command.folder}. Make sure that they all have the same version."
            )
