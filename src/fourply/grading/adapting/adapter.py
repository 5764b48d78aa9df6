"""Reading an adapter, without running it, and putting it in front of a submission."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, NamedTuple

from fourply.grading.adapting.errors import AdapterError
from fourply.grading.adapting.grids import LAYOUTS
from fourply.players.bundle import Bundle
from fourply.support.errors import suggestion
from fourply.support.files import PathLike, expanded, read_bytes, read_text

MARK = " (the adapter)"  # after its name in messages, where a student might take it for theirs

_FUNCTIONS = {
    "search": "student, position, depth",
    "evaluate": "student, position",
    "grid_and_piece": "the parameters of the course's evaluation",
}
_LAST_LINES = """
from fourply.grading.adapting.program import AdaptedProgram as _Program
create_ab_minimax_player, eval_fn = _Program(globals(), *{!r}).functions
"""
_SYMBOLS = (int, float, str, bool, type(None))


class Settings(NamedTuple):
    """An adapter's constants, which it writes in capitals."""

    evaluation: str  # the name of the course's, such as "score" or "Player.score"
    layout: str
    pieces: tuple[Any, Any] = (1, 2)  # of the side that starts, and of the other
    empty: Any = 0
    ai_piece: Any = None  # if the course's program only ever plays one of them
    first_column: int = 0
    course_files: tuple[str, ...] = ()


_KNOWN = Settings._fields


@dataclass(frozen=True)
class Adapter:
    name: str  # as `--adapter` would be given it
    source: str
    settings: Settings
    files: tuple[tuple[str, bytes], ...] = ()  # the course's, by their names


def read_adapter(path: PathLike, name: str | None = None) -> Adapter:
    source = read_text(path)
    try:
        settings = _settings(_top_level(source))
    except AdapterError as error:
        raise AdapterError(f"{path}: {error}") from None
    folder = expanded(path).parent
    files = tuple((each, read_bytes(folder / each)) for each in settings.course_files)
    return Adapter(name or str(path), source, settings, files)


def adapted(bundle: Bundle, adapter: Adapter) -> Bundle:
    """The submission under a new main file, with `eval_fn` and `create_ab_minimax_player`."""
    alone = without_submission(bundle, adapter)
    file = _own_file(bundle)
    arguments = tuple(adapter.settings), file, bundle.label(file)
    return Bundle(alone.name, alone.source + _LAST_LINES.format(arguments), alone.files)


def without_submission(bundle: Bundle, adapter: Adapter) -> Bundle:
    """The adapter among the same files, which it does not call. Its own errors show there."""
    own = {_own_file(bundle): bundle.source.encode(errors="replace")}
    files = dict(bundle.files) | dict(adapter.files) | own
    name = bundle.label(PurePath(adapter.name).name + MARK)
    return Bundle(name, adapter.source, tuple(sorted(files.items())))


def _own_file(bundle: Bundle) -> str:
    path = PurePath(bundle.name)
    return path.name if path.suffix == ".ipynb" else f"{path.stem}.py"


def _top_level(source: str) -> dict[str, ast.stmt]:
    """The statement that defines each name."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError) as error:
        raise AdapterError(f"Python cannot read it: {error}".replace("<unknown>, ", "")) from None
    defined: dict[str, ast.stmt] = {}
    for statement in statements:
        match statement:
            case (
                ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name))
            ):
                defined[name] = statement
            case ast.Assign(targets):
                names = (n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name))
                if name := next((n for n in names if n.isupper() and n.lower() in _KNOWN), ""):
                    raise AdapterError(f"Give {name} a line of its own.")
    return defined


def _settings(defined: dict[str, ast.stmt]) -> Settings:
    for name, parameters in _FUNCTIONS.items():
        if name not in defined:
            raise AdapterError(f"An adapter needs a function {name}({parameters}).")
    given = {key: _value(key.upper(), defined) for key in _KNOWN if key.upper() in defined}
    for key in _KNOWN:
        if key not in given and key not in Settings._field_defaults:
            hint = suggestion(key.upper(), defined).replace("Did you mean", "Is it the one called")
            raise AdapterError(f"An adapter needs a line {key.upper()} = ...{hint}")
    settings = Settings(**given)
    evaluation, layout, pieces, empty, ai_piece, first_column, course_files = settings

    def require(key: str, holds: object, wanted: str) -> None:
        if not holds:
            raise AdapterError(f"{key.upper()} must be {wanted}, not {getattr(settings, key)!r}.")

    is_name = isinstance(evaluation, str) and all(map(str.isidentifier, evaluation.split(".")))
    require("evaluation", is_name, 'a name such as "score" or "Player.score"')
    require("layout", layout in LAYOUTS, "one of " + ", ".join(f'"{each}"' for each in LAYOUTS))
    require("empty", isinstance(empty, _SYMBOLS), "a number, some text or None")
    are_two = isinstance(pieces, tuple) and all(isinstance(piece, _SYMBOLS) for piece in pieces)
    differ = are_two and len(pieces) == 2 and len({*pieces, empty}) == 3
    require("pieces", differ, "a pair such as 1, 2 that differ from each other and from EMPTY")
    require("ai_piece", ai_piece in (None, *pieces), f"one of PIECES, which are {pieces}")
    require("first_column", type(first_column) is int and first_column in (0, 1), "0 or 1")
    are_names = isinstance(course_files, tuple) and all(
        isinstance(each, str) and re.fullmatch(r"\w[\w.-]*", each) for each in course_files
    )
    require("course_files", are_names, 'a list of files beside it, such as ["board.py"]')
    return settings


def _value(name: str, defined: dict[str, ast.stmt]) -> Any:
    try:
        value = ast.literal_eval(getattr(defined[name], "value", ""))
    except (ValueError, TypeError, SyntaxError):
        raise AdapterError(f"Write {name}'s value out in full, with no names or calls.") from None
    return tuple(value) if isinstance(value, list) else value
