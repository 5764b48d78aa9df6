"""Running a submission's file for its definitions, without starting its game.

Many courses' programs begin to play as soon as they are run. So the top level runs a statement at a
time. One that would ask for input or run a search is left out, and one that waits for a window or
exits is left where it stands. All the others run, because they may be filling in tables.
"""

from __future__ import annotations
import __future__

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from types import CodeType, ModuleType

from fourply.grading.adapting.windows import WaitsForWindow, windowless
from fourply.players.cells import has_alpha_and_beta, names_bound, names_read
from fourply.players.notebook import cells_of
from fourply.players.user_code import InputReadError

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)
_DEFINES = re.compile(r"(?m)^(def|class) ")


def load(module: ModuleType, source: str, label: str) -> None:
    is_listed = sys.modules.setdefault(module.__name__, module) is module  # helpers may import it
    try:
        with windowless(is_loading=True) as stand_ins:
            has_gaps, is_notebook = False, cells_of(label, source) is not None
            for statement in _statements(source, label):
                try:
                    if statement:
                        exec(statement, vars(module))
                except (WaitsForWindow, InputReadError, SystemExit):
                    statement = None
                except Exception as error:
                    # It may need what was left out, or what a real window has.
                    is_ours = isinstance(error, NameError) and (has_gaps or stand_ins)
                    if not (is_ours or is_notebook):
                        raise
                has_gaps = has_gaps or not statement
    finally:
        if is_listed:
            sys.modules.pop(module.__name__, None)


@lru_cache(maxsize=1)
def _statements(source: str, label: str) -> list[CodeType | None]:
    """The top level, with None for each statement that plays."""
    trees, flags = {}, 0
    for name, code in (cells_of(label, source) or {label: source}).items():
        try:
            flags |= compile(code, name, "exec", dont_inherit=True).co_flags
            trees[name] = ast.parse(code, name)
        except SyntaxError:
            if name == label or _DEFINES.search(code):  # a notebook's other cells may be scratch
                raise
    flags &= __future__.annotations.compiler_flag
    plays = _plays(list(trees.values()))
    return [
        None
        if plays(statement)
        else compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True)
        for name, tree in trees.items()
        for statement in tree.body
    ]


def _plays(trees: list[ast.Module]) -> Callable[[ast.stmt], bool]:
    """Tells which statements play. A table that functions read may be made by a recursion too."""
    # At least a depth, alpha and beta, or a board and a side.
    maybe = _functions_that_play(trees, lambda function: len(function.args.args) > 2)
    surely = _functions_that_play(trees, has_alpha_and_beta)
    definitions = (each for tree in trees for each in tree.body if isinstance(each, _DEFINITIONS))
    needed = set[str]().union(*map(names_read, definitions))

    def plays(statement: ast.stmt) -> bool:
        is_table = isinstance(statement, ast.Assign) and names_bound(statement) & needed
        playing = surely if is_table else maybe
        return not isinstance(statement, _DEFINITIONS) and not playing.isdisjoint(_names(statement))

    return plays


def _functions_that_play(
    trees: Iterable[ast.Module],
    may_search: Callable[[ast.FunctionDef | ast.AsyncFunctionDef], bool],
) -> set[str]:
    """By name, those that lead to `input` or to a recursion that `may_search`."""
    called: dict[str, set[str]] = defaultdict(set)
    searching = set()
    for node in chain.from_iterable(map(ast.walk, trees)):
        if isinstance(node, _FUNCTIONS) and node.name != "__init__":
            called[node.name].update(*map(_names, node.body))
            if may_search(node):
                searching.add(node.name)
        elif isinstance(node, ast.ClassDef):
            for method in node.body:
                if isinstance(method, _FUNCTIONS) and method.name == "__init__":
                    called[node.name].update(*map(_names, method.body))
    reached = {name: _reached(called, callees) for name, callees in called.items()}
    playing = {"input"} | {name for name in searching if name in reached[name]}
    return playing | {name for name in reached if not playing.isdisjoint(reached[name])}


def _names(node: ast.AST) -> Iterator[str]:
    """What running this statement may call."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            return
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            yield name
    for child in ast.iter_child_nodes(node):
        yield from _names(child)


def _reached(called: dict[str, set[str]], start: Iterable[str]) -> set[str]:
    found, waiting = set(), list(start)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += called.get(name, ())
    return found
