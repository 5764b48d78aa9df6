"""Telling a notebook's work from its scratch: the games, tests and plots around it."""

from __future__ import annotations
import __future__

import ast
import re
from collections.abc import Collection, Mapping
from types import CodeType
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_NAMING = (*_DEFINITIONS, ast.Assign, ast.ImportFrom)
_DEFINED = re.compile(r"(?m)^\s*(?:def|class)\s+(\w+)")


class Statement(NamedTuple):
    """One statement, or a cell that is not Python. Only if it `is_needed` is its failure final."""

    code: CodeType | SyntaxError
    is_needed: bool


def steps_of(cells: Mapping[str, str], wanted: Collection[str]) -> list[Statement]:
    """What to run, in order, for the functions that are `wanted`."""
    parsed: list[tuple[str, ast.stmt | SyntaxError]] = []
    for label, code in cells.items():
        try:
            parsed += [(label, statement) for statement in ast.parse(code, label).body]
        except SyntaxError as error:
            parsed.append((label, error))
    trials = _trials([each for _, each in parsed if isinstance(each, ast.stmt)], wanted)
    steps, flags = [], 0
    for label, each in parsed:
        if isinstance(each, SyntaxError):
            steps.append(Statement(each, _defines_something_used(label, cells, wanted)))
        elif each not in trials:
            try:
                compiled = compile(ast.Module([each], []), label, "exec", flags, dont_inherit=True)
            except SyntaxError as error:
                steps.append(Statement(error, isinstance(each, _DEFINITIONS)))
                continue
            flags |= compiled.co_flags & __future__.annotations.compiler_flag
            gives = names_bound(each) if isinstance(each, _NAMING) else set()
            # `player = ...` is far more often a game's variable than the function to call.
            steps.append(Statement(compiled, bool(gives & (set(wanted) - {"player", "agent"}))))
    return steps


def _defines_something_used(label: str, cells: Mapping[str, str], wanted: Collection[str]) -> bool:
    others = "\n".join(code for other, code in cells.items() if other != label)
    used = set(re.findall(r"\w+", others)) - set(_DEFINED.findall(others))
    return bool(set(_DEFINED.findall(cells[label])) & {*used, *wanted})


def _trials(statements: list[ast.stmt], wanted: Collection[str]) -> set[ast.stmt]:
    """Those that only try a search or a wanted function, or ask for input: they may never end."""
    reads = {each: names_read(each) for each in statements}
    defined = {each.name for each in statements if isinstance(each, _FUNCTIONS)}
    searches = {s.name for s in statements if isinstance(s, _DEFINITIONS) and has_alpha_and_beta(s)}
    leading, size = {"input", *searches, *defined.intersection(wanted)}, 0
    while size < (size := len(leading)):
        for each in statements:
            if isinstance(each, (*_DEFINITIONS, ast.Assign)) and reads[each] & leading:
                leading |= names_bound(each)
    needed = set(wanted).union(*(reads[s] for s in statements if isinstance(s, _DEFINITIONS)))
    variables = set().union(*(names_bound(s) for s in statements if isinstance(s, ast.Assign)))
    classes = {each.name for each in statements if isinstance(each, ast.ClassDef)}
    needed, variables = needed | classes, variables | classes  # `Game.set_up()` changes a class
    trials = set()
    for each in reversed(statements):
        changes = names_bound(each) | (_reaches_into(each) & variables)
        if not isinstance(each, ast.Assign):
            changes -= {"player", "agent"} - _definitions_in(each)
        if isinstance(each, _DEFINITIONS) or changes & needed or not reads[each] & leading:
            needed |= reads[each]
        else:
            trials.add(each)
    return trials


def has_alpha_and_beta(definition: ast.stmt) -> bool:
    return {"alpha", "beta"} <= {n.arg for n in ast.walk(definition) if isinstance(n, ast.arg)}


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _definitions_in(statement: ast.stmt) -> set[str]:
    return {node.name for node in ast.walk(statement) if isinstance(node, _DEFINITIONS)}


def names_bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    imports = (node.asname or node.name for node in ast.walk(statement) if type(node) is ast.alias)
    return _names(statement, ast.Store) | _definitions_in(statement) | set(imports)


def names_read(statement: ast.stmt) -> set[str]:
    """The names that it takes from outside itself."""
    own = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    if not isinstance(statement, ast.Assign):
        own |= _names(statement, ast.Store)
    shared = (n for node in ast.walk(statement) if isinstance(node, ast.Global) for n in node.names)
    return (_names(statement, ast.Load) - own) | set(shared)


def _reaches_into(statement: ast.stmt) -> set[str]:
    parts = (n.value for n in ast.walk(statement) if isinstance(n, ast.Attribute | ast.Subscript))
    return {part.id for part in parts if isinstance(part, ast.Name)}
