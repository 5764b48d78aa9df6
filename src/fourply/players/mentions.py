"""The modules and paths that a program's text names. None of it is run."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator

from fourply.players.notebook import cells_of

_GAP = re.compile(r"\{[^{}]*\}|%[-\d.]*[sdi]")  # that `format` or % fills in
_LISTING = {"listdir", "scandir", "iterdir", "walk", "glob", "rglob"}
_LONGEST_PATH = 250


class Mentions:
    def __init__(self, source: str) -> None:
        self._trees = list(_parsed(source))
        self._nodes = [node for tree in self._trees for node in ast.walk(tree)]

    def imports(self) -> Iterator[tuple[int, str]]:
        """Each module that may be meant, after the number of dots that lead it."""
        for node in self._nodes:
            match node:
                case ast.Import(names):
                    yield from ((0, alias.name) for alias in names)
                case ast.ImportFrom(module, names, dots):
                    yield from ((dots, f"{module or ''}.{a.name}".lstrip(".")) for a in names)
                case ast.Call(args=[ast.Constant(str(name)), *_]) if _called(node) in (
                    "import_module",
                    "__import__",
                ):
                    yield 0, name

    def paths(self) -> dict[str, bool]:
        """Each string that may be a path to read, with * for its gaps, and whether it begins one.

        In `here / "book.txt"` it does not, so the working folder plays no part.
        """
        unread = {id(part) for node in self._nodes for part in _never_read(node)}
        joined = {id(part) for node in self._nodes for part in _joined_on(node)}
        found: dict[str, bool] = {}
        for node in self._nodes:
            text = _pattern(node).replace("\\", "/")
            if id(node) in unread or not 0 < len(text) < _LONGEST_PATH or not text.isprintable():
                continue
            begins = id(node) not in joined and not text.startswith("*/")
            path = text.removeprefix("./") if begins else text.removeprefix("*/").lstrip("/")
            found[path] = found.get(path, False) or begins
        return found

    def lists_folders(self) -> bool:
        return any(_called(node) in _LISTING for node in self._nodes)

    def joins_a_variable(self) -> bool:
        """Whether it has something like `os.path.join(folder, name)` or `folder / name`."""
        has_paths = any(name.startswith("pathlib") for _, name in self.imports())
        return any(
            not isinstance(part, ast.Constant)
            for node in self._nodes
            if not isinstance(node, ast.BinOp) or (has_paths and isinstance(node.op, ast.Div))
            for part in _joined_on(node)
        )

    def means(self, module: str, helper: str) -> bool:
        """Whether that helper's source, named like a standard module, has all that is taken."""
        taken, aliases = set[str](), set[str]()
        for node in self._nodes:
            if isinstance(node, ast.ImportFrom) and (node.module, node.level) == (module, 0):
                taken |= {alias.name for alias in node.names}
            elif isinstance(node, ast.Import):
                aliases |= {alias.asname or module for alias in node.names if alias.name == module}
        for node in self._nodes:
            match node:
                case ast.Attribute(ast.Name(name), attribute) if name in aliases:
                    taken.add(attribute)
        return bool(taken) and taken <= Mentions(helper)._defined()

    def _defined(self) -> set[str]:
        names = set()
        for statement in (statement for tree in self._trees for statement in tree.body):
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names.add(statement.name)
            elif isinstance(statement, ast.Assign | ast.AnnAssign):
                found = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
                names |= {node.id for node in found if isinstance(node.ctx, ast.Store)}
        return names


def _parsed(source: str) -> Iterator[ast.Module]:
    """Whatever is wrong with the code is reported when it runs."""
    for code in (cells_of("", source) or {"": source}).values():
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        yield tree


def _called(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def _pattern(node: ast.AST, depth: int = 10) -> str:
    match node:
        case ast.Constant(str(text)):
            return _GAP.sub("*", text)
        case ast.JoinedStr(parts):
            pieces = [_pattern(part) for part in parts]
        case ast.BinOp(left, ast.Add(), right) if depth:
            pieces = [_pattern(left, depth - 1), _pattern(right, depth - 1)]
        case _:
            return ""
    return re.sub(r"\*+", "*", "".join(piece or "*" for piece in pieces))


def _never_read(node: ast.AST) -> list[ast.expr]:
    """A docstring, a piece of a longer string, or the name of a file that is only written."""
    match node:
        case ast.Expr(value):
            return [value]
        case ast.JoinedStr(parts):
            return parts
        case ast.Call(ast.Name("open"), [path, ast.Constant(str(mode)), *_]) if "r" not in mode:
            return [path, *(part for part in ast.walk(path) if isinstance(part, ast.expr))]
    return []


def _joined_on(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BinOp(_, ast.Div() | ast.Add(), right):
            return [right]
        case ast.Call(args=arguments) if _called(node) in ("join", "Path"):
            return arguments[1:]
        case ast.Call(args=arguments) if _called(node) in ("joinpath", "with_name", "with_suffix"):
            return arguments
    return []
