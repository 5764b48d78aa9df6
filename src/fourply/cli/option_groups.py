"""Options that are declared once, and reach each command as one checked value."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any


class Group:
    """In `Annotated[T, Group(build)]`, the options are the parameters of `build`, which makes T."""

    def __init__(self, build: Callable[..., object], *, without: tuple[str, ...] = ()) -> None:
        self.build = build
        self.options = [option for option in _parameters(build) if option.name not in without]


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it, with each group's options in the place of the group."""
    groups, options = {}, []
    for parameter in _parameters(command):
        match getattr(parameter.annotation, "__metadata__", None):
            case [Group() as group]:
                groups[parameter.name] = group
                options += group.options
            case _:
                options.append(parameter)

    @wraps(command)
    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group.build(**{o.name: given.pop(o.name) for o in group.options})
        command(**given)

    run.__annotations__ = {option.name: option.annotation for option in options}
    vars(run)["__signature__"] = inspect.Signature(options)
    return run


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    found = inspect.signature(function, eval_str=True).parameters.values()
    return [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in found]
