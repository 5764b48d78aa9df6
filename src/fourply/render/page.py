"""Jinja templates. Each lies beside its code, and is named by its path inside the package.

An HTML report extends page.html: one file, which loads nothing and runs only its own script.
"""

from __future__ import annotations

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from fourply.game.board import Board
from fourply.render.board_svg import board_svg
from fourply.render.svg import fitted
from fourply.render.words import count_text, elo_text, number_text, printable

if TYPE_CHECKING:
    from jinja2 import Environment


def filled(template: str, /, **values: object) -> str:
    """Every value is made printable, and in an .html template it is escaped too."""
    return _environment().get_template(template).render(values)


def asset(path: str) -> str:
    """A file of the package as it stands, with plain newlines even from a checkout on Windows."""
    return files("fourply").joinpath(path).read_text("utf-8")


@cache
def _environment() -> Environment:
    import jinja2  # slow to import, and `--help` needs none of it

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(asset),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters.update(
        asset=asset,
        board_svg=lambda moves: board_svg(Board(moves)),
        counted=count_text,
        elo=elo_text,
        fitted=fitted,
        formatted=format,
        number=number_text,
        sha256=lambda text: base64.b64encode(hashlib.sha256(text.encode()).digest()).decode(),
    )
    return environment
