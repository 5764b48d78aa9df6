"""Python's syntax trees, spelled out with nothing but their logic and where names recur."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

_NAMES = {"id", "name", "arg", "attr", "names", "rest"}
_NOT_LOGIC = {"annotation", "returns", "type_comment", "type_params", "kind", "ctx"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Name(NamedTuple):
    scope: int  # the function that it belongs to, from 1, or else TOP or _ATTRIBUTE
    text: str


TOP, _ATTRIBUTE = 0, -1
_Token = str | Name


class Speller:
    """Spells out syntax trees. A name that the student did not choose is kept as it is."""

    def __init__(self, trees: list[ast.Module], helpers: set[str]) -> None:
        self._helpers = helpers
        self._imported: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._attributes: set[str] = set()
        self._parameters: dict[str, list[str]] = {}
        self._top = {name for tree in trees for name in _bound_in(tree)}
        for node in (node for tree in trees for node in ast.walk(tree)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._note_import(node)
            elif isinstance(node, ast.ClassDef):
                self._attributes |= _bound_in(node)
                for part in node.body:
                    if isinstance(part, ast.FunctionDef) and part.name == "__init__":
                        self._parameters[node.name] = _parameters_of(part)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                self._attributes.add(node.attr)
            elif isinstance(node, ast.FunctionDef):
                self._parameters[node.name] = _parameters_of(node)

    def tokens(self, statement: ast.stmt) -> Iterator[_Token]:
        """With a stack of its own, since a tree can be deeper than Python's."""
        stack: list[tuple[object, dict[str, int]]] = [(statement, {})]
        functions = 0
        while stack:
            item, scopes = stack.pop()
            if isinstance(item, str | Name):
                yield item
            elif isinstance(item, list):
                yield "["
                stack += [(part, scopes) for part in reversed([*logic(item), "]"])]
            elif item is None:
                yield "None"
            elif isinstance(item, ast.AST):
                node, inner = self._plain(item), scopes
                if isinstance(node, _FUNCTIONS):
                    functions += 1
                    inner = scopes | dict.fromkeys(_bound_in(node), functions)
                elif isinstance(node, ast.ClassDef):
                    inner = scopes | dict.fromkeys(_bound_in(node), _ATTRIBUTE)
                yield type(node).__name__
                stack += [(part, inner) for part in reversed([*self._parts(node, scopes), ")"])]

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            name = alias.name.rpartition(".")[2]
            if name in self._helpers:
                self._helpers.add(alias.asname or name)
            elif isinstance(node, ast.ImportFrom) and name in self._top:
                self._aliases[alias.asname or name] = name
            else:
                self._imported[alias.asname or name] = name

    def _plain(self, node: ast.AST) -> ast.AST:
        """Without an annotation, the name of a helper file, or those of its own parameters."""
        match node:
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                return ast.Assign([target], value)
            case ast.Attribute(ast.Name(file), name) if file in self._helpers and name in self._top:
                return ast.Name(name, ast.Load())
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name) as called, values, keywords):
                numbers = {p: str(n) for n, p in enumerate(self._parameters.get(name, ()))}
                numbered = [ast.keyword(numbers.get(k.arg or "", k.arg), k.value) for k in keywords]
                return ast.Call(called, values, numbered)
        return node

    def _parts(self, node: ast.AST, scopes: dict[str, int]) -> Iterator[object]:
        for field, value in ast.iter_fields(node):
            if field in _NOT_LOGIC:
                continue
            if isinstance(node, ast.Constant):
                # Python refuses to write a huge whole number in decimal.
                yield f"={hex(value) if type(value) is int else ascii(value)}"
            elif field in _NAMES and value:
                for name in value if isinstance(value, list) else [value]:
                    yield self._name(node, name, scopes)
            else:
                yield value if isinstance(value, ast.AST | list) else ascii(value)

    def _name(self, node: ast.AST, name: str, scopes: dict[str, int]) -> _Token:
        if name.startswith("__") and name.endswith("__"):
            return name
        if isinstance(node, ast.Attribute):
            return Name(_ATTRIBUTE, name) if name in self._attributes else f".{name}"
        if isinstance(node, ast.keyword):
            return f"{name}="
        if name in scopes:
            return Name(scopes[name], name)
        name = self._aliases.get(name, name)
        return Name(TOP, name) if name in self._top else f"@{self._imported.get(name, name)}"


def _parameters_of(function: ast.FunctionDef) -> list[str]:
    return [parameter.arg for parameter in (*function.args.args, *function.args.kwonlyargs)]


def _bound_in(scope: ast.AST) -> set[str]:
    """The names that a file, a class or a function gives a meaning of its own."""
    bound, outer = set(), set()
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        match node := waiting.pop():
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
                bound.add(name)
            case ast.Global(names) | ast.Nonlocal(names):
                outer.update(names)
        if isinstance(node, DEFINITIONS):
            bound.add(node.name)
        elif not isinstance(node, ast.Lambda):
            waiting += ast.iter_child_nodes(node)
    return bound - outer


def logic(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in nodes:
        match node:
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
                pass
            case ast.Import() | ast.ImportFrom():
                pass
            case _:
                yield node
